#include "app/clip/command/clip_command.h"

#include "app/clip/command/incidents.h"
#include "app/clip/export.h"
#include "app/options/output.h"
#include "core/foundation/output_file.h"
#include "core/tools/corpus/runner.h"
#include "core/tools/corpus/tables.h"
#include "core/tools/edits/match_edit.h"
#include "core/tools/evidence/media.h"
#include "core/tools/notes/note_file.h"
#include "core/tools/pages/markup.h"
#include "core/tools/validate/validate.h"

#include <QElapsedTimer>

namespace sightline {
namespace {

class ClipMaker {
public:
    ClipMaker(const ClipOptions& options, const std::function<void()>& stopping)
        : m_options(options)
        , m_style(options.style())
        , m_run{options.common.threads, [stopping](double) { stopping(); }}
    {
    }

    void makeOne()
    {
        open(m_options.common.source.file);
        const ClipOptions flags
            = m_options.privacy == Privacy::Named ? m_options : withAnonymousNames(m_options, m_match);
        anonymise();
        ClipPlan plan = m_match;
        applyFlags(plan, flags);
        const Json clip = make(std::move(plan), m_options.output);
        if (m_options.common.json)
            printJson(clip);
    }

    void makeFolder()
    {
        std::error_code error;
        if (std::filesystem::create_directories(m_options.output, error); error)
            refuse("{}: cannot make this folder: {}", m_options.output.string(), lowerAscii(error.message()));
        for (const Path& earlier : filesIn(m_options.output, ".mp4 .webm .gif .png")) {
            if (m_options.privacy != Privacy::Named && !isMarkedAnonymous(earlier))
                refuse("{}: may show names, and would travel with the anonymised clips; choose an empty folder",
                    earlier.string());
        }
        const Json clips = m_options.allDisputes ? makeDisputes() : makeDifferences();
        Json page{{"title", m_options.allDisputes ? "Disputes" : "The largest differences"},
            {"count", m_omission + (clips.empty() ? "There are none." : counted(clips.size(), "clip") + ".")},
            {"clips", clips}};
        for (Json& clip : page["clips"])
            clip.update(linkedClip(Path(clip["output"].get<std::string>()).filename()));
        const Path index = m_options.output / "index.html";
        writeText(index, pageOf("clips", page));
        if (m_options.common.json)
            printJson({{"output", m_options.output.string()}, {"index", index.string()}, {"clips", clips}});
        else
            say(m_omission + fmt::format("Wrote {}, with {}.", index.string(), counted(clips.size(), "clip")));
    }

private:
    void open(const Path& file)
    {
        Source source = m_options.common.source;
        source.file = file;
        const auto a = std::make_shared<const Execution>(
            withRoomFor(inspected(load(source, m_run.progress)), m_options.against.placedUnits()), m_run);
        complainOf(a->context().doubts().all());
        const auto b = m_options.against.given()
            ? std::make_shared<const Execution>(sideB(m_options.against, a->context(), source), m_run)
            : nullptr;
        for (const std::string& warning : b ? warningsOf(a->context(), b->context()) : std::vector<std::string>{})
            complain("warning: " + warning);
        m_match = planOf(a, b, file, m_options.withoutNotes ? Notes{} : readNotes(notesPathOf(file)));
        m_studio.reset();
        m_source = source;
    }

    void anonymise()
    {
        if (m_options.privacy != Privacy::Named)
            complainKey(anonymityKey(m_match.a->match()));
        m_match.anonymise(m_options.privacy, m_run);
    }

    Json makeDisputes()
    {
        open(m_options.common.source.file);
        anonymise();
        Json clips = Json::array();
        for (const Incident& incident : disputesOf(*m_match.a, m_run))
            clips.push_back(makeNumbered(incident, "dispute", clips.size()));
        return clips;
    }

    Json makeDifferences()
    {
        const Study study{
            m_options.common.source, m_options.against, {}, {}, m_options.topDifferences, m_options.privacy};
        const Json report = StudyRunner(study, {}).run(matchesAmong({study.source.file}), m_run);
        m_omission = omissionWords(report);
        for (const Json& file : report["files"]) {
            if (file["status"] == "failed")
                complain("warning: " + file["message"].get<std::string>());
        }
        std::vector<Json> largest = report["differences"];
        std::ranges::stable_sort(largest, std::greater{}, [](const Json& one) { return one["seconds"].get<double>(); });
        Json clips = Json::array();
        Json opened;
        for (const Json& difference : largest) {
            if (std::exchange(opened, difference["path"]) != difference["path"]) {
                open(opened.get<std::string>());
                anonymise();
            }
            clips.push_back(makeNumbered(incidentOf(difference, m_match), "difference", clips.size()));
        }
        return clips;
    }

    Json makeNumbered(const Incident& incident, const char* kind, std::size_t before)
    {
        ClipPlan plan = m_match;
        plan.centerOn(incident);
        plan.direct(m_options.takes());
        return make(
            std::move(plan), m_options.output / fmt::format("{}-{:03}.{}", kind, before + 1, nameOf(m_style.format)));
    }

    Json make(ClipPlan given, const Path& output)
    {
        constexpr int kMillisecondsBetween = 5000;
        checkOutput(output, fmt::format(".{}", nameOf(m_style.format)), m_options.common.source);
        if (!m_studio)
            m_studio.emplace(std::make_shared<const Scenery>(given.a->context(),
                modelsFor(given.a->match(), m_source, [](const std::string& why) { complain("warning: " + why); })));
        Film film(std::move(given), m_style, *m_studio);
        QElapsedTimer quiet;
        quiet.start();
        const ClipResult result = exportClip(film, output, [&](double done) {
            m_run.progress(done);
            if (quiet.hasExpired(kMillisecondsBetween) && quiet.restart() > 0)
                complain(fmt::format("{}: {:.0f} %", output.string(), 100 * done));
        });

        const ClipPlan& plan = film.plan();
        const Clock& clock = plan.a->match().clock();
        const Tick key = plan.deciding.value_or(plan.from);
        const std::string summary
            = plan.remark.empty() ? ViewModel(plan.a, key, plan.selection).headline().sentence : plan.remark;
        const double seconds = m_style.format == ClipFormat::Png ? 0 : result.frames / m_style.framesPerSecond;
        if (!m_options.common.json)
            say(fmt::format("Wrote {}: {}, {} kB{}. {}", output.string(),
                seconds > 0
                    ? fmt::format("{} to {} in {:.1f} s", clock.format(plan.from), clock.format(plan.to), seconds)
                    : clock.format(key),
                (result.bytes + 999) / 1000, result.squeezed ? ", squeezed to fit" : "", plan.deciding ? summary : ""));
        return {{"output", output.string()}, {"bytes", result.bytes}, {"frames", result.frames}, {"duration", seconds},
            {"width", m_style.width}, {"height", m_style.height}, {"fps", m_style.framesPerSecond},
            {"squeezed", result.squeezed}, {"match", plan.title}, {"from", clock.seconds(plan.from)},
            {"to", clock.seconds(plan.to)}, {"decidedAt", plan.deciding ? Json(clock.seconds(key)) : Json()},
            {"at", clock.format(key)}, {"observer", idOf(plan.selection.observer, plan.a->match())},
            {"target", idOf(plan.selection.target, plan.a->match())}, {"summary", summary}};
    }

    const ClipOptions& m_options;
    ClipStyle m_style;
    RunOptions m_run;
    Source m_source;
    ClipPlan m_match;
    std::string m_omission;
    std::optional<Studio> m_studio;
};

} // namespace

void makeClips(const ClipOptions& options, const std::function<void()>& stopping)
{
    ClipMaker maker(options, stopping);
    options.makesFolder() ? maker.makeFolder() : maker.makeOne();
}

} // namespace sightline
