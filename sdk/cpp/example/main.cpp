// Writes a replay in which a tank drives up to a watcher, then opens it and prints what happened.
#include <cstdio>
#include <sightline/sightline.h>

int main(int count, char** arguments)
try {
    if (count != 2) {
        std::fputs("usage: example MATCH.slr\n", stderr);
        return 2;
    }
    sightline::ReplayWriter writer(arguments[1]);
    writer.record(R"({"type":"match","tickRate":30})");
    writer.record(R"({"type":"terrain","origin":[-500,-500],"cell":1000,"heights":[[0,0],[0,0]]})");
    writer.record(R"({"type":"unit","id":"watcher","team":"blue","viewRange":400,"camo":0.1})");
    writer.record(R"({"type":"unit","id":"driver","team":"red","viewRange":300,"camo":0.1})");
    for (int tick = 0; tick <= 900; ++tick) {
        const double time = tick / 30.0;
        writer.pose(time, "watcher", {0, 0, 0}, {0, 0, 0, 1});
        writer.pose(time, "driver", {0, 10 * time - 480, 0}, {0, 0, 0, 1});
    }
    writer.finish();

    const sightline::Replay replay(arguments[1]);
    std::puts(replay.explain(30, "watcher", "driver").c_str());
} catch (const sightline::Error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
