#include "core/tools/view/contrast.h"

namespace sightline {
namespace {

constexpr const char* kNoTerm = "–";

std::vector<Term> outlineOf(const Explanation& explanation)
{
    std::vector<Term> terms{{"Team knows", std::string(nameOf(explanation.visibility)), "", false, true},
        {"Check", explanation.reason, "", false, true}, {"due on this tick", explanation.due ? "yes" : "no", ""}};
    if (const auto& check = explanation.check)
        terms.push_back({"open rays", fmt::format("{} of {}", check->count(Clearance::Open), check->rays.size()), ""});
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
    if (a.meter && b.meter) {
        const auto headOf = [](const Meter& meter) {
            return std::vector<Term>{{"State", std::string(nameOf(meter.state)), "", false, true},
                {"Meter", fmt::format("{:.1f}", meter.value), "", false, true}};
        };
        align(rows, headOf(a.meter->meter), headOf(b.meter->meter));
        align(rows, a.meter->terms, b.meter->terms);
    }
    align(rows, outlineOf(a), outlineOf(b));
    align(rows, a.camouflage, b.camouflage);
    align(rows, a.range, b.range);
    return rows;
}

} // namespace sightline
