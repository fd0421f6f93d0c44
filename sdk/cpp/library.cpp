#include "core/data/import/map_files.h"
#include "core/data/import/source.h"
#include "core/data/replay/journal.h"
#include "core/data/replay/record_reader.h"
#include "core/data/replay/spool.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/limits.h"
#include "core/foundation/output_file.h"
#include "core/tools/audit/audit_json.h"
#include "core/tools/corpus/runner.h"
#include "core/tools/evidence/ticket_answer.h"
#include "core/tools/json/match_json.h"
#include "core/tools/validate/validate.h"
#include "include/sightline/sightline.h"

namespace sightline {
namespace {

decltype(auto) guarded(const auto& work)
{
    try {
        return work();
    } catch (const InputError& error) {
        throw Error(error.what());
    }
}

} // namespace

struct ReplayWriter::Inside {
    explicit Inside(const Path& file)
        : path(file)
        , records(namedMapReader(file.parent_path(), {}, std::make_shared<GeometryFiles>(Path(), true)),
              [this](Match& part) { spool.take(part); })
    {
    }

    Path path;
    std::optional<Journal> journal;
    Spool spool;
    RecordReader records;
    simdjson::dom::parser parser;
    bool begun = false;
    std::optional<std::string> packed; ///< The whole file, once finish() has been tried.
};

ReplayWriter::ReplayWriter(const std::filesystem::path& path)
    : m_inside(std::make_unique<Inside>(path))
{
    if (m_inside->parser.allocate(0, limits::kNesting) != simdjson::SUCCESS)
        throw std::bad_alloc();
    guarded([&] {
        checkWritable(path);
        m_inside->journal.emplace(path);
    });
}

ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::record(std::string_view json)
{
    guarded([&, &inside = *m_inside] {
        if (inside.packed)
            refuse("the replay is finished");
        simdjson::dom::object object;
        if (const auto error = inside.parser.parse(json.data(), json.size()).get(object); error != simdjson::SUCCESS)
            refuse("{}", whyNotJson(trimmed(json), error));
        const std::string type = inside.records.typeOf(object);
        if (type == "match") {
            if (inside.begun)
                refuse("the \"match\" record must come first");
            RecordReader trial({}, {});
            for (RecordReader* reader : {&trial, &inside.records}) {
                reader->declareClock(object);
                reader->declareMatch(object);
            }
        } else if (type == "unit") {
            inside.records.declareUnit(object);
        } else {
            inside.records.read(object);
        }
        inside.journal->add(type, simdjson::minify(object));
        inside.begun = true;
    });
}

void ReplayWriter::pose(double seconds, std::string_view id, const std::array<double, 3>& position,
    const std::array<double, 4>& rotation, std::optional<double> turret, std::optional<double> gun)
{
    const auto angle = [](const std::optional<double>& degrees) { return degrees ? fmt::to_string(*degrees) : "null"; };
    record(fmt::format(R"({{"type":"pose","t":{},"id":{},"pos":[{}],"rot":[{}],"turret":{},"gun":{}}})", seconds,
        textOf(id), fmt::join(position, ","), fmt::join(rotation, ","), angle(turret), angle(gun)));
}

void ReplayWriter::finish()
{
    guarded([&inside = *m_inside] {
        if (!inside.packed) {
            Match& match = inside.records.intake().match();
            const MatchInfo& info = match.info;
            // The server's own records may name a rule file anywhere.
            embedRules(match,
                info.rulesToml.empty() && !info.rules.empty() ? loadRules(info.rules, inside.path.parent_path())
                                                              : rulesOf({}, info));
            std::ostringstream bytes;
            inside.spool.write(bytes, inside.records.finish());
            inside.packed = std::move(bytes).str();
        }
        writeText(inside.path, *inside.packed);
        inside.journal->discard();
    });
}

struct Replay::Inside {
    Source source;
    Execution execution;

    Tick tickOf(double seconds) const { return execution.match().parseTime(fmt::format("{:f}", seconds)); }
};

Replay::Replay(const std::filesystem::path& file, const std::vector<std::filesystem::path>& maps,
    const std::string& rules, const std::vector<std::string>& settings)
    : m_inside(guarded([&] {
        Source source{file, {}, {}, {}, {}, rules, settings};
        for (const Path& map : maps) {
            if (std::error_code ignored; std::filesystem::is_directory(map, ignored))
                source.mapsFolder = map;
            else
                source.maps.push_back(map);
        }
        return std::make_shared<const Inside>(Inside{source, Execution(inspected(load(source)))});
    }))
{
}

double Replay::duration() const
{
    return m_inside->execution.match().clock().seconds(m_inside->execution.match().end);
}

std::string Replay::digest() const
{
    return m_inside->execution.timeline().digest(m_inside->execution.context());
}

std::string Replay::info() const
{
    return textOf(infoJson(m_inside->execution.match(), m_inside->execution.rules()));
}

std::string Replay::events() const
{
    return textOf(listJson(m_inside->execution.timeline().events(), m_inside->execution.context()));
}

std::string Replay::state(double seconds) const
{
    return guarded([&] { return textOf(stateJson(m_inside->execution, m_inside->tickOf(seconds))); });
}

std::string Replay::explain(double seconds, std::string_view observer, std::string_view target) const
{
    return guarded([&, &execution = m_inside->execution] {
        const Question question{
            m_inside->tickOf(seconds), execution.match().findUnit(observer), execution.match().findUnit(target)};
        return textOf(toJson(sightline::explain(execution, question), execution.context()));
    });
}

std::string Replay::audit() const
{
    return guarded([&execution = m_inside->execution] {
        return textOf(auditJson(sightline::audit(execution), execution.context()));
    });
}

std::string Replay::compare(const std::string& rules, const std::vector<std::string>& settings,
    const std::vector<std::filesystem::path>& maps) const
{
    return guarded([&] {
        const Study study{m_inside->source, {rules, settings, maps}, {}, {}, std::numeric_limits<std::size_t>::max()};
        if (!study.against.given())
            refuse("give rules, settings or maps to compare with");
        return textOf(StudyRunner(study, {}).run({study.source.file}, {}));
    });
}

std::string Replay::ticket(
    std::string_view player, std::string_view time, std::string_view question, std::string_view other) const
{
    return guarded([&] {
        const TicketAnswer answer = answerComplaint({parseName<TicketQuestion>(question, "the question"),
                                                        std::string(player), std::string(time), std::string(other)},
            m_inside->execution);
        return textOf(Json{{"state", answer.state}, {"spotted at", answer.spottedAt}, {"spotted by", answer.spottedBy},
            {"answer", answer.text}, {"reply", answer.reply}});
    });
}

} // namespace sightline
