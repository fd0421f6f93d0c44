#include "core/tools/evidence/tickets.h"

#include "core/foundation/csv.h"
#include "core/foundation/inputs.h"
#include "core/tools/explain/rough_time.h"
#include "core/tools/explain/story.h"
#include "core/tools/validate/validate.h"

namespace sightline {
namespace {

class TicketDesk {
public:
    TicketDesk(const Path& path, const Source& overrides, int threads)
        : m_path(path)
        , m_table(path, {m_replay, m_player, m_time})
        , m_overrides(overrides)
        , m_threads(threads)
    {
        for (const CsvTable::Column* column : {&m_replay, &m_player, &m_time}) {
            if (!m_table.has(*column))
                refuse("{}: has no column \"{}\"", path.string(), column->front());
        }
    }

    AnsweredTickets answerAll()
    {
        AnsweredTickets result{m_table.headings(), {}, {}};
        const std::size_t given = result.headings.size();
        result.headings.insert(result.headings.end(), {"status", "state", "spotted at", "spotted by", "answer"});
        for (const CsvTable::Row& row : m_table.rows()) {
            noteInput(m_path.parent_path() / m_table.text(row, m_replay)); // Even if the row is too broken to open it.
            noteInput(m_path.parent_path() / m_table.text(row, m_map));
            std::vector<std::string> answer;
            try {
                answer = answerOne(row);
            } catch (const InputError& error) {
                answer = {"error", "", "", "", error.what()};
                result.problems.push_back(fmt::format("{}:{}: {}", m_path.string(), row.line, error.what()));
            }
            std::vector<std::string>& cells = result.rows.emplace_back(row.cells);
            cells.resize(given);
            for (std::string& cell : cells)
                cell = std::string(trimmed(cell));
            cells.insert(cells.end(), answer.begin(), answer.end());
        }
        return result;
    }

private:
    /// Tickets about one match tend to come together, so the last one stays open.
    const Execution& executionFor(const CsvTable::Row& row)
    {
        Source source = m_overrides;
        source.file = m_path.parent_path() / m_table.text(row, m_replay);
        if (const std::string_view map = m_table.text(row, m_map); !map.empty())
            source.maps.push_back(m_path.parent_path() / map);
        if (!m_open || m_openSource.file != source.file || m_openSource.maps != source.maps) {
            m_open.reset();
            m_open.emplace(inspected(load(source)), RunOptions{m_threads});
            m_openSource = source;
        }
        return *m_open;
    }

    std::vector<std::string> answerOne(const CsvTable::Row& row)
    {
        m_table.checkWidth(row);
        for (const CsvTable::Column* column : {&m_replay, &m_player, &m_time}) {
            if (m_table.text(row, *column).empty())
                refuse("the {} is missing", column->front());
        }
        const Execution& execution = executionFor(row);
        const Match& match = execution.match();
        const UnitIndex player = match.findWholeName(m_table.text(row, m_player));
        const Answer answer = answerFor(execution, player, match.parseTime(m_table.text(row, m_time)));
        return {"answered", std::string(nameOf(answer.visibility)),
            answer.isSpot ? match.clock().format(answer.check->tick) : "",
            answer.isSpot ? match.units[answer.check->observer].label() : "", answer.text};
    }

    const CsvTable::Column m_replay{"replay", "file", "match", "recording"};
    const CsvTable::Column m_player{"player", "nickname", "name", "target"};
    const CsvTable::Column m_time{"time", "at", "t"};
    const CsvTable::Column m_map{"map"};
    Path m_path;
    CsvTable m_table;
    const Source& m_overrides;
    int m_threads;
    Source m_openSource;
    std::optional<Execution> m_open;
};

} // namespace

AnsweredTickets answerTickets(const Path& table, const Source& overrides, int threads)
{
    rulesOf(overrides); // A mistake in the rules is one error, not one for each row.
    return TicketDesk(table, overrides, threads).answerAll();
}

} // namespace sightline
