#include "app/workbench/window/recent_files.h"

#include "app/scene/theme.h"
#include "core/data/import/map_flags.h"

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
    QVariantMap map;
    for (const auto& [flag, text] : flagsOf(options))
        map[qs(flag->name)] = qs(text);
    return map;
}

MapOptions mapOptionsFrom(const QVariantMap& map)
{
    MapOptions options;
    for (const MapFlag& flag : mapFlags()) {
        if (map.contains(qs(flag.name)))
            flag.read(options, map[qs(flag.name)].toString().toStdString());
    }
    return options;
}

} // namespace

std::vector<Source> recentSources()
{
    std::vector<Source> sources;
    for (const QVariant& entry : QSettings().value("recentMatches").toList()) {
        const QVariantMap fields = entry.toMap();
        Source source;
        source.file = fields["file"].toString().toStdString();
        source.mapsFolder = fields["mapsFolder"].toString().toStdString();
        for (const QString& map : fields["maps"].toStringList()) {
            const QVariant options = fields["placements"].toMap().value(map);
            source.placements[source.maps.emplace_back(map.toStdString())] = mapOptionsFrom(options.toMap());
        }
        source.placements[source.file]
            = mapOptionsFrom(fields["placements"].toMap().value(fields["file"].toString()).toMap());
        if (fields["tickRate"].isValid())
            source.table.tickRate = fields["tickRate"].toDouble();
        if (fields["axes"].isValid())
            source.table.axes = static_cast<TableAxes>(fields["axes"].toInt());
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
    QVariantMap placements{{storedPath(source.file), storedMapOptions(source.optionsFor(source.file))}};
    for (const Path& map : source.maps) {
        maps << storedPath(map);
        placements[maps.back()] = storedMapOptions(source.optionsFor(map));
    }
    for (const std::string& table : source.stats)
        stats << (equalsIgnoringCase(table, kTypicalStats) ? qs(table) : storedPath(table));
    QSettings settings;
    QVariantList entries = settings.value("recentMatches").toList();
    entries.removeIf([&](const QVariant& entry) { return entry.toMap()["file"] == storedPath(source.file); });
    entries.prepend(QVariantMap{{"file", storedPath(source.file)}, {"maps", maps}, {"stats", stats},
        {"placements", placements}, {"tickRate", source.table.tickRate ? QVariant(*source.table.tickRate) : QVariant()},
        {"axes", source.table.axes ? QVariant(static_cast<int>(*source.table.axes)) : QVariant()},
        {"mapsFolder", source.mapsFolder.empty() ? QString() : storedPath(source.mapsFolder)}});
    settings.setValue("recentMatches", entries.mid(0, kMostRecent));
}

} // namespace sightline
