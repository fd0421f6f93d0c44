#include "core/tools/view/contrast.h"

namespace sightline {
namespace {

constexpr const char* kNoTerm = "–";

std::vector<Term> outlineOf(const Explanation& explanation)
{
    std::vector<Term> terms{{"Team knows", std::string(nameOf(explanation.visibility)), "", false, true},
        {"Check", explanation.reason, "", false, true}, {"due on this tick", explanation.due ? "yes" : "no", ""}};
    if (const RayTable& rays = explanation.rays; !rays.list.empty())
        terms.push_back({"open rays", fmt::format("{} of {}", rays.count(Clearance::Open), rays.list.size()), ""});
    return terms;
}

/// Each side's terms stay in their order, and a term that only B has goes before the next that both have.
void align(std::vector<ContrastRow>& rows, const std::vector<Term>& a, const std::vector<Term>& b)
{
    auto rest = b.begin();
    const auto takeUpTo = [&](auto end) {
        for (; rest != end; ++rest)
            rows.push_back({rest->name, kNoTerm, rest->value, rest->total});
    };
    for (const Term& term : a) {
        const auto same = std::ranges::find(rest, b.end(), term.name, &Term::name);
        if (same != b.end())
            takeUpTo(same);
        rows.push_back({term.name, term.value, same != b.end() ? rest++->value : kNoTerm, term.total});
    }
    takeUpTo(b.end());
}

} // namespace

std::vector<ContrastRow> contrastOf(const Explanation& a, const Explanation& b)
{
    std::vector<ContrastRow> rows;
    align(rows, outlineOf(a), outlineOf(b));
    const auto termsLike = [](const Section& section, const Explanation& other) {
        const auto found = std::ranges::find(other.sections, section.title, &Section::title);
        return found == other.sections.end() ? std::vector<Term>{} : found->terms;
    };
    for (const Section& section : a.sections)
        align(rows, section.terms, termsLike(section, b));
    for (const Section& section : b.sections) {
        if (termsLike(section, a).empty())
            align(rows, {}, section.terms);
    }
    return rows;
}

} // namespace sightline
