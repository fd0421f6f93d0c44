#include "core/foundation/bytes.h"
#include "core/foundation/files.h"
#include "tests/bench/measure.h"

#include <fmt/format.h>
#include <fstream>

namespace sightline {
namespace {

void writeTable(std::ostream& file, int times)
{
    file << "tick,steamid,team_num,is_alive,X,Y,Z,yaw\n";
    for (int tick = 0; tick < 10'000 * times; ++tick) {
        for (int player = 1; player <= 10; ++player)
            file << fmt::format(
                "{},{},{},True,{}.5,{},0,{}\n", tick, player, 2 + player % 2, tick % 977, 90 * player, tick % 360);
    }
}

void writeSortie(std::ostream& file, int times)
{
    file << "FileType=text/acmi/tacview\nFileVersion=2.2\n";
    for (int frame = 0; frame < 10'000 * times; ++frame) {
        file << fmt::format("#{:.1f}\n", frame / 5.0);
        for (int aircraft = 1; aircraft <= 10; ++aircraft)
            file << fmt::format("{:x},T=||900|{}|{}\n", aircraft, 9 * frame, 900 * aircraft);
        file << fmt::format("{:x},T=||900|{}|900,Type=Projectile+Shell\n-{:x}\n", 100 + frame, 9 * frame, 99 + frame);
    }
}

/// One merged mesh.
void writeWood(std::ostream& file, int times)
{
    file << "o Trees\n";
    for (int tree = 0; tree < 5000 * times; ++tree) {
        const auto [east, south] = std::pair(tree % 200 * 9, tree / 200 * 9);
        for (int leaf = 0; leaf < 8; ++leaf)
            file << fmt::format("v {0} {2} {1}\nv {3} {2} {1}\nv {0} {4} {5}\nf -3 -2 -1\n", east, south, leaf,
                east + 2, leaf + 1, south + 2);
    }
}

void writeGround(std::ostream& file, int times)
{
    const int side = times == 1 ? 1025 : 3241;
    for (int row = 0; row < side; ++row) {
        std::string bytes;
        for (int column = 0; column < side; ++column)
            appendBytes(bytes, static_cast<std::uint16_t>(7 * row + 3 * column + row * column % 5));
        file << bytes;
    }
}

} // namespace

void benchImporting()
{
    struct Kind {
        const char* name;
        const char* file;
        const char* before;
        void (*write)(std::ostream&, int);
    };
    std::ofstream("unit.jsonl") << R"({"type":"unit","id":"a","team":"x"})" << '\n';
    fmt::print("| file | usual size | import | ten times the size: time | peak memory |\n|---|---|---|---|---|\n");
    for (const Kind& kind : {Kind{"a demo parser's table", "demo.csv", "--tick-rate 64 --axes source", writeTable},
             {"a Tacview sortie", "sortie.acmi", "", writeSortie},
             {"a wood as one mesh", "wood.obj", "unit.jsonl --foliage tree --map", writeWood},
             {"a raw heightmap", "ground.r16", "unit.jsonl --cell 1 --heights 0,500 --map", writeGround}}) {
        const auto costAt = [&](int times) {
            {
                std::ofstream file(kind.file, std::ios::binary);
                kind.write(file, times);
            }
            return costOf(fmt::format("sightline import -o imported.slr {} {} 2>/dev/null", kind.before, kind.file));
        };
        const Cost usual = costAt(1);
        const auto megabytes = static_cast<double>(std::filesystem::file_size(kind.file)) / 1e6;
        const Cost large = costAt(10);
        fmt::print("| {} | {:.1f} MB | {:.2f} s, {:.0f} MB | {:.1f}× | {:.1f}× |\n", kind.name, megabytes,
            usual.seconds, usual.megabytes, large.seconds / usual.seconds, large.megabytes / usual.megabytes);
    }
}

} // namespace sightline
