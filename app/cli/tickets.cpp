#include "core/tools/evidence/tickets.h"
#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/csv.h"
#include "core/foundation/output_file.h"

namespace sightline {

ExitStatus explainTickets(const Path& table, const Path& output, const CommonOptions& options)
{
    Source inputs = options.source;
    inputs.file = table;
    if (!output.empty())
        checkOutput(output, ".csv", inputs);
    const Path reports = output.empty() ? Path() : output.parent_path() / (output.stem().string() + "-reports");
    const AnsweredTickets answered
        = answerTickets(table, options.source, {options.threads, progressAloud("Answering")}, reports);
    std::vector<std::string> problems;
    std::string csv = csvLine(answered.headings);
    Json tickets = Json::array();
    for (const Ticket& one : answered.tickets) {
        if (!one.problem.empty())
            complain(
                "warning: " + problems.emplace_back(fmt::format("{}:{}: {}", table.string(), one.line, one.problem)));
        const std::vector<std::string> row = one.answeredRow();
        csv += csvLine(row);
        Json& ticket = tickets.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column)
            ticket[answered.headings[column]] = row[column];
    }
    if (!output.empty())
        writeAtomically(output,
            [&](std::ostream& stream) { stream << "\xEF\xBB\xBF" << csv; }); // Excel reads UTF-8 only after this mark.
    if (options.json)
        printJson({{"tickets", tickets}, {"problems", problems}});
    else if (output.empty())
        printText(csv);
    else
        say(fmt::format("Wrote {}: {} of {} answered.", output.string(), answered.tickets.size() - problems.size(),
            counted(answered.tickets.size(), "ticket")));
    return problems.empty() ? ExitStatus::Fine : ExitStatus::Finding;
}

} // namespace sightline
