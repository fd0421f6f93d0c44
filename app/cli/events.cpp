#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

ExitStatus runEvents(const CommonOptions& options)
{
    const Execution execution = execute(options, Purpose::Events);
    const MatchContext& context = execution.context();
    const Match& match = execution.match();
    const std::vector<Event>& events = execution.timeline().events();
    const std::string digest = execution.timeline().digest(context);
    if (options.json) {
        printJson({{"digest", digest}, {"complete", match.info.complete}, {"assumed", match.restsOnTypicalFigures()},
            {"doubts", toJson(context.doubts().all(), match)}, {"events", listJson(events, context)},
            {"claims", listJson(match.claims, context)}});
        return ExitStatus::Fine;
    }

    Rows rows;
    auto claim = match.claims.begin();
    const auto addClaimsBefore = [&](Tick tick) {
        for (; claim != match.claims.end() && claim->tick < tick; ++claim) {
            if (!match.isRoutine(*claim))
                rows.push_back({match.clock().format(claim->tick), "server", claimWords(*claim, context)});
        }
    };
    for (const Event& event : events) {
        addClaimsBefore(event.tick);
        rows.push_back({match.clock().format(event.tick), std::string(nameOf(event.kind)), eventWords(event, context)});
    }
    addClaimsBefore(kNever);
    sayTable(rows);
    say(fmt::format("{} from {} under {}{}; digest {}", counted(events.size(), "event"),
        counted(execution.timeline().checkCount(), "check"), execution.rules().name,
        match.restsOnTypicalFigures() ? ", assuming typical figures" : "", digest));
    return ExitStatus::Fine;
}

} // namespace

Command eventsCommand(CLI::App& parent)
{
    return recordingCommand(parent, "events", "Re-execute a match and list what happened", runEvents).first;
}

} // namespace sightline
