#pragma once

#include "core/data/import/source.h"
#include "core/tools/evidence/ticket_answer.h"
#include "core/tools/explain/question.h"

namespace sightline {

struct Ticket {
    std::size_t line = 0;
    std::vector<std::string> cells; ///< The row as it was given.
    Complaint complaint = {};
    Source source = {};
    std::string problem = {}; ///< Why it has no answer.
    TicketAnswer answer = {};
    QuestionOptions moment = {};
    std::string report = {}; ///< Its file or, where none is written, the command that writes one.

    /// With its answer in further columns.
    std::vector<std::string> answeredRow() const;
};

struct AnsweredTickets {
    std::vector<std::string> headings; ///< Of the answered rows.
    std::vector<Ticket> tickets;
};

/// Each match is run once, with the maps, figures and rules of `overrides`. Its `file` is the folder in which replays
/// are looked for; with none, that is the table's. If `reports` is given, each answer's report is written in that
/// folder.
AnsweredTickets answerTickets(
    const Path& table, const Source& overrides, const RunOptions& options, const Path& reports = {});

} // namespace sightline
