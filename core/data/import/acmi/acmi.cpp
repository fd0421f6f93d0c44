#include "core/data/import/acmi/acmi.h"

#include "core/data/import/acmi/placement.h"
#include "core/data/import/zip.h"
#include "core/foundation/limits.h"
#include "core/foundation/line_source.h"

#include <charconv>
#include <map>

namespace sightline::acmi {
namespace {

/// Frames are timed to hundredths of a second.
constexpr double kTickRate = 100;

/// Takes the text up to the next comma that no backslash escapes.
std::string takeField(std::string_view& line)
{
    std::string field;
    std::size_t index = 0;
    for (; index < line.size() && line[index] != ','; ++index) {
        index += line[index] == '\\' && line.substr(index + 1).starts_with(',') ? 1 : 0;
        field += line[index];
    }
    line.remove_prefix(std::min(line.size(), index + 1));
    return field;
}

std::uint64_t objectNumber(std::string_view text)
{
    text = trimmed(text);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
    if (error != std::errc{} || end != text.data() + text.size())
        refuse("the line starts with neither a time nor an object's hexadecimal id");
    return number;
}

/// Nothing for shells, flares, bullseyes and the like. Tacview's own examples leave aircraft without a type.
std::optional<UnitClass> classOf(const std::string& type)
{
    const std::vector<std::string> tags = split(lowerAscii(type), "+");
    const auto has = [&](std::initializer_list<std::string_view> wanted) {
        return std::ranges::find_first_of(tags, wanted) != tags.end();
    };
    if (has({"weapon", "projectile", "misc", "navaid", "sensor", "parachutist", "aerodrome", "building"}))
        return std::nullopt;
    if (tags.empty() || has({"air", "fixedwing", "rotorcraft"}))
        return UnitClass::Aircraft;
    if (has({"sea", "watercraft"}))
        return UnitClass::Ship;
    if (has({"infantry", "human"}))
        return UnitClass::Infantry;
    return has({"ground", "vehicle", "tank"}) ? std::optional(has({"tank"}) ? UnitClass::Mbt : UnitClass::Afv)
                                              : std::nullopt;
}

class FlightReader {
public:
    explicit FlightReader(const Overflow& overflow)
        : m_intake(overflow)
    {
        m_intake.match().info.clock.tickRate = kTickRate;
        m_intake.match().info.allPoses = false; // A client records only what is in its range.
    }

    void read(std::string_view line)
    {
        if (line.empty() || line.starts_with("//") || line.starts_with("FileType="))
            return;
        if (line.starts_with("FileVersion=")) {
            if (!line.starts_with("FileVersion=2"))
                refuse("only version 2 of Tacview's format can be read; save it anew in Tacview");
        } else if (line.starts_with('#')) {
            readFrame(line.substr(1));
        } else if (line.starts_with('-')) {
            remove(objectNumber(line.substr(1)));
        } else {
            const std::uint64_t number = objectNumber(takeField(line));
            if (number == 0)
                readGlobals(line);
            else
                readObject(number, line);
        }
    }

    Match finish() { return m_intake.finish(m_end); }

private:
    struct Object {
        Transform transform;
        std::map<std::string, std::string> words; ///< The properties that describe a unit.
        std::optional<UnitClass> unitClass = UnitClass::Aircraft;
        UnitIndex unit = kNoUnit;
        std::optional<Pose> pose;
    };

    static std::pair<std::string, std::string> takeProperty(std::string_view& line)
    {
        const std::string field = takeField(line);
        const std::size_t equals = std::min(field.find('='), field.size());
        return {field.substr(0, equals), field.substr(std::min(equals + 1, field.size()))};
    }

    static std::string checkedText(const std::string& text)
    {
        if (!isText(text))
            refuse("the line is not UTF-8 text");
        return text;
    }

    void readFrame(std::string_view text)
    {
        constexpr double kLatestStart = 3600;
        const auto seconds = parseNumber(text);
        if (seconds && !m_start) {
            m_start = *seconds > kLatestStart ? std::floor(*seconds) : 0;
            if (*m_start > 0)
                m_intake.match().doubts.push_back(storedDoubt("input",
                    fmt::format("times count from the first frame, {} s after the file's reference time", *m_start)));
        }
        if (!seconds || *seconds < *m_start || *seconds - *m_start > limits::kSeconds)
            refuse("a frame's time must be seconds, within 24 hours after the first");
        m_now = m_intake.match().clock().ticks(*seconds - *m_start);
        m_end = std::max(m_end, m_now);
    }

    void readGlobals(std::string_view line)
    {
        MatchInfo& info = m_intake.match().info;
        while (!line.empty()) {
            const auto [name, value] = takeProperty(line);
            if (name == "Title")
                info.name = checkedText(value);
            else if (name == "ReferenceTime")
                info.startedAt = checkedText(value);
            else if (name == "ReferenceLongitude" || name == "ReferenceLatitude")
                (name == "ReferenceLongitude" ? m_placement.referenceLongitude : m_placement.referenceLatitude)
                    = std::clamp(parseNumber(value).value_or(0), -360.0, 360.0);
            else if (const auto parts = split(value, "|");
                name == "Event" && parts.size() > 1 && parts[0] == "Destroyed")
                destroy(parts[1]);
        }
    }

    void destroy(std::string_view id)
    {
        std::uint64_t number = 0;
        std::from_chars(id.data(), id.data() + id.size(), number, 16);
        if (const auto found = m_lives.find(number); found != m_lives.end())
            m_intake.add(InputEvent{m_now, Destroyed{found->second.back()}});
    }

    void remove(std::uint64_t number)
    {
        const auto node = m_objects.extract(number);
        if (node && node.mapped().unit != kNoUnit)
            m_intake.add(node.mapped().unit, PoseSample::absentFrom(m_now));
    }

    void readObject(std::uint64_t number, std::string_view line)
    {
        constexpr std::array kWords{"Name", "Pilot", "CallSign", "Coalition", "Color"};
        Object& object = m_objects[number];
        if (m_objects.size() > limits::kLiveObjects)
            refuse("more than {} objects exist at once", limits::kLiveObjects);
        bool moved = false;
        bool described = object.unit == kNoUnit;
        while (!line.empty()) {
            const auto [name, value] = takeProperty(line);
            if (name == "T") {
                object.transform.update(value);
                moved = true;
            } else if (name == "Type" || std::ranges::count(kWords, name) > 0) {
                if (name == "Type")
                    object.unitClass = classOf(value);
                else if (object.unitClass)
                    object.words[name] = checkedText(value);
                described = true;
            }
        }
        if (!object.unitClass || !object.transform.placed())
            return;
        if (described)
            describe(number, object);
        if (moved) {
            object.pose = m_placement.poseOf(object.transform, object.pose);
            m_intake.add(object.unit, PoseSample::of(m_now, *object.pose));
        }
    }

    void describe(std::uint64_t number, Object& object)
    {
        if (object.unit == kNoUnit) {
            std::vector<UnitIndex>& lives = m_lives[number];
            Unit fresh;
            fresh.id = lives.empty() ? fmt::format("{:x}", number) : fmt::format("{:x}#{}", number, lives.size() + 1);
            lives.push_back(object.unit = m_intake.match().addUnit(std::move(fresh)));
        }
        const auto first = [&](std::initializer_list<const char*> names, const char* otherwise) {
            const auto found
                = std::ranges::find_if(names, [&](const char* name) { return !object.words[name].empty(); });
            return found == names.end() ? std::string(otherwise) : object.words[*found];
        };
        Unit& unit = m_intake.match().units[object.unit];
        unit.name = first({"Pilot", "CallSign", "Name"}, "");
        unit.vehicleType = first({"Name"}, "");
        unit.team = first({"Coalition", "Color"}, "Neutrals");
        unit.unitClass = *object.unitClass;
    }

    Intake m_intake;
    Placement m_placement;
    std::map<std::uint64_t, Object> m_objects;
    std::map<std::uint64_t, std::vector<UnitIndex>> m_lives; ///< An id may be used again once its object is removed.
    std::optional<double> m_start;
    Tick m_now = 0;
    Tick m_end = 0;
};

/// Returns whether the last line was whole. A cut one is left out: its last number could have lost digits.
bool readLines(LineSource& source, FlightReader& reader, const std::function<void()>& pause)
{
    constexpr std::size_t kLinesPerReport = 4096;
    std::string joined;
    while (const auto line = source.next()) {
        if (source.number() == 1 && !startsLikeRecording(*line))
            refuse("is a ZIP, but neither a Tacview recording nor a World of Tanks Blitz replay");
        if (source.unterminated())
            return trimmed(*line).empty();
        if (source.number() % kLinesPerReport == 0)
            pause();
        joined += trimmed(*line);
        if (joined.size() > limits::kSmallFileBytes)
            refuse("the line, with those that it continues, is longer than {} MB", limits::kSmallFileBytes >> 20);
        if (joined.ends_with('\\'))
            joined.back() = '\n';
        else
            reader.read(std::exchange(joined, {}));
    }
    return true;
}

} // namespace

bool startsLikeRecording(std::string_view firstBytes)
{
    return withoutByteOrderMark(firstBytes).starts_with("FileType=text/acmi");
}

Match importRecording(const Path& path, const Progress& progress, const Overflow& overflow)
{
    std::ifstream stream = openFile(path);
    std::optional<ZipReader> zip;
    if (stream.peek() == 'P')
        zip.emplace(path).next();
    const auto inflate = [&](char* bytes, std::size_t room) { return zip->read(bytes, room); };
    LineSource source
        = zip ? LineSource(inflate, limits::kSmallFileBytes) : LineSource(stream, limits::kSmallFileBytes);
    FlightReader reader(overflow);
    bool whole = false;
    try {
        whole = readLines(source, reader, [&] { report(progress, zip ? zip->share() : source.share()); })
            && !(zip && zip->cut());
    } catch (const InputError& error) {
        refuse("{}{}: {}", path.string(), source.number() > 1 ? fmt::format(":{}", source.number()) : "", error.what());
    }
    Match match = reader.finish();
    if (match.units.empty())
        refuse("{}: holds no aircraft, ship or vehicle{}", path.string(), whole ? "" : " before it is cut");
    if (!whole)
        match.markCut(fmt::format("{}: the recording is cut after {}", path.string(), match.clock().format(match.end)));
    return match;
}

} // namespace sightline::acmi
