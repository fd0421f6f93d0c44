#pragma once

#include "app/options/options.h"

namespace sightline {

/// A bundled match, with the moment that it is there to show.
struct GalleryEntry {
    Path file;
    std::string title;
    std::string asks; ///< The question that it answers.
    std::string lesson;
    QuestionOptions question;

    Path picture() const { return file.parent_path() / "pictures" / file.filename().replace_extension(".jpg"); }
};

/// The entries of gallery.json, which lies with the replays beside the program.
std::vector<GalleryEntry> galleryEntries();

} // namespace sightline
