#include "core/data/rules/values.h"

#include <sstream>

namespace sightline {
namespace {

constexpr std::string_view kUnset = "default";

double numberFor(const RuleKey& key, const toml::node& node)
{
    const Measure& measure = key.measure;
    if (const auto text = node.value_exact<std::string>()) {
        const auto percent = text->ends_with('%') ? parseNumber(text->substr(0, text->size() - 1)) : std::nullopt;
        if (percent && measure.fraction)
            refuse("{} is a fraction; for {} write {}", key.name, *text, fractionText(*percent / 100));
        refuse("{} must be a number with a decimal point and no quotes or unit, not \"{}\"", key.name, *text);
    }
    const auto value = node.is_number() ? node.value<double>() : std::nullopt;
    if (!value || std::isnan(*value))
        refuse("{} must be a number", key.name);
    if (*value >= measure.lowest && *value <= measure.highest)
        return *value;
    const double asFraction = *value / 100;
    const bool likelyPercent
        = measure.fraction && std::abs(*value) > 1 && asFraction >= measure.lowest && asFraction <= measure.highest;
    const std::string cure = likelyPercent ? fmt::format("; for {} % write {}", *value, fractionText(asFraction)) : "";
    refuse("{} is {} but must be from {} to {} ({}){}", key.name, *value, measure.lowest, measure.highest, measure.unit,
        cure);
}

std::string textFor(const RuleKey& key, const toml::node& node)
{
    const auto text = node.value_exact<std::string>();
    if (!text)
        refuse("{} must be text in quotes", key.name);
    return *text;
}

/// The engine relies on both directions: it skips rays that cannot help, and bounds missing figures by extremes.
void checkDirection(const Formula& formula)
{
    constexpr int kCamoSteps = 500;
    constexpr std::array kViewRanges{100, 150, 200, 250, 300, 350, 400, 450, 500, 600, 800, 1000, 5000};
    for (std::size_t range = 0; range < kViewRanges.size(); ++range) {
        const double viewRange = kViewRanges[range];
        double earlier = kInfinity;
        for (int step = 0; step <= kCamoSteps; ++step) {
            const double camo = static_cast<double>(step) / kCamoSteps;
            const double result = formula(viewRange, camo);
            if (std::isnan(result))
                refuse("it divides zero by zero at view_range {} and camo {}", viewRange, camo);
            if (!atMost(result, earlier))
                refuse("it must not grow with camouflage, but at view_range {} it rises from {:.6g} to {:.6g} as camo "
                       "reaches {}",
                    viewRange, earlier, result, camo);
            if (range > 0 && below(result, formula(kViewRanges[range - 1], camo)))
                refuse("it must not shrink as view_range grows, but does on the way to {} at camo {}", viewRange, camo);
            earlier = result;
        }
    }
}

std::vector<IntervalRow> intervalsFor(const RuleKey& key, const toml::node& node)
{
    const auto refuseShape
        = [&] { refuse("{} must be rows of [metres, seconds], such as [[50, 0.1], [500, 0.8]]", key.name); };
    if (!node.is_array() || node.as_array()->empty())
        refuseShape();
    std::vector<IntervalRow> rows;
    for (const toml::node& entry : *node.as_array()) {
        const toml::array* pair = entry.as_array();
        if (pair == nullptr || pair->size() != 2)
            refuseShape();
        const IntervalRow row{numberFor({key.name + " distance", {}, {"m", 0, 1e6}, {}}, (*pair)[0]),
            numberFor({key.name + " interval", {}, {"s", 0, 3600}, {}}, (*pair)[1])};
        if (!rows.empty() && row.distance <= rows.back().distance)
            refuse("{} must go from near to far, but {} m follows {} m", key.name, row.distance, rows.back().distance);
        rows.push_back(row);
    }
    return rows;
}

std::vector<DragRow> dragFor(const RuleKey& key, const toml::node& node)
{
    const auto isPair = [](const toml::node& entry) { return entry.is_array() && entry.as_array()->size() == 2; };
    if (!node.is_array() || !std::all_of(node.as_array()->begin(), node.as_array()->end(), isPair))
        refuse("{} must be rows of [Mach, drag coefficient], such as [[0, 0.12], [1, 0.38]], or the name of a CSV file",
            key.name);
    std::vector<DragRow> rows;
    for (const toml::node& entry : *node.as_array()) {
        const DragRow row{numberFor({key.name + " Mach", {}, {"Mach", 0, 100}, {}}, (*entry.as_array())[0]),
            numberFor({key.name + " coefficient", {}, {"factor", 0, 10}, {}}, (*entry.as_array())[1])};
        if (!rows.empty() && row.mach <= rows.back().mach)
            refuse("{} must go from slow to fast, but Mach {} follows {}", key.name, row.mach, rows.back().mach);
        rows.push_back(row);
    }
    return rows;
}

struct Assigner {
    const RuleKey& key;
    const toml::node& node;

    void operator()(double* value) const { *value = numberFor(key, node); }
    void operator()(const Choice& choice) const
    {
        choice.choose(indexOfName(choice.names, textFor(key, node), key.name));
    }
    void operator()(std::vector<IntervalRow>* rows) const { *rows = intervalsFor(key, node); }

    void operator()(std::vector<DragRow>* rows) const { *rows = dragFor(key, node); }

    void operator()(std::optional<double>* value) const
    {
        *value = node.value_exact<std::string>() == kUnset ? std::nullopt : std::optional(numberFor(key, node));
    }

    void operator()(std::vector<std::string>* names) const
    {
        names->clear();
        if (!node.is_array()) {
            *names = split(textFor(key, node), "[], ");
            return;
        }
        for (const toml::node& name : *node.as_array())
            names->push_back(textFor(key, name));
    }

    void operator()(VarValue* value) const
    {
        if (node.is_boolean())
            *value = node.as_boolean()->get();
        else if (node.is_string())
            *value = node.as_string()->get();
        else if (node.is_number() && std::isfinite(node.value_or(0.0)))
            *value = node.value_or(0.0);
        else
            refuse("{} must be a number, true, false or a word in quotes", key.name);
    }

    void operator()(FormulaText* formula) const
    {
        if (node.is_number() && !key.measure.unit.empty())
            numberFor(key, node);
        if (node.is_boolean())
            *formula = {node.as_boolean()->get() ? "true" : "false"};
        else
            *formula = {node.is_number() ? fmt::to_string(node.value_or(0.0)) : textFor(key, node)};
    }

    void operator()(int* value) const
    {
        const double number = numberFor(key, node);
        if (number != std::floor(number))
            refuse("{} must be a whole number, not {}", key.name, number);
        *value = static_cast<int>(number);
    }

    void operator()(bool* value) const
    {
        if (!node.is_boolean())
            refuse("{} must be true or false", key.name);
        *value = node.as_boolean()->get();
    }

    void operator()(Formula* formula) const
    {
        const std::string text = node.is_number() ? fmt::format("{}", node.value_or(0.0)) : textFor(key, node);
        at(key.name, [&] {
            Formula parsed(text);
            checkDirection(parsed);
            *formula = std::move(parsed);
        });
    }
};

struct Speller {
    template <class Plain>
    std::string operator()(Plain* value) const
    {
        return fmt::format("{}", *value);
    }
    std::string operator()(const Choice& choice) const { return tomlQuoted(choice.names[choice.current]); }
    std::string operator()(Formula* formula) const { return tomlQuoted(formula->text()); }

    std::string operator()(std::optional<double>* value) const
    {
        return *value ? fmt::to_string(**value) : tomlQuoted(kUnset);
    }

    std::string operator()(std::vector<std::string>* names) const
    {
        std::vector<std::string> quoted;
        std::ranges::transform(*names, std::back_inserter(quoted), tomlQuoted);
        return fmt::format("[{}]", fmt::join(quoted, ", "));
    }

    std::string operator()(VarValue* value) const
    {
        if (const auto* word = std::get_if<std::string>(value))
            return tomlQuoted(*word);
        return std::holds_alternative<bool>(*value) ? fmt::to_string(std::get<bool>(*value))
                                                    : fmt::to_string(std::get<double>(*value));
    }

    std::string operator()(FormulaText* formula) const
    {
        if (const auto number = parseNumber(formula->text))
            return fmt::to_string(*number);
        const std::string line = fmt::to_string(fmt::join(split(formula->text, "\r\n"), " "));
        return line == "true" || line == "false" ? line : tomlQuoted(line);
    }

    template <class Row>
    std::string operator()(std::vector<Row>* rows) const
    {
        std::vector<std::string> pairs;
        for (const auto& [first, second] : *rows)
            pairs.push_back(fmt::format("[{}, {}]", first, second));
        return fmt::format("[{}]", fmt::join(pairs, ", "));
    }
};

} // namespace

void assign(const RuleKey& key, const toml::node& node)
{
    std::visit(Assigner{key, node}, key.value);
}

std::string spelled(const RuleKey& key)
{
    return std::visit(Speller{}, key.value);
}

std::string tomlQuoted(std::string_view text)
{
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return printableDocument(quoted.str());
}

} // namespace sightline
