#include "app/workbench/inspector/object_links.h"

#include "app/workbench/inspector/html.h"

#include <QRegularExpression>

namespace sightline {

namespace {

std::map<QString, Bounds, std::greater<>> namedObjectsOf(const ViewModel& viewModel)
{
    const MatchContext& context = viewModel.context();
    const Map& map = context.match->map;
    const Tick tick = viewModel.snapshot.tick;
    std::map<QString, Bounds, std::greater<>> objects; // A name comes before those that it begins with.
    const auto add
        = [&](const std::string& name, const Bounds& bounds) { objects.emplace(unbroken(qs(name)), bounds); };
    for (const UnitIndex unit : {viewModel.selection.target, viewModel.observer()}) {
        if (unit != kNoUnit && viewModel.snapshot.unitStates[unit].placed)
            add(context.label(unit),
                Bounds{viewModel.snapshot.position(unit), viewModel.snapshot.position(unit)}.padded(
                    viewModel.statsOf(unit).body.armourReach / 2));
    }
    std::set<std::string> ids;
    if (const auto& explanation = viewModel.explanation) {
        if (explanation->examination)
            ids.insert(explanation->examination->objects.begin(), explanation->examination->objects.end());
        if (explanation->cause)
            ids.insert(explanation->cause->name);
    }
    if (viewModel.shot && viewModel.shot->shot.gun && viewModel.shot->shot.gun->reading)
        ids.insert(viewModel.shot->shot.gun->reading->surface.id(*context.match));
    for (std::size_t index = 0; index < map.solids.size(); ++index) {
        if (const Solid& solid = map.solids[index]; ids.contains(solid.id))
            add(solid.id, solid.mesh ? solid.bounds() : context.world->boxOf(solid, index, tick).bounds());
    }
    for (std::size_t index = 0; index < map.foliage.size(); ++index) {
        if (ids.contains(map.foliage[index].id))
            add(map.foliage[index].id, context.world->boxOf(map.foliage[index], index, tick).bounds());
    }
    return objects;
}

} // namespace

std::optional<Bounds> objectOn(const SightLine& line, const ViewModel& viewModel)
{
    constexpr double kRoundHit = 4;
    if (const auto blocker = line.nearestBlocker())
        return Bounds{line.ray.at(blocker->share), line.ray.at(blocker->share)}.padded(kRoundHit);
    const auto cover = std::ranges::find_if(line.foliage, &Cover::counted);
    if (cover == line.foliage.end())
        return std::nullopt;
    const std::uint32_t index = cover->crossing.index;
    return viewModel.context()
        .world->boxOf(viewModel.context().match->map.foliage[index], index, viewModel.snapshot.tick)
        .bounds();
}

QString withObjectLinks(std::string_view text, const ViewModel& viewModel)
{
    const auto objects = namedObjectsOf(viewModel);
    QStringList names;
    // A name such as "a" or "it" cannot be told from a word of the sentence.
    static const QRegularExpression kSmallWord("^[a-z]{1,3}$");
    for (const auto& [name, bounds] : objects) {
        if (!kSmallWord.match(name).hasMatch())
            names << QRegularExpression::escape(name);
    }
    if (names.isEmpty())
        return escaped(text);
    const QString plain = unbroken(qs(text));
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match :
        QRegularExpression("(?<![\\w-])(" + names.join('|') + ")(?![\\w-])").globalMatch(plain)) {
        const auto& [low, high] = objects.at(match.captured());
        html += plain.mid(done, match.capturedStart() - done).toHtmlEscaped()
            + qs(fmt::format("<a href='{} {} {} {} {} {}' style='text-decoration:none'>", low.x, low.y, low.z, high.x,
                high.y, high.z))
            + match.captured().toHtmlEscaped() + "</a>";
        done = match.capturedEnd();
    }
    return html + plain.mid(done).toHtmlEscaped();
}

Bounds linkedObject(const QString& link)
{
    const QStringList parts = link.split(' ');
    const auto corner = [&](int first) {
        return Vec3{
            parts.value(first).toDouble(), parts.value(first + 1).toDouble(), parts.value(first + 2).toDouble()};
    };
    return {corner(0), corner(3)};
}

} // namespace sightline
