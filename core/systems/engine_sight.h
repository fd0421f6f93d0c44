#pragma once

#include "core/systems/lattice.h"
#include "core/systems/system.h"

namespace sightline {

/// What an engine's ground makes of one cell, from one eye.
struct Lighting {
    struct Sample {
        Cell cell;
        Vec3 place;
    };

    Outcome outcome = Outcome::Failed;
    bool inRange = false;
    double side = 1; ///< Of the cells.
    std::optional<double> range = {}; ///< Nothing where the recording lacks it.
    Sample eye = {};
    Sample end = {};
    std::optional<Sample> blocker = {};

    /// Ends the ground's verdict, in which `outcome` is what the samples said.
    void heedDoubts(const World& world);
};

/// An engine's verdict on one pair.
struct EngineLook {
    Visibility visibility = Visibility::Hidden;
    Reason reason = Reason::TooFar;
    Lighting lighting = {}; ///< That which decides.
    std::string unknown = {}; ///< A variable that it needs, and the recording lacks.

    void takeVerdictFrom(const Lighting& given);
};

/// What an engine's system has to say of a look.
struct EngineWords {
    std::string why; ///< To follow "Not spotted by Heron at 60 m: ".
    std::vector<Term> terms;
    Json json = Json::object();
    std::optional<Segment> exactRay = {}; ///< From the true eye to the target, where only range and ground decide.
    std::optional<double> exactRange = {};
};

/// The part that the systems of strategy engines share. Each unit lights cells, and each tick has a verdict.
class EngineSight : public SightSystem {
public:
    bool runsFor(const UnitStats& observer) const final { return observer.mind != Mind::Guard; }
    bool dependsOnAngles(const Pairing& /*pair*/) const final { return false; }
    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const final;
    Outcome wouldSee(const Pairing& pair) const final;
    Examination examine(const Pairing& pair) const final;
    bool hasOverlay(SurveyKind kind, const MatchContext& context) const override
    {
        return (kind == SurveyKind::Fog || kind == SurveyKind::FromHere) && context.program().modifiers.empty();
    }

protected:
    EngineSight(const MatchContext& context, std::span<const SystemVariable> variables, std::string_view engine,
        const std::vector<std::string>& checkedVersions, Lattice::Sampler sampler, Lattice::Water water);

    const Lattice& lattice() const { return m_lattice; }

    virtual EngineLook lookAt(const Pairing& pair) const = 0;

    /// No target is found by the unit if, on the level, the two are further apart than the sum of these.
    virtual double reachOf(UnitIndex observer, const TickState& now, const MatchContext& context) const = 0;
    virtual double leadOf(UnitIndex /*target*/, const TickState&, const MatchContext&) const { return 0; }

    UnitReader readerOf(const TickState& now, const MatchContext& context) const { return {context, now, m_indices}; }
    SystemTraits engineTraits(std::string_view name) const;

    /// Adds the sentence, the cells and their markers, and what an exact ray would have decided.
    void explainEngineLook(
        const Pairing& pair, const EngineLook& look, EngineWords words, Explanation& explanation) const;

    /// The fog of some lookers. `lights` says what one of them makes of a place.
    OverlayPlan fogOf(
        const OverlayQuery& query, double side, std::function<Outcome(UnitIndex, const Vec3&)> lights) const;

private:
    Lattice m_lattice;
    std::span<const SystemVariable> m_variables;
    std::vector<std::uint32_t> m_indices;
    std::optional<Doubt> m_unchecked;
};

/// "12, 30".
std::string cellWords(const Cell& cell);

} // namespace sightline
