#include "core/foundation/error.h"
#include "core/foundation/math/angles.h"
#include "sdk/c/sightline_recorder.h"
#include "tests/bench/measure.h"

#include <simdjson.h>

namespace sightline {
namespace {

constexpr int kRecordedUnits = 30;

/// Writes a log of at least a gigabyte, and gives the seconds that a tick's recording took, flushing aside.
double recordGigabyte(const char* name)
{
    std::vector<char> buffer(std::size_t{256} << 10);
    std::FILE* file = std::fopen(name, "wb");
    if (file == nullptr)
        refuse("cannot write {}", name);
    sightline_recorder recorder;
    sightline_start_file(&recorder, buffer.data(), buffer.size(), file);
    std::array<std::string, kRecordedUnits> ids;
    for (int unit = 0; unit < kRecordedUnits; ++unit) {
        ids[unit] = fmt::format("tank-{}", unit);
        sightline_begin(&recorder, "unit");
        sightline_text(&recorder, "id", ids[unit].c_str());
        sightline_text(&recorder, "team", unit % 2 == 0 ? "blue" : "red");
        sightline_commit(&recorder);
    }
    double seconds = 0;
    int tick = 0;
    for (; std::ftell(file) < 1'000'000'000; ++tick) {
        std::array<std::array<double, 7>, kRecordedUnits> poses{};
        for (int unit = 0; unit < kRecordedUnits; ++unit) {
            const double yaw = 0.05 * tick + 12 * unit;
            const Vec3 place = directionOf(yaw, 3) * (100 + 10 * unit);
            poses[unit] = {place.x, place.y, place.z, 0.011234, 0.020123, sinCos(yaw / 2).sin, sinCos(yaw / 2).cos};
        }
        seconds += secondsFor([&] {
            for (int unit = 0; unit < kRecordedUnits; ++unit)
                sightline_pose(&recorder, tick / 30.0, ids[unit].c_str(), poses[unit].data(), &poses[unit][3],
                    poses[unit][0] / 4, 1.25);
        });
        if (tick % 15 == 0)
            sightline_flush(&recorder);
    }
    if (sightline_finish(&recorder, tick / 30.0) == 0 || std::fclose(file) != 0 || recorder.lost > 0)
        refuse("{} was not written whole", name);
    return seconds / tick;
}

} // namespace

void benchRecording()
{
    fmt::print("Recording {} units: {:.3f} % of a tick at 30 Hz\n\n", kRecordedUnits,
        recordGigabyte("large.jsonl") * 30 * 100);
    const double parsing = fastestOf(3, [] {
        simdjson::dom::parser parser;
        simdjson::dom::document_stream records = parser.load_many("large.jsonl");
        for (const simdjson::dom::element record : records) {
            if (!record.is_object())
                refuse("the log holds something that is not a record");
        }
    });
    const Cost importing = costOf("sightline import large.jsonl -o large.slr");
    fmt::print("Importing 1 GB: {:.0f} % of the speed of simdjson alone ({:.1f} s), in {:.0f} MB\n\n",
        parsing / importing.seconds * 100, parsing, importing.megabytes);
    std::filesystem::remove("large.jsonl");
}

} // namespace sightline
