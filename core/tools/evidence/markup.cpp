#include "core/tools/evidence/markup.h"

#include "core/foundation/text.h"
#include "report_page.h"

#include <fmt/format.h>

namespace sightline {

std::string markupText(std::string_view text)
{
    std::string safe;
    for (const char letter : printable(text, "\t\r\n")) {
        if (std::string_view("&<>\"'").find(letter) != std::string_view::npos)
            safe += "&#" + std::to_string(letter) + ";";
        else // XML cannot hold control characters at all.
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return safe;
}

std::string element(std::string_view tag, std::string_view text)
{
    return fmt::format("<{0}>{1}</{0}>", tag, markupText(text));
}

std::string section(std::string_view title, const std::string& html)
{
    return html.empty() ? "" : "<section>" + element("h2", title) + html + "</section>\n";
}

std::string bullets(const std::vector<std::string>& lines)
{
    std::string html;
    for (const std::string& line : lines)
        html += element("li", line);
    return lines.empty() ? "" : "<ul>" + html + "</ul>";
}

std::string pageOf(std::string_view title, const std::string& body)
{
    return fmt::format("{}{}\n<main>\n{}</main>\n", kReportHead, element("title", title), body);
}

} // namespace sightline
