#include "core/tools/evidence/tickets.h"

#include "core/foundation/csv.h"
#include "core/foundation/inputs.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"
#include "core/tools/evidence/report.h"
#include "core/tools/explain/command_line.h"
#include "core/tools/notes/note_file.h"
#include "core/tools/validate/validate.h"

namespace sightline {
namespace {

/// Finds the replay that a ticket means. The folder is read only if a ticket needs it, and then once.
class ReplayFinder {
public:
    ReplayFinder(Path beside, Path folder)
        : m_beside(std::move(beside))
        , m_folder(std::move(folder))
    {
    }

    Path find(const Path& written, const std::string& player)
    {
        for (const Path& place : {m_beside / written, m_folder / written}) {
            if (std::error_code ignored; !written.empty() && std::filesystem::exists(place, ignored))
                return place;
        }
        if (written.has_parent_path())
            return m_beside / written;
        if (!m_files)
            m_files = recordingsIn(m_folder.empty() ? "." : m_folder);
        std::vector<std::string> found;
        for (const Path& file : *m_files) {
            if (written.empty() ? holds(file, player)
                                : equalsIgnoringCase(file.filename().string(), written.string())
                        || equalsIgnoringCase(file.stem().string(), written.string()))
                found.push_back((hostOf(file).empty() ? file.lexically_normal() : file).string());
        }
        if (found.size() > 1 && !written.empty())
            std::erase_if(found, [&](const std::string& file) { return !holds(file, player); });
        if (found.empty() && written.empty())
            refuse("the ticket names no file, and no recording in the folder holds \"{}\"", player);
        if (found.size() > 1)
            refuse("{} hold \"{}\", such as {} and {}; name the one that is meant", counted(found.size(), "recording"),
                player, found[0], found[1]);
        return found.empty() ? m_beside / written : Path(found.front());
    }

private:
    bool holds(const Path& file, const std::string& player)
    {
        const auto [roster, fresh] = m_rosters.try_emplace(file.lexically_normal());
        try {
            if (fresh)
                roster->second.units = readRecording(file, {}, Extent::Roster).units;
            return roster->second.findWholeName(player) != kNoUnit;
        } catch (const InputError&) {
            return false;
        }
    }

    Path m_beside;
    Path m_folder;
    std::optional<std::vector<Path>> m_files;
    std::map<Path, Match> m_rosters;
};

class TicketDesk {
public:
    TicketDesk(const Path& path, const Source& overrides, const RunOptions& options, Path reports)
        : m_path(path)
        , m_table(path, {m_replay, m_player, m_time, m_question})
        , m_overrides(overrides)
        , m_options(options)
        , m_reports(std::move(reports))
        , m_finder(path.parent_path(), overrides.file.empty() ? path.parent_path() : overrides.file)
    {
        if (!m_table.has(m_player))
            refuse("{}: has no column \"player\"", path.string());
    }

    AnsweredTickets answerAll()
    {
        AnsweredTickets result{m_table.headings(), {}};
        result.headings.insert(result.headings.end(),
            {"status", "state", "spotted at", "spotted by", "answer", "reply", "report", "command"});
        std::map<std::pair<Path, std::vector<Path>>, std::vector<Ticket*>> byMatch;
        result.tickets.reserve(m_table.rows().size());
        for (const CsvTable::Row& row : m_table.rows()) {
            Ticket& ticket = result.tickets.emplace_back(Ticket{row.line, {}});
            if (attempt(ticket, [&] { readRow(row, ticket); }))
                byMatch[{realPath(ticket.source.file), ticket.source.maps}].push_back(&ticket);
        }
        for (double done = 0; const auto& entry : byMatch) {
            const auto count = static_cast<double>(byMatch.size());
            answerOfOneMatch(entry.second, stageOf(m_options.progress, done / count, (done + 1) / count));
            ++done;
        }
        return result;
    }

private:
    static bool attempt(Ticket& ticket, const std::function<void()>& work)
    {
        try {
            work();
        } catch (const InputError& error) {
            ticket.problem = error.what();
        }
        return ticket.problem.empty();
    }

    void readRow(const CsvTable::Row& row, Ticket& ticket)
    {
        const auto text = [&](const CsvTable::Column& column) { return std::string(m_table.text(row, column)); };
        for (std::size_t place = 0; place < m_table.headings().size(); ++place)
            ticket.cells.emplace_back(CsvReader::textAt(row, place));
        ticket.complaint = {TicketQuestion::Seen, text(m_player), text(m_time), text(m_other)};
        noteInput(m_path.parent_path() / text(m_replay)); // Even if the row is too broken to open it.
        noteInput(m_path.parent_path() / text(m_map));
        m_table.checkWidth(row);
        if (text(m_player).empty())
            refuse("the player is missing");
        if (!text(m_question).empty())
            ticket.complaint.question = parseName<TicketQuestion>(text(m_question), "the question");
        ticket.source = m_overrides;
        ticket.source.file = m_finder.find(text(m_replay), text(m_player));
        if (!text(m_map).empty())
            ticket.source.maps.push_back(m_path.parent_path() / text(m_map));
    }

    void answerOfOneMatch(const std::vector<Ticket*>& tickets, const Progress& progress) const
    {
        std::optional<Execution> execution;
        ReportParts parts;
        const bool opened = attempt(*tickets.front(), [&] {
            execution.emplace(
                inspected(load(tickets.front()->source)), RunOptions{m_options.threads, stageOf(progress, 0, 0.5)});
            if (!m_reports.empty())
                parts = {audit(*execution, {m_options.threads}, Causes::Skip),
                    readNotes(notesPathOf(tickets.front()->source.file))};
        });
        std::map<std::string, std::string> written;
        for (double done = 0; Ticket * ticket : tickets) {
            report(progress, 0.5 + done++ / 2 / static_cast<double>(tickets.size()));
            if (!opened)
                ticket->problem = tickets.front()->problem;
            else if (attempt(*ticket, [&] { answerOne(*ticket, *execution); }))
                addReport(*ticket, *execution, parts, written);
        }
    }

    static void answerOne(Ticket& ticket, const Execution& execution)
    {
        ticket.answer = answerComplaint(ticket.complaint, execution);
        const auto [tick, observer, target] = ticket.answer.moment;
        const auto idOf = [&](UnitIndex unit) { return unit == kNoUnit ? "" : execution.match().units[unit].id; };
        const std::string at = fmt::format("#{}", tick);
        ticket.moment = ticket.answer.shot ? QuestionOptions{at, {}, {}, idOf(observer)}
                                           : QuestionOptions{at, idOf(observer), idOf(target)};
    }

    /// Tickets about one moment share one.
    void addReport(Ticket& ticket, const Execution& execution, const ReportParts& parts,
        std::map<std::string, std::string>& written) const
    {
        const TicketAnswer& answer = ticket.answer;
        const Path file = m_reports / fmt::format("ticket-{}.html", ticket.line);
        if (answer.moment.observer == kNoUnit)
            return;
        if (m_reports.empty()) {
            ticket.report = commandLineFor("report", ticket.source, ticket.moment, {{"output", file.string()}});
            return;
        }
        const auto [entry, fresh]
            = written.try_emplace(commandLineFor("", ticket.source, ticket.moment), file.string());
        ticket.report = entry->second;
        if (!fresh)
            return;
        std::error_code ignored; // Writing the file then says what is wrong.
        std::filesystem::create_directory(m_reports, ignored);
        writeText(
            file, answer.shot ? reportOf(execution, *answer.shot, parts) : reportOf(execution, answer.moment, parts));
    }

    const CsvTable::Column m_replay{"replay", "file", "match", "recording"};
    const CsvTable::Column m_player{"player", "nickname", "name", "target"};
    const CsvTable::Column m_time{"time", "at", "t"};
    const CsvTable::Column m_question{"question"};
    const CsvTable::Column m_other{"other", "enemy", "killer"};
    const CsvTable::Column m_map{"map"};
    Path m_path;
    CsvTable m_table;
    const Source& m_overrides;
    const RunOptions& m_options;
    Path m_reports;
    ReplayFinder m_finder;
};

} // namespace

std::vector<std::string> Ticket::answeredRow() const
{
    std::vector<std::string> row = cells;
    if (problem.empty())
        row.insert(row.end(),
            {"answered", answer.state, answer.spottedAt, answer.spottedBy, answer.text, answer.reply, report,
                commandLineFor("open", source, moment)});
    else
        row.insert(row.end(), {"error", "", "", "", problem, "", "", ""});
    return row;
}

AnsweredTickets answerTickets(
    const Path& table, const Source& overrides, const RunOptions& options, const Path& reports)
{
    rulesOf(overrides); // A mistake in the rules is one error, not one for each row.
    if (std::error_code ignored; !overrides.file.empty() && !std::filesystem::is_directory(overrides.file, ignored))
        refuse("{}: with --tickets, FILE is the folder of the recordings", overrides.file.string());
    return TicketDesk(table, overrides, options, reports).answerAll();
}

} // namespace sightline
