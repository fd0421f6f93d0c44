#include "core/tools/map_survey/survey_causes.h"

namespace sightline {
namespace {

constexpr std::size_t kMostCausesTried = 8;

double sizeOfChange(const Areas& change)
{
    return std::abs(change.seesFirst) + std::abs(change.sees) + std::abs(change.seenFrom);
}

} // namespace

Areas operator-(const Areas& after, const Areas& before)
{
    return {after.sees - before.sees, after.seenFrom - before.seenFrom, after.seesFirst - before.seesFirst,
        after.seenFirst - before.seenFirst, after.unknown - before.unknown};
}

SurveyCauses::SurveyCauses(MatchContext a, MatchContext b, const Squares& squares)
    : m_a(std::move(a))
    , m_b(std::move(b))
    , m_squares(squares)
    , m_edits(editsBetween(*m_a.match, *m_b.match))
{
}

const SurveyCauses::Side& SurveyCauses::sideWith(const std::string& key, const std::function<MatchContext()>& make)
{
    if (const auto found = m_sides.find(key); found != m_sides.end())
        return found->second;
    if (m_sides.size() > 2 * kMostCausesTried)
        m_sides.clear();
    const MatchContext context = make();
    const Duel duel(context, context.match->units.back());
    return m_sides.emplace(key, Side{duel, Places(duel.floors(), m_squares)}).first->second;
}

/// Of many, those of the unit and of the ground, and then the objects that lie on the rays that differ.
std::vector<MatchEdit> SurveyCauses::likeliestEdits(const Outlook& a, const Outlook& b)
{
    if (m_edits.size() <= kMostCausesTried)
        return m_edits;
    std::vector<std::size_t> differing;
    for (std::size_t square = 0; square < a.results.size(); ++square) {
        if (rankOf(a.results[square].sees) != rankOf(b.results[square].sees)
            || rankOf(a.results[square].seen) != rankOf(b.results[square].seen))
            differing.push_back(square);
    }
    std::map<std::string, std::size_t> ranks;
    for (const bool ofB : {false, true}) {
        const Side& side = sideWith(ofB ? " b" : " a", [&] { return ofB ? m_b : m_a; });
        for (std::size_t rank = 1;
            const std::string& id : objectsBearingOn(side.duel, side.places, (ofB ? b : a).stand, differing)) {
            std::size_t& best = ranks.try_emplace(id, rank).first->second;
            best = std::min(best, rank++);
        }
    }
    std::vector<MatchEdit> edits;
    std::ranges::copy_if(m_edits, std::back_inserter(edits),
        [&](const MatchEdit& edit) { return edit.setting || edit.ofGround || ranks.contains(edit.key); });
    std::ranges::stable_sort(edits, {}, [&](const MatchEdit& edit) { return ranks[edit.key]; });
    edits.resize(std::min(edits.size(), kMostCausesTried));
    return edits;
}

std::vector<SurveyCauses::Cause> SurveyCauses::of(const Outlook& a, const Outlook& b, const Progress& progress)
{
    const std::vector<RuleChange> changes = changesBetween(*m_a.rules, *m_b.rules);
    const std::vector<MatchEdit> edits = likeliestEdits(a, b);
    std::vector<Cause> causes;
    double tried = 0;
    const auto attempt
        = [&](const std::string& key, const std::string& words, const std::function<MatchContext()>& make) {
              report(progress, tried++ / static_cast<double>(changes.size() + edits.size()));
              if (changes.size() + m_edits.size() == 1)
                  return causes.push_back({key, words, b.areas - a.areas});
              try {
                  const Side& side = sideWith(key, make);
                  const Stand stand{standingPlace(side.duel, a.stand.place), a.stand.posture, a.stand.facing};
                  causes.push_back({key, words, outlookOf(side.duel, side.places, stand).areas - a.areas});
              } catch (const InputError&) {
                  return; // It cannot change alone, as when a formula needs another that changes too.
              }
          };
    for (const RuleChange& change : changes)
        attempt(change.key, fmt::format("{} {} → {}", change.key, change.from, change.to), [&] {
            Rules rules = withValue(alignedWith(*m_a.rules, *m_b.rules), change.key, change.to);
            compile(rules.studio);
            return contextUnder(m_a, rules);
        });
    for (const MatchEdit& edit : edits)
        attempt(edit.key, edit.words, [&] { return withEdits(m_a, *m_b.match, {&edit, 1}); });
    std::erase_if(causes, [](const Cause& cause) { return sizeOfChange(cause.change) == 0; });
    std::ranges::stable_sort(causes, std::greater{}, [](const Cause& cause) { return sizeOfChange(cause.change); });
    return causes;
}

} // namespace sightline
