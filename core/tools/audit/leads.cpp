#include "core/tools/audit/leads.h"

#include "core/data/rules/diff.h"
#include "core/tools/audit/clock_offsets.h"
#include "core/tools/explain/explain.h"
#include <set>

namespace sightline {
namespace {

std::vector<Lead> leadsOfKeys(
    const Execution& audited, const std::function<bool(const RuleKey&, const SightSystem&)>& wanted)
{
    const Match& match = audited.match();
    Rules rules = audited.rules();
    std::vector<Lead> leads;
    for (const RuleKey& key : keysOf(rules)) {
        if ((key.optional && !rules.standing.contains(key.name))
            || std::ranges::none_of(audited.systems(), [&](const auto& system) { return wanted(key, *system); })
            || std::ranges::none_of(match.units, [&](const Unit& unit) { return key.usage.isFor(unit, match.info); }))
            continue;
        // Near a 0 that turns a rule off lie only absurd values, such as an earth of 21 m.
        if (const auto space = searchSpaceOf(key); space && (space->usual != 0 || !key.measure.offAtZero))
            leads.push_back({{DiagnosisKind::Key, space->usual, {}, Freedom::Fitted, key.name}, space});
        const auto* choice = std::get_if<Choice>(&key.value);
        for (std::size_t index = 0; choice != nullptr && index < choice->names.size(); ++index) {
            if (index != choice->current && key.name != "spotting.schedule" && key.name != "sight.model")
                leads.push_back({{DiagnosisKind::Key, choice->names[index], {}, Freedom::Fitted, key.name}, {}});
        }
    }
    return leads;
}

std::vector<Lead> leadsOfFigures(const Witnesses& witnesses, const Match& match)
{
    std::vector<Lead> leads;
    for (const auto& [figure, side] : {std::pair("camo", &Trial::target), {"viewRange", &Trial::observer}}) {
        std::map<UnitIndex, int> votes;
        for (const Witness& witness : witnesses.disputed()) {
            std::set<UnitIndex> units;
            for (const Trial& check : witness.checks)
                votes[(check.*side).index] += units.insert((check.*side).index).second ? 1 : 0;
        }
        for (const UnitIndex index : mostVoted(votes, 3)) {
            const Unit& unit = match.units[index];
            if (const auto usual = side == &Trial::target ? unit.camo : unit.viewRange)
                leads.push_back({{DiagnosisKind::Figure, *usual, {}, Freedom::Fitted, figure, unit.id},
                    searchSpaceOf(figure, *usual)});
        }
    }
    return leads;
}

double failingUnder(const Diagnosis& diagnosis, const std::vector<Witness>& witnesses, const Rules& own)
{
    if (diagnosis.kind == DiagnosisKind::Figure) {
        return Witnesses::failingAmong(witnesses, [&](Trial& trial) {
            for (Unit* unit : {&trial.observer.unit, &trial.target.unit}) {
                if (unit->id == diagnosis.unit)
                    (diagnosis.key == "camo" ? unit->camo : unit->viewRange) = std::get<double>(diagnosis.value);
            }
        });
    }
    try {
        const Rules rules = withValue(own, diagnosis.key, diagnosis.valueText());
        return Witnesses::failingAmong(witnesses, [&](Trial& trial) { trial.rules = &rules; });
    } catch (const InputError&) {
        return kInfinity;
    }
}

void fitToWitnesses(Lead& lead, const Witnesses& witnesses, const Rules& rules)
{
    const auto disputed = static_cast<double>(witnesses.disputed().size());
    const auto misfit = [&] {
        const double left = failingUnder(lead.diagnosis, witnesses.disputed(), rules);
        return left + failingUnder(lead.diagnosis, witnesses.agreed(), rules);
    };
    if (!lead.space) {
        lead.misfit = misfit();
        return;
    }
    // Most rules have nothing to do with the dispute, and a few large changes show that.
    const SearchSpace& space = *lead.space;
    const bool bears = std::ranges::any_of(std::array{-1.0, 1.0, 8.0}, [&](double scales) {
        lead.diagnosis.value = std::clamp(space.usual + scales * space.scale, space.lowest, space.highest);
        return failingUnder(lead.diagnosis, witnesses.disputed(), rules) <= disputed * 0.6;
    });
    const FoundNumber found = !bears ? FoundNumber{0, {}, {}, kInfinity}
                                     : searchNumber(space, space.usual, space.scale / 3, [&](double value) {
                                           lead.diagnosis.value = value;

                                           return misfit();
                                       });
    lead.diagnosis.value = found.value;
    lead.misfit = found.misfit;
}

} // namespace

std::vector<Diagnosis> ignoredThings(const Witnesses& witnesses, const Execution& audited)
{
    const Map& map = audited.match().map;
    std::map<std::string, int> objects;
    std::map<std::string, int> kinds;
    const auto voteForTags = [&](const Tags& tags) {
        std::ranges::for_each(tags, [&](const std::string& tag) { ++kinds[lowerAscii(tag)]; });
    };
    for (const Witness& witness : witnesses.disputed()) {
        for (Trial check : witness.serverSaw ? witness.checks : std::vector<Trial>{}) {
            for (const std::string& id : check.examine().objects) {
                check.without = id;
                if (rankOf(check.outcome()) > 0)
                    ++objects[id];
                if (const auto solid = std::ranges::find(map.solids, id, &Solid::id); solid != map.solids.end())
                    voteForTags(solid->tags);
                if (const auto foliage = std::ranges::find(map.foliage, id, &Foliage::id);
                    foliage != map.foliage.end()) {
                    voteForTags(foliage->tags);
                    ++kinds["foliage"];
                }
            }
            check.without.clear();
            const Clouds smoke = std::exchange(check.smoke, {});
            if (smoke.empty() || rankOf(check.outcome()) == 0)
                continue;
            kinds["smoke"] += 100; // Each object on a ray has a vote, and smoke has only the one.
            for (const Smoke& cloud : smoke)
                voteForTags(cloud.tags);
        }
    }
    std::vector<Diagnosis> found;
    for (const std::string& id : mostVoted(objects, 4))
        found.push_back({DiagnosisKind::Occluder, id, fmt::format("The server's map did not have {}.", id)});
    for (const std::string& kind : mostVoted(kinds, 4))
        found.push_back({DiagnosisKind::Ignores, kind,
            fmt::format(
                "The server ignores {}{}.", kind == "smoke" || kind == "foliage" ? "" : "what is tagged ", kind)});
    return found;
}

std::vector<Lead> leadsFrom(const Witnesses& witnesses, const Execution& audited)
{
    constexpr std::size_t kMostLeads = 4;
    if (witnesses.disputed().empty())
        return {};
    std::vector<Lead> leads = leadsOfFigures(witnesses, audited.match());
    std::ranges::move(leadsOfKeys(audited,
                          [](const RuleKey& key, const SightSystem& system) {
                              return system.reads(key) && actsAtOnce(key) && !system.traits().remembers;
                          }),
        std::back_inserter(leads));
    for (Lead& lead : leads)
        fitToWitnesses(lead, witnesses, audited.rules());
    std::ranges::stable_sort(leads, {}, &Lead::misfit);
    const auto disputed = static_cast<double>(witnesses.disputed().size());
    const double worst = leads.empty() ? 0 : std::min(leads.front().misfit + 1 + disputed / 8, disputed * 0.6);
    std::erase_if(leads, [&](const Lead& lead) { return lead.misfit > worst; });
    leads.resize(std::min(kMostLeads, leads.size()));
    return leads;
}

std::vector<Lead> rulesOverTime(const Execution& audited)
{
    return leadsOfKeys(audited, [](const RuleKey& key, const SightSystem& system) {
        const SystemTraits traits = system.traits();
        if (traits.remembers)
            return key.system == traits.name || overlap(key.affects, Affects::Meters);
        return (traits.lingers && overlap(key.affects, Affects::Linger))
            || (system.reads(key) && overlap(key.affects, Affects::LaterTicks));
    });
}

} // namespace sightline
