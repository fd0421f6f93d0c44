#include "core/tools/evidence/secrets.h"

#include "core/foundation/text.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr std::size_t kShortestWithinWords = 4;

bool isWithinWord(std::string_view text, std::size_t index)
{
    return index < text.size()
        && ((text[index] >= 'a' && text[index] <= 'z') || (text[index] >= '0' && text[index] <= '9'));
}

/// Text as it is compared, with the place in the original of each of its bytes, and of its end.
struct FoldedText {
    std::string text;
    std::vector<std::size_t> places;

    explicit FoldedText(std::string_view original)
    {
        for (std::size_t start = 0, end = 0; start < original.size(); start = end) {
            for (++end; end < original.size() && (original[end] & 0xC0) == 0x80;)
                ++end;
            text += end - start == 1 ? lowerAscii(original.substr(start, 1))
                                     : folded(original.substr(start, end - start));
            places.resize(text.size(), start);
        }
        places.push_back(original.size());
    }
};

} // namespace

void Secrets::add(std::string_view secret, const std::string& standIn)
{
    const std::string key = FoldedText(trimmed(secret)).text;
    if (key.size() < 2
        || (key.size() < kShortestWithinWords && key.find_first_not_of("0123456789") == std::string::npos))
        return;
    m_standIns.try_emplace(key, standIn);
    m_lengths.insert(key.size());
}

/// In one pass and longest first, so that neither a name within another nor a stand-in is replaced again.
std::string Secrets::hiddenIn(std::string_view text) const
{
    const FoldedText searched(text);
    const std::string_view letters = searched.text;
    std::string hidden;
    std::size_t copied = 0;
    for (std::size_t start = 0; start < letters.size(); ++start) {
        for (const std::size_t length : m_lengths) {
            const auto found
                = start + length <= letters.size() ? m_standIns.find(letters.substr(start, length)) : m_standIns.end();
            if (found == m_standIns.end()
                || (length < kShortestWithinWords
                    && (isWithinWord(letters, start - 1) || isWithinWord(letters, start + length))))
                continue;
            hidden.append(text.substr(copied, searched.places[start] - copied)).append(found->second);
            copied = searched.places[start + length];
            start += length - 1;
            break;
        }
    }
    return hidden.append(text.substr(copied));
}

} // namespace sightline
