#pragma once

#include "core/data/import/source.h"

namespace sightline {

/// A spreadsheet of tickets with its answers in further columns.
struct AnsweredTickets {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
    std::vector<std::string> problems; ///< One for each row that could not be answered.
};

/// Reads the columns replay, player and time, and map if there is one. Files are found from the table's folder.
/// Other columns are passed through. Each match is opened with the maps, figures and rules of `overrides`.
AnsweredTickets answerTickets(const Path& table, const Source& overrides, int threads);

} // namespace sightline
