#include "app/workbench/window/recent_files.h"

#include "app/scene/theme.h"

#include <QSettings>

namespace sightline {
namespace {

constexpr std::size_t kMostRecent = 8;

QString storedPath(const Path& path)
{
    std::error_code ignored;
    return QString::fromStdString(std::filesystem::absolute(path, ignored).lexically_normal().string());
}

QVariant storedMapOptions(const MapOptions& options)
{
    QVariantMap map{{"flip", options.flip}, {"x", options.origin.x}, {"y", options.origin.y},
        {"zUp", options.up == UpAxis::Z}, {"scale", options.scale},
        {"foliage", qs(fmt::to_string(fmt::join(options.foliageWords, ",")))}};
    if (options.cell)
        map["cell"] = *options.cell;
    if (options.heights)
        map.insert({{"low", (*options.heights)[0]}, {"high", (*options.heights)[1]}});
    return map;
}

MapOptions mapOptionsFrom(const QVariantMap& map)
{
    MapOptions options;
    options.flip = map["flip"].toBool();
    options.origin = {map["x"].toDouble(), map["y"].toDouble(), 0};
    options.up = map["zUp"].toBool() ? UpAxis::Z : UpAxis::Y;
    options.scale = map.value("scale", 1).toDouble();
    options.foliageWords = split(map["foliage"].toString().toStdString(), ",");
    if (map.contains("cell"))
        options.cell = map["cell"].toDouble();
    if (map.contains("low"))
        options.heights = {map["low"].toDouble(), map["high"].toDouble()};
    return options;
}

} // namespace

std::vector<Source> recentSources()
{
    std::vector<Source> sources;
    for (const QVariant& entry : QSettings().value("recent").toList()) {
        const QVariantMap fields = entry.toMap();
        Source source;
        source.file = fields["file"].toString().toStdString();
        source.mapsFolder = fields["mapsFolder"].toString().toStdString();
        for (const QString& map : fields["maps"].toStringList()) {
            const QVariant options = fields["placements"].toMap().value(map, fields["mapOptions"]);
            source.placements[source.maps.emplace_back(map.toStdString())] = mapOptionsFrom(options.toMap());
        }
        for (const QString& stats : fields["stats"].toStringList())
            source.stats.push_back(stats.toStdString());

        if (std::error_code ignored; std::filesystem::exists(source.file, ignored))
            sources.push_back(std::move(source));
    }
    return sources;
}

void rememberSource(const Source& source)
{
    QStringList maps;
    QStringList stats;
    QVariantMap placements;
    for (const Path& map : source.maps) {
        maps << storedPath(map);
        placements[maps.back()] = storedMapOptions(source.optionsFor(map));
    }
    for (const std::string& table : source.stats)
        stats << (equalsIgnoringCase(table, kTypicalStats) ? qs(table) : storedPath(table));
    QSettings settings;
    QVariantList entries = settings.value("recent").toList();
    entries.removeIf([&](const QVariant& entry) { return entry.toMap()["file"] == storedPath(source.file); });
    entries.prepend(
        QVariantMap{{"file", storedPath(source.file)}, {"maps", maps}, {"stats", stats}, {"placements", placements},
            {"mapsFolder", source.mapsFolder.empty() ? QString() : storedPath(source.mapsFolder)}});
    settings.setValue("recent", entries.mid(0, kMostRecent));
}

} // namespace sightline
