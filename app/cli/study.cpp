#include "app/cli/study.h"

#include "app/cli/cluster.h"
#include "app/options/output.h"
#include "core/tools/corpus/page.h"
#include "core/tools/corpus/report_paths.h"
#include "core/tools/corpus/runner.h"
#include "core/tools/corpus/tables.h"
#include "core/tools/evidence/media.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace sightline {
namespace {

std::atomic<bool> stopWanted = false;

/// A line now and then, so that it reads as well in a log as in a terminal.
Progress progressOver(std::size_t files)
{
    const auto now = [] {
        return std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now().time_since_epoch())
            .count();
    };
    constexpr int kSecondsBetween = 2;
    return [files, now, start = now(), last = std::make_shared<std::atomic<std::int64_t>>(now()),
               aloud = progressAloud("Comparing")](double done) {
        aloud(done);
        if (stopWanted)
            throw Cancelled();
        std::int64_t before = *last;
        if (files > 1 && done > 0 && now() >= before + kSecondsBetween && last->compare_exchange_strong(before, now()))
            complain(fmt::format("{:.0f} of {} matches, about {:.0f} s to go", done * static_cast<double>(files), files,
                static_cast<double>(now() - start) * (1 - done) / done));
    };
}

} // namespace

void addStudyOptions(CLI::App& app, StudyOptions& options)
{
    app.add_option("FILE", options.inputs, "Recordings, or folders of them")->required()->type_name("");
    app.add_option("-o,--output", options.outputs, "A report to write; repeatable")
        ->type_name("X.html|X.csv|X.json")
        ->allow_extra_args(false);
    auto* work
        = app.add_option("--work", options.work, "Keep each match's result here (in the cache, until the run ends)")
              ->type_name("FOLDER");
    auto* cluster = app.add_option("--cluster", options.cluster, "Hand the matches to this Dask scheduler")
                        ->type_name("tls://HOST:PORT")
                        ->needs(work);
    app.add_option("--cluster-key", options.clusterKey, "The key and certificate that the cluster shares")
        ->type_name("PEM")
        ->needs(cluster);
    addPrivacyOptions(app, options.privacy, false);
    app.add_option("--only", options.only)->needs(work)->group("");
    addCommonOptions(app, options);
}

std::optional<Json> runStudy(const Study& study, const StudyOptions& options)
{
    const StudyRunner runner(study, options.work);
    if (!options.only.empty()) {
        runner.work(options.only, {1});
        return std::nullopt;
    }
    const std::vector<Path> files = matchesAmong(options.inputs);
    embeddedClips(options.clips, options.privacy); // A bad one is refused before the long run.
    for (const Path& output : options.outputs)
        checkStudyOutput(output, options.source);
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { stopWanted = true; });
    try {
        const Failures crashes
            = options.cluster.empty() ? Failures{} : workOnCluster(runner, files, options, stopWanted);
        Json report = runner.run(files, {options.threads, progressOver(files.size())}, crashes);
        if (study.privacy == Privacy::Named)
            return report;
        Json anonymous = withoutPaths(report, study);
        Rows key;
        for (const Json& file : report["files"])
            key.push_back(
                {anonymous["files"][key.size()]["path"], file["status"] == "failed" ? file["message"] : file["path"]});
        complainKey(key);
        complain("In each match, players and teams are numbered in the order that `sightline info` lists them.");
        return anonymous;
    } catch (const Cancelled&) {
        refuse("stopped. The matches that are done are kept in {}; the same command goes on from there",
            runner.folder().string());
    }
}

void deliverStudy(const Json& report, const Study& study, const StudyOptions& options)
{
    for (const Path& output : options.outputs)
        saveStudy(report, study, output, options.clips);
    if (options.json && !omissionWords(report).empty())
        complain("warning: " + omissionWords(report));
    if (options.json)
        printJson(report);
    else if (study.isSweep())
        say(fidelityWords(report));
    else
        sayTable({{report["headline"].get<std::string>()}, {fidelityWords(report)}});
}

void sayStudyFiles(const Json& report)
{
    constexpr std::size_t kMostListed = 20;
    say();
    say(filesWords(report));
    Rows rows;
    for (const Json& file : report["files"]) {
        if (file["status"] != "done" && rows.size() < kMostListed)
            rows.push_back({file["status"],
                file["status"] == "failed"
                    ? file["message"].get<std::string>()
                    : fmt::format("{}: {}", file["path"].get<std::string>(), file["message"].get<std::string>())});
    }
    sayTable(rows, "  ");
    say(limitWords(report));
}

} // namespace sightline
