#pragma once

#include "core/world/state/match_context.h"

#include <fmt/format.h>
#include <variant>

namespace sightline {

enum class DiagnosisKind { Term, Rules, Clock, Occluder, Key, Figure, Ignores, MissingOccluder };
constexpr auto namesOf(DiagnosisKind)
{
    return std::array{"term", "rules", "clock", "occluder", "key", "figure", "ignores", "missing-occluder"};
}

/// How freely a cause was shaped to the claims. At equal fit, the less the better.
enum class Freedom { None, Fitted, OtherGame };

/// One difference between the server and us that would account for disagreements.
struct Diagnosis {
    DiagnosisKind kind = DiagnosisKind::Rules;
    /// A term, a preset, an id, what is ignored, or a fitted value; for a clock, the seconds by which claims are late.
    std::variant<std::string, double> value;
    std::string summary = {};
    Freedom freedom = Freedom::None;
    std::string key = {}; ///< The rule or the figure that is fitted.
    std::string unit = {}; ///< The id of the unit whose figure or term it is.
    std::optional<Box> obstacle = {};

    std::size_t fixes = 0;
    std::size_t breaks = 0;
    std::size_t disputes = 0; ///< How many separate ones those fixes are in.
    double changes = 0; ///< Stretches of sight in the whole match, claimed or not.

    std::string valueText() const
    {
        return std::visit([](const auto& one) { return fmt::to_string(one); }, value);
    }
    /// Any change shuffles a few close calls, so one that breaks half as many as it fixes explains nothing.
    bool explainsAnything() const { return fixes > 2 * breaks; }
};

/// The match as the diagnosis has it. Refuses rules that cannot be.
MatchContext contextAsDiagnosed(const Diagnosis& diagnosis, const MatchContext& context);

/// What there is to explain, and how much the claims can rule out.
struct Evidence {
    std::size_t wrong = 0;
    bool complete = true; ///< The server claims all that it sees, so the claims test all that a cause changes.
    bool onlySpots = true; ///< Then any change that lets more be seen fixes them.
};

enum class Conclusion { NoDispute, Likeliest, CannotTell, Hint, NoCause };
constexpr auto namesOf(Conclusion)
{
    return std::array{"no-dispute", "found", "cannot-tell", "hint", "no-cause"};
}

/// Diagnoses, the best first, and how far they can be trusted.
struct Ranking {
    std::vector<Diagnosis> diagnoses;
    Conclusion conclusion = Conclusion::NoDispute;
    std::size_t tied = 0; ///< How many of the first cannot be told apart.

    std::vector<std::string> causeLines() const;
};

Ranking rankDiagnoses(std::vector<Diagnosis> diagnoses, const Evidence& evidence);

} // namespace sightline
