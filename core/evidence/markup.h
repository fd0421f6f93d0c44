#pragma once

#include <string>

namespace sightline {

/// Text that stays text in HTML and XML, between tags or inside an attribute's quotes.
inline std::string markupText(std::string_view text)
{
    std::string safe;
    for (const char letter : text) {
        if (std::string_view("&<>\"'").find(letter) != std::string_view::npos)
            safe += "&#" + std::to_string(letter) + ";";
        else
            safe += static_cast<unsigned char>(letter) < ' ' ? ' '
                                                             : letter; // XML cannot hold control characters at all.
    }
    return safe;
}

} // namespace sightline
