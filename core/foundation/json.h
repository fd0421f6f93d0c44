#pragma once

#include "core/foundation/error.h"
#include "core/foundation/limits.h"
#include "core/foundation/text.h"

#include <nlohmann/json.hpp>
#include <optional>

namespace sightline {

using Json = nlohmann::ordered_json;

/// File names and users' text need not be UTF-8; what is not is replaced.
inline std::string textOf(const Json& json, int indent = -1)
{
    return printableDocument(json.dump(indent, ' ', false, Json::error_handler_t::replace));
}

template <class Value>
Json orNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

/// Refuses text that is not JSON, or is nested so deeply that copying it could overflow the stack. Comments may stand.
template <class Document = Json>
Document parseJson(std::string_view text)
{
    using ParseEvent = typename Document::parse_event_t;
    const auto keepNothing = [](int depth, ParseEvent event, const Document&) {
        if (depth >= static_cast<int>(limits::kNesting)
            && (event == ParseEvent::array_start || event == ParseEvent::object_start))
            refuse("is nested more than {} deep", limits::kNesting);
        return false;
    };
    try {
        // Two passes, since with a callback the library searches a whole list again after each object that it keeps.
        std::ignore = Document::parse(text, keepNothing, true, true);
        return Document::parse(text, nullptr, true, true);
    } catch (const typename Document::exception& error) {
        const std::string_view message = error.what();
        refuse("is not JSON: {}", message.substr(message.find("] ") + 2));
    }
}

} // namespace sightline
