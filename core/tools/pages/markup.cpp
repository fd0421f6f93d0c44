#include "core/tools/pages/markup.h"

#include "core/foundation/text.h"
#include "templates.h"

#include <fmt/format.h>
#include <kainjow/mustache.hpp>

namespace sightline {

namespace {

namespace mustache = kainjow::mustache;

mustache::data templateData(const Json& value)
{
    if (value.is_array()) {
        mustache::list items;
        std::ranges::transform(value, std::back_inserter(items), templateData);
        return items;
    }
    if (value.is_object()) {
        mustache::object fields;
        for (const auto& [name, field] : value.items()) {
            fields.emplace(name, templateData(field));
            if (field.is_array())
                fields.emplace("has_" + name, !field.empty());
        }
        return fields;
    }
    if (value.is_boolean() || value.is_null() || (value.is_string() && value.get_ref<const std::string&>().empty()))
        return value == true;
    return value.is_string() ? value.get<std::string>() : value.dump();
}

} // namespace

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

std::string pageOf(std::string_view name, const Json& values)
{
    mustache::data data = templateData(values);
    for (const auto& [file, text] : kTemplates)
        data.set(std::string(file), mustache::partial([source = text] { return std::string(source); }));
    mustache::mustache page(fmt::format("{{{{>{}_html}}}}", name));
    page.set_custom_escape([](const std::string& text) { return markupText(text); });
    std::string html = page.render(data);
    if (!page.is_valid())
        throw std::logic_error(page.error_message());
    return html;
}

Json tableValues(const std::vector<std::vector<std::string>>& rows)
{
    if (rows.size() < 2)
        return {};
    Json table{{"headings", rows.front()}};
    for (const auto& cells : std::span(rows).subspan(1))
        table["rows"].push_back({{"cells", cells}});
    return table;
}

} // namespace sightline
