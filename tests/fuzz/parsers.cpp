#include "tests/fuzz/parsers.h"

#include "core/data/import/heightmap/raster.h"
#include "core/data/import/mesh/gltf.h"
#include "core/data/import/mesh/obj.h"
#include "core/data/import/source.h"
#include "core/data/import/stats.h"
#include "core/data/import/wot/container.h"
#include "core/data/import/zip.h"
#include "core/data/replay/frames.h"
#include "core/data/rules/diff.h"
#include "core/data/rules/program.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/bytes.h"
#include "core/tools/explain/explain.h"
#include "core/tools/notes/note_file.h"
#include "core/tools/validate/validate.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/ranges.h>
#include <nettle/blowfish.h>
#include <zlib.h>

namespace sightline {
namespace {

constexpr std::string_view kBetweenParts = "<part/>";
constexpr std::array kBlitzParts{"meta.json", "battle_results.dat", "data.wotreplay"};

std::vector<std::string_view> partsOf(std::string_view bytes)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = bytes.find(kBetweenParts)) != std::string_view::npos;
        bytes.remove_prefix(end + kBetweenParts.size()))
        parts.push_back(bytes.substr(0, end));
    parts.push_back(bytes);
    return parts;
}

std::string asReplay(std::string_view bytes)
{
    std::string file(kReplaySignature);
    appendBytes(file, kReplayVersion);
    for (const std::string_view part : partsOf(bytes))
        file += frameOf(part.substr(0, part.size() / 8 * 8), Effort::Quick);
    return file;
}

std::string asTanksReplay(std::string_view bytes)
{
    const std::vector<std::string_view> parts = partsOf(bytes);
    uLongf size = compressBound(parts.back().size());
    std::vector<std::uint8_t> body(size + 8);
    compress2(body.data(), &size, reinterpret_cast<const Bytef*>(parts.back().data()), parts.back().size(), 0);
    body.resize((size + 7) / 8 * 8);
    for (std::size_t index = body.size() - 1; index >= 8; --index)
        body[index] ^= body[index - 8];
    blowfish_ctx context{};
    blowfish_set_key(&context, wot::kKey.size(), wot::kKey.data());
    blowfish_encrypt(&context, body.size(), body.data(), body.data());

    std::string file;
    appendBytes(file, std::array<std::uint32_t, 3>{0x11343212, 1, static_cast<std::uint32_t>(parts[0].size())});
    return file.append(parts[0]).append(8, '\0').append(body.begin(), body.end());
}

std::string asBlitzReplay(std::string_view bytes)
{
    const std::vector<std::string_view> parts = partsOf(bytes);
    std::string file(bytes.size() + 16384, '\0');
    std::size_t used = 0;
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_open_memory(zip, file.data(), file.size(), &used);
    for (std::size_t index = 0; index < std::min(parts.size(), kBlitzParts.size()); ++index) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), kBlitzParts[index]);
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), std::ssize(parts[index]));
        archive_write_header(zip, entry.get());
        archive_write_data(zip, parts[index].data(), parts[index].size());
    }
    archive_write_free(zip);
    return file.substr(0, used);
}

void playTheStart(Match match, Rules rules)
{
    match.end = std::min(match.end, 120);
    const Execution execution(
        MatchContext(std::make_shared<Match>(std::move(match)), std::make_shared<Rules>(std::move(rules))), {1});
    inspect(execution.context());
    if (const Teams& teams = execution.teamsAt(0);
        teams.count() > 1 && !teams.members[0].empty() && !teams.members[1].empty())
        explain(execution, {execution.match().end / 2, teams.members[0][0], teams.members[1][0]});
}

void readLevel(std::string_view bytes, const Path& file)
{
    if (bytes.starts_with('{') || bytes.starts_with("glTF"))
        readGltf(file, {.foliageWords = {"tree"}}, {[](const Path&) { refuse("no other file"); }});
    else if (bytes.starts_with("ncols"))
        checkAsciiGrid(file, 6);
    else
        World(mapFromLevel(readObj(file), {})).trace({{{0, -50, 2}, {1, 50, 2}}});
}

} // namespace

void feedParser(std::string_view parser, std::string_view bytes, const Path& folder)
try {
    static const Rules usual = loadRules("milsim");
    static const Match sample = readRecording(Path(SIGHTLINE_SOURCE) / "tests/samples/format-2/every-record.jsonl");
    const Path file = folder / (parser == "log" ? "input.jsonl" : parser == "table" ? "input.csv" : "input");
    std::ofstream(file, std::ios::binary) << (parser == "replay" ? asReplay(bytes)
            : parser == "tanks"                                  ? asTanksReplay(bytes)
            : parser == "blitz"                                  ? asBlitzReplay(bytes)
                                                                 : std::string(bytes));
    if (parser == "notes") {
        readNotes(file);
    } else if (parser == "level") {
        readLevel(bytes, file);
    } else if (parser == "formula") {
        Rules rules = withValue(loadRules("shooter"), "sense.eyes.terms.profile", "1");
        rules.studio.senses["eyes"].terms["fuzzed"] = {std::string(bytes)};
        compile(rules.studio);
        playTheStart(sample, rules);
    } else if (parser == "rules") {
        playTheStart(sample, parseRules(bytes, "input"));
    } else if (parser == "table" && bytes.size() % 4 == 0) {
        Match match = sample;
        applyStats(match, file);
    } else {
        playTheStart(readRecording(file), usual);
    }
} catch (const InputError&) {
    return;
}

std::string seedFrom(std::string_view parser, const Path& file)
{
    constexpr std::size_t kPacketBytes = 60'000;
    std::vector<std::string> parts{readFile(file, std::size_t{1} << 30)};
    if (parser == "tanks") {
        const wot::Container container = wot::openContainer(parts[0]);
        parts = {container.header, container.stream.substr(0, kPacketBytes)};
    } else if (parser == "blitz") {
        parts.assign(kBlitzParts.size(), {});
        for (ZipReader zip(file); const auto name = zip.next();) {
            if (const auto* known = std::ranges::find(kBlitzParts, *name); known != kBlitzParts.end())
                parts[known - kBlitzParts.begin()] = zip.readMember().substr(0, kPacketBytes);
        }
    } else if (parser == "replay") {
        parts.clear();
        std::ifstream stream = openFile(file);
        for (FrameReader frames(stream); frames.next() == FrameReader::Status::Whole;)
            parts.emplace_back(frames.words().asChars().begin(), frames.words().asChars().size());
    }
    return fmt::to_string(fmt::join(parts, kBetweenParts));
}

} // namespace sightline
