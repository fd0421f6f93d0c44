#include "core/foundation/error.h"
#include "tests/bench/measure.h"

#include <fstream>

namespace sightline {

Cost costOf(const std::string& command)
{
    const std::string timed = "/usr/bin/time -f %M -o peak.txt " + command + " >/dev/null";
    Cost cost;
    cost.seconds = fastestOf(3, [&] {
        if (std::system(timed.c_str()) != 0)
            refuse("this failed: {}", command);
    });
    std::ifstream("peak.txt") >> cost.megabytes;
    cost.megabytes /= 1024;
    return cost;
}

} // namespace sightline

int main(int count, char** arguments)
try {
    using namespace sightline;
    if (count != 3)
        refuse("run this through scripts/bench");
    const std::string_view part = arguments[1];
    const Path data = arguments[2];
    if (part == "engine")
        benchEngine(data);
    else if (part == "senses")
        benchSenses();
    else if (part == "importing")
        benchImporting();
    else if (part == "causes")
        benchCauses();
    else if (part == "scale")
        benchScale();
    else if (part == "growth")
        benchGrowth();
    else if (part == "following")
        benchFollowing();
    else if (part == "viewshed")
        benchViewshed(data);
    else if (part == "surveying")
        benchSurveying();
    else if (part == "waiting")
        benchWaiting();
    else if (part == "recording")
        benchRecording();
    else if (part == "generating")
        benchGenerating();
    else
        refuse("no part is named \"{}\"", part);
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
