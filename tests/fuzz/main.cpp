#include "tests/fuzz/parsers.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.

/// With SEED set, it prints the seed for that file and stops.
extern "C" int LLVMFuzzerInitialize(int*, char***)
{
    if (const char* file = std::getenv("SEED")) {
        std::cout << sightline::seedFrom(std::getenv("PARSER"), file) << std::flush;
        std::_Exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    sightline::feedParser(std::getenv("PARSER"), {reinterpret_cast<const char*>(bytes), size}, std::getenv("FOLDER"));
    return 0;
}

// NOLINTEND(readability-identifier-naming)
