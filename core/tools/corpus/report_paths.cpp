#include "core/tools/corpus/report_paths.h"

#include "core/data/rules/rule_file.h"
#include "core/tools/corpus/open_command.h"
#include "core/tools/corpus/totals.h"
#include "core/tools/edits/unit_fields.h"

namespace sightline {
namespace {

std::string fileNameOf(const std::string& path)
{
    return Path(path).filename().string();
}

/// A setting can name a file, as a drag table does.
void renameSettingFiles(Study& study, const std::function<std::string(const std::string&)>& nameOf)
{
    for (auto* settings : {&study.source.settings, &study.against.settings}) {
        for (std::string& setting : *settings) {
            const std::size_t value = setting.find('=') + 1;
            if (const std::string text = lowerAscii(setting);
                text.find(".csv", value) != std::string::npos || text.find(".tsv", value) != std::string::npos)
                setting = setting.substr(0, value) + nameOf(split(setting.substr(value), "\"'").front());
        }
    }
}

/// `study` has the paths that may be shown; `nameOf` gives those of the matches.
void renameFiles(Json& report, const Study& study, const std::function<std::string(const std::string&)>& nameOf)
{
    report.update(sidesOf(study));
    for (Json& file : report["files"]) {
        file["path"] = nameOf(file["path"]);
        if (file["status"] == "duplicate")
            file["message"]
                = std::string(kSameMatchAs) + nameOf(file["message"].get<std::string>().substr(kSameMatchAs.size()));
    }
    if (!report.contains("differences"))
        return;
    for (Json& warning : report["warnings"])
        warning["path"] = nameOf(warning["path"]);
    for (Json& difference : report["differences"]) {
        const std::string name = nameOf(difference["path"]);
        difference.update({{"path", name}, {"command", openCommandFor(study, name, difference)}});
    }
}

} // namespace

Json withoutFolders(Json report, const Study& study)
{
    Study shown = study;
    std::set<std::string, std::greater<>> folders; // A folder comes before its parent.
    const auto shorten = [&](auto& path) {
        if (const Path folder = Path(path).parent_path(); !folder.empty())
            folders.insert({(folder / "").string(), (std::filesystem::absolute(folder) / "").string()});
        path = Path(path).filename().string();
    };
    std::ranges::for_each(shown.source.maps, shorten);
    std::ranges::for_each(shown.source.stats, shorten);
    shorten(shown.source.mapsFolder);
    shorten(shown.source.rules);
    shorten(shown.against.rules);
    std::ranges::for_each(shown.against.maps, shorten);
    std::ranges::for_each(shown.against.stats, shorten);
    renameSettingFiles(shown, fileNameOf);

    for (Json& file : report["files"]) {
        if (file["status"] != "failed")
            continue;
        std::string path = file["path"];
        shorten(path);
        auto& message = file["message"].get_ref<std::string&>();
        for (const std::string& folder : folders) {
            for (std::size_t found = 0; (found = message.find(folder, found)) != std::string::npos;) {
                const bool beginsPath = found == 0 || message[found - 1] == ' ' || message[found - 1] == '"';
                beginsPath ? void(message.erase(found, folder.size())) : void(++found);
            }
        }
    }
    renameFiles(report, shown, fileNameOf);
    return report;
}

Json withoutPaths(Json report, const Study& study)
{
    Study shown = study;
    const auto hidden = [](const std::string& rules, const char* standIn) {
        return rules.empty() || isPreset(rules) ? rules : standIn;
    };
    shown.source = {};
    shown.source.settings = study.source.settings;
    shown.source.rules = hidden(study.source.rules, "a.toml");
    shown.against.rules = hidden(study.against.rules, "b.toml");
    std::ranges::fill(shown.against.maps, "b.map.jsonl");
    std::ranges::fill(shown.against.stats, "b.csv");
    // One may name a player. The report's `edits` has each under its stand-in.
    if (std::erase_if(shown.against.settings, isUnitSetting) > 0)
        shown.against.settings.emplace_back("unit.ID.FIELD=VALUE");
    renameSettingFiles(shown, [](const std::string&) { return "table.csv"; });

    std::map<std::string, std::string> names;
    for (Json& file : report["files"]) {
        names.emplace(file["path"], fmt::format("match-{}", names.size() + 1));
        if (file["status"] == "failed") // The cause may quote any part of the file.
            file["message"] = names[file["path"]] + ": cannot be used";
    }
    renameFiles(report, shown, [&](const std::string& path) { return names.at(path); });
    return report;
}

} // namespace sightline
