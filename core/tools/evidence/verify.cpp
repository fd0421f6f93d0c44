#include "core/tools/evidence/verify.h"

#include "core/tools/explain/explain.h"
#include "core/tools/pages/markup.h"
#include "core/tools/validate/validate.h"

namespace sightline {
namespace {

void verifyFile(const Source& source, int threads, std::vector<Verification>& verifications)
{
    using enum Verification::Result;
    const Loaded loaded = load(source);
    const Match* match = loaded.match.get();
    for (const Doubt& doubt : match->doubts) {
        const bool lost = std::ranges::count(doubt.touches, Doubted::Expectations, &Touch::value) > 0;
        if (lost)
            verifications.push_back({source.file, "has all its expectations", Unknown, doubt.message()});
    }
    if (match->expectations.empty())
        return;
    const Execution execution(inspected(loaded), {threads});
    for (const Expectation& expected : match->expectations) {
        const MatchContext& context = execution.context();
        const std::string name = fmt::format("{} {} {} at {}{}", context.label(expected.observer),
            expected.spotted ? "spots" : "does not spot", context.label(expected.target),
            context.clock().format(expected.tick), expected.note.empty() ? "" : fmt::format(" ({})", expected.note));
        const Explanation explanation = explain(execution, {expected.tick, expected.observer, expected.target});
        verifications.push_back({source.file, name,
            !explanation.spotted                          ? Unknown
                : explanation.spotted == expected.spotted ? Passed
                                                          : Failed,
            explanation.summary});
    }
}

} // namespace

std::vector<Verification> verifyFolder(const Path& folder, const Source& overrides, int threads)
{
    rulesOf(overrides); // A mistake in the rules is one error, not one for each file.
    std::vector<Verification> verifications;
    std::error_code ignored;
    for (const Path& file :
        std::filesystem::is_regular_file(folder, ignored) ? std::vector{folder} : recordingsIn(folder)) {
        Source source = overrides;
        source.file = file;
        try {
            verifyFile(source, threads, verifications);
        } catch (const InputError& error) {
            verifications.push_back({file, "opens", Verification::Result::Unreadable, error.what()});
        }
    }
    if (verifications.empty())
        refuse("{}: holds no expectation to verify; make one with `sightline pin`", folder.string());
    return verifications;
}

std::string junitOf(const std::vector<Verification>& verifications)
{
    using enum Verification::Result;
    const auto count
        = [&](Verification::Result result) { return std::ranges::count(verifications, result, &Verification::result); };
    const std::string totals = fmt::format(R"(name="sightline" tests="{}" failures="{}" errors="{}")",
        verifications.size(), count(Failed), count(Unreadable) + count(Unknown));
    std::string xml
        = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n<testsuite {0}>\n", totals);
    for (const auto& [file, name, result, message] : verifications) {
        xml += fmt::format(R"(  <testcase classname="{}" name="{}">)", markupText(file.string()), markupText(name));
        if (result != Passed)
            xml += fmt::format(R"(<{} message="{}"/>)", result == Failed ? "failure" : "error", markupText(message));
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n</testsuites>\n";
}

} // namespace sightline
