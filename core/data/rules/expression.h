#pragma once

#include "core/data/rules/studio_rules.h"

#include <functional>

/// A studio's formula as a tree. Every value is a double: a flag is 0 or 1, a word is its code, and NaN is unknown.
namespace sightline {

enum class ValueType : std::uint8_t { Number, Flag, Word };

constexpr auto namesOf(ValueType)
{
    return std::array{"a number", "true or false", "a word in quotes"};
}

/// A whole number of 52 bits, so that two words are all but never alike.
constexpr double codeOf(std::string_view word)
{
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : word)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return static_cast<double>((hash ^ hash >> 52) & 0xFFFFFFFFFFFFF);
}

/// Nothing for what no formula can hold.
std::optional<ValueType> typeOf(const VarValue& value);
double codeOfValue(const VarValue& value);

/// The names that every formula knows: first those of a pair, then those of a unit.
enum class Builtin : std::uint8_t {
    Distance,
    GroundDistance,
    Height,
    OffBody,
    OffLook,
    Light,
    Time,
    Rays,
    OpenRays,
    Cover,
    SmokeDepth,
    FoliageDepth,
    WasDetected,
    FromLastSeen,
    ViewRange,
    Camo,
    RadarRange,
    SonarRange,
    Alertness,
    Speed,
    Class,
    Team,
    Burning,
    SinceFired,
    Loudness,
};

constexpr auto namesOf(Builtin)
{
    return std::array{"distance", "ground_distance", "height", "off_body", "off_look", "light", "time", "rays",
        "open_rays", "cover", "smoke_depth", "foliage_depth", "was_detected", "from_last_seen", "view_range", "camo",
        "radar_range", "sonar_range", "alertness", "speed", "class", "team", "burning", "since_fired", "loudness"};
}

/// What a formula reads, with a bit for each built-in name.
using Uses = std::uint32_t;

constexpr Uses usesOf(auto... names)
{
    return ((Uses{1} << static_cast<int>(names)) | ...);
}

constexpr Uses kUsesRays
    = usesOf(Builtin::Rays, Builtin::OpenRays, Builtin::Cover, Builtin::SmokeDepth, Builtin::FoliageDepth);
constexpr Uses kUsesMemory = usesOf(Builtin::WasDetected, Builtin::FromLastSeen);
constexpr Uses kUsesAngles = usesOf(Builtin::OffBody, Builtin::OffLook, Builtin::Light);
constexpr Uses kCountsRays = Uses{1} << 31; ///< It asks more of `open_rays` than whether there is one.

enum class Party : std::uint8_t { Observer, Target, World };

constexpr auto namesOf(Party)
{
    return std::array{"observer", "target", "world"};
}

struct FormulaNode {
    /// Those before Negate have no operands.
    enum class Kind : std::uint8_t {
        Constant,
        Builtin,
        Variable,
        Term,
        Has,
        InRange,
        Negate,
        Add,
        Subtract,
        Multiply,
        Divide,
        Equal,
        Unequal,
        Less,
        AtMost,
        Greater,
        AtLeast,
        And,
        Or,
        Not,
        If,
        Min,
        Max,
        Abs,
        Clamp,
        Sqrt,
        Pow,
        Exp,
        Curve,
    };

    Kind kind = Kind::Constant;
    ValueType type = ValueType::Number;
    Party party = Party::Observer; ///< Whose value it is, or whose team is asked.
    Party near = Party::Observer; ///< Whose distance from that team's units counts.
    std::uint32_t index = 0; ///< Of a built-in name, a variable or a term.
    double value = 0;
    std::vector<FormulaNode> operands = {};
    std::string word = {}; ///< In quotes.
    std::size_t begin = 0; ///< In the text.
    std::size_t end = 0;
    Uses uses = 0; ///< Through terms too.
    int steps = 1; ///< The longest chain below it.

    bool is(Builtin name) const { return kind == Kind::Builtin && index == static_cast<std::uint32_t>(name); }
    bool isComparison() const { return kind >= Kind::Equal && kind <= Kind::AtLeast; }

    /// `open_rays >= 1`, in either spelling.
    bool asksForAnyRay() const
    {
        return (kind == Kind::AtLeast || kind == Kind::Greater) && operands[0].is(Builtin::OpenRays)
            && operands[1].kind == Kind::Constant && operands[1].value == (kind == Kind::AtLeast ? 1 : 0);
    }
};

struct Expression {
    std::string name; ///< Of its key or term.
    std::string text;
    FormulaNode root;

    std::string_view textOf(const FormulaNode& node) const
    {
        return std::string_view(text).substr(node.begin, node.end - node.begin);
    }
};

/// The names that one formula may use, beside the built-in ones.
struct FormulaScope {
    std::string key; ///< For errors.
    const StudioRules& rules;
    Uses barred = 0;
    std::string whyBarred = {}; ///< To follow the name.
    std::vector<std::string> terms = {};

    /// The term's formula, compiled; null while it is being compiled, which means a circle.
    std::function<const FormulaNode*(std::uint32_t)> term = {};
};

/// Refuses a mistake with its line, its column and the nearest known name. It fills in the text's literals.
FormulaNode parseFormula(FormulaText& formula, const FormulaScope& scope, std::optional<ValueType> wanted);

/// The built-in names of a pair, or those that follow `observer.` and `target.`.
std::vector<std::string> builtinNames(bool ofUnit, const std::string& prefix = {});

/// How each function is called, as in "abs(x)".
std::vector<std::string_view> functionForms();

/// Whether a term of that name would hide one of the language's own.
bool isReservedInFormulas(std::string_view name);

} // namespace sightline
