#include "app/workbench/window/gallery.h"

#include <QCoreApplication>

#include <nlohmann/json.hpp>

namespace sightline {

std::vector<GalleryEntry> galleryEntries()
{
    const Path folder = (Path(QCoreApplication::applicationDirPath().toStdString()) / "../share/sightline/replays")
                            .lexically_normal();
    const auto list = nlohmann::json::parse(std::ifstream(folder / "gallery.json"), nullptr, false);
    std::vector<GalleryEntry> entries;
    for (const auto& entry : list.is_array() ? list : nlohmann::json::array()) {
        const auto text = [&](const char* name) { return entry.value(name, ""); };
        entries.push_back({folder / text("file"), text("title"), text("question"), text("lesson"),
            {text("at"), text("observer"), text("target"), text("shooter"), text("view"), text("overlay")}});
    }
    return entries;
}

} // namespace sightline
