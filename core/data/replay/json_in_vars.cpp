#include "core/data/match/variables.h"
#include "core/data/replay/json_in.h"
#include "core/foundation/limits.h"

namespace sightline {

/// A built-in variable is read as the unit's own field is. A studio's is taken as it is written.
VarValue JsonIn::valueOf(const Field& field) const
{
    const std::string_view name = field.name;
    const auto as = [&](auto value, Quantity quantity = Quantity::Any) {
        read({name, field.element, quantity}, value);
        return value;
    };
    if (field.element.is_null())
        return {};
    if (name == "viewRange" || name == "radarRange" || name == "sonarRange")
        return as(0.0, Quantity::Length);
    if (name == "camo" || name == kAmbientLight || name == "alertness")
        return as(0.0, name == "alertness" ? Quantity::NonNegative : Quantity::Fraction);
    if (name == "equipment")
        return as(std::vector<std::string>{});
    if (name == "spotters" || name == "checkPoints") {
        if (arrayOf(field).size() > limits::kOwnPoints)
            refuse("\"{}\" lists more than {} points", name, limits::kOwnPoints);
        return as(std::vector<Vec3>{});
    }
    if (name == "dims") {
        StatedDims dims;
        JsonIn inner(m_context);
        inner.open(objectOf(field));
        describe(inner, dims);
        if (!dims.extra.text.empty())
            refuse("\"dims\" holds what is no size of ours: {}", dims.extra.text);
        return dims;
    }
    if (name == "team" && as(std::string()).empty())
        refuse("\"team\" must not be empty");
    if (name == "team" || field.element.is_string())
        return as(std::string());
    if (field.element.is_bool())
        return as(false);
    if (!field.element.is_number())
        refuse("the variable \"{}\" must be a number, true, false, text in quotes or null", name);
    return numberOf(field);
}

void JsonIn::read(const Field& field, Vars& vars) const
{
    for (const auto [name, element] : objectOf(field))
        vars.insert_or_assign(std::string(name), valueOf({name, element}));
}

Vars varsFromText(const std::string& text)
{
    thread_local simdjson::dom::parser parser;
    simdjson::dom::object holder;
    if (parser.parse("{\"vars\":" + text + "}").get(holder) != simdjson::SUCCESS)
        refuse("a field that must hold JSON does not");
    const LogContext context;
    JsonIn json(context);
    json.open(holder);
    Vars vars;
    json.need("vars", vars);
    return vars;
}

} // namespace sightline
