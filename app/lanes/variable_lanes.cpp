#include "app/lanes/variable_lanes.h"

#include "app/scene/theme.h"
#include "core/data/match/variables.h"

namespace sightline {
namespace {

/// Before the log first sets it.
VarValue firstValueOf(const std::string& name, UnitIndex unit, const MatchContext& context)
{
    if (const auto index = context.program().indexOf(unit, name))
        return context.program().variablesOf(unit)[*index].fallback;
    if (unit == kNoUnit)
        return name == kAmbientLight ? VarValue(context.match->info.ambientLight) : VarValue{};
    const Unit& declared = context.match->units[unit];
    if (const auto figure = name == "camo" ? declared.camo : name == "viewRange" ? declared.viewRange : std::nullopt)
        return *figure;
    if (name == "team")
        return declared.team;
    return isBuiltInVariable(name, unit) ? VarValue(std::string("as declared")) : VarValue{};
}

} // namespace

std::vector<VariableTrack> variableTracksOf(const MatchContext& context, UnitIndex unit)
{
    std::map<std::pair<UnitIndex, std::string>, std::vector<Timed<VarValue>>> histories;
    forEachAssignment(*context.match, [&](Tick tick, UnitIndex owner, const Vars& vars) {
        if (owner != unit && owner != kNoUnit)
            return;
        for (const auto& [name, value] : vars) {
            std::vector<Timed<VarValue>>& values = histories[{owner, name}];
            if (values.empty())
                values.push_back({0, firstValueOf(name, owner, context)});
            if (values.back().tick == tick)
                values.pop_back();
            if (values.empty() || values.back().value != value)
                values.push_back({tick, value});
        }
    });
    std::vector<VariableTrack> tracks;
    tracks.reserve(histories.size());
    for (auto& [key, values] : histories)
        tracks.push_back({(key.first == kNoUnit ? "world." : "") + key.second, std::move(values)});
    return tracks;
}

void paintVariable(QPainter& painter, const VariableTrack& track, const QRectF& area, const TimeAxis& axis)
{
    double greatest = 0;
    for (const Timed<VarValue>& entry : track.values) {
        if (const auto* number = std::get_if<double>(&entry.value))
            greatest = std::max(greatest, std::abs(*number));
    }
    forEachStretch<VarValue>(track.values, area, axis, [&](const QRectF& part, const Timed<VarValue>& entry) {
        const auto* number = std::get_if<double>(&entry.value);
        const double share = entry.value == VarValue(false) ? 0
            : number != nullptr                             ? std::abs(*number) / std::max(greatest, kTolerance)
                                                            : 1;
        if (std::holds_alternative<std::monostate>(entry.value))
            painter.fillRect(part, QBrush(withAlpha(theme().uncertain, 0.5), Qt::BDiagPattern));
        else
            painter.fillRect(
                part.adjusted(0, (part.height() - 1) * (1 - share), 0, 0), withAlpha(theme().accent, 0.35));
        const QString words = qs(valueWords(entry.value));
        if (part.width() > 6)
            painter.fillRect(QRectF(part.left(), part.top(), 1, part.height()), theme().dimText);
        painter.setPen(theme().text);
        if (painter.fontMetrics().horizontalAdvance(words) + 8 < part.width())
            painter.drawText(part.adjusted(5, -3, 0, 3), Qt::AlignVCenter | Qt::TextSingleLine, words);
    });
}

} // namespace sightline
