#pragma once

#include <kj/string.h>

// Cap'n Proto before 0.10 leaves these comparisons to C++20's reversed operators. Its own operator!= turns those off
// in compilers that follow P2468, so its headers need them declared. Include this before any of them.
#if defined(__clang__) && __clang_major__ >= 16 || !defined(__clang__) && __GNUC__ >= 13
namespace kj {

template <class Text>
    requires(isSameType<Text, StringPtr>())
bool operator==(const char* left, const Text& right)
{
    return right == StringPtr(left);
}

} // namespace kj
#endif
