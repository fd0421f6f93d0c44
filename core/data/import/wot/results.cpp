#include "core/data/import/wot/results.h"
#include "core/foundation/limits.h"

namespace sightline::wot {
namespace {

double numberIn(const nlohmann::json& object, const char* name, double otherwise = 0)
{
    const auto field = object.find(name);
    return field != object.end() && field->is_number() ? field->get<double>() : otherwise;
}

class ResultsCheck {
public:
    ResultsCheck(Battle& battle, const nlohmann::json& results)
        : m_battle(battle)
        , m_match(battle.match)
        , m_results(results)
    {
    }

    void run()
    {
        std::map<UnitIndex, nlohmann::json> tallies;
        std::size_t unlisted = 0;
        const nlohmann::json vehicles = m_results.value("vehicles", nlohmann::json::object());
        for (const auto& [id, entry] : vehicles.items()) {
            if (const UnitIndex unit = unitNamed(id); unit != kNoUnit)
                tallies[unit] = entry.is_array() && !entry.empty() ? entry.front() : entry;
            else
                ++unlisted;
        }
        if (unlisted > 0)
            note(fmt::format("{} that the replay does not name", counted(unlisted, "vehicle")), {{Doubted::Team}});
        checkShots(tallies);
        checkDeaths(tallies);
        if (m_match.info.recorder != kNoUnit && hasTimedSpots())
            checkSpots();
    }

private:
    /// The key may be a pair, as in "(4702394, 0)".
    UnitIndex unitNamed(const std::string& key) const
    {
        const std::vector<std::string> parts = split(key, "(), ");
        const auto found = std::ranges::find(m_match.units, parts.empty() ? "" : parts.front(), &Unit::id);
        return found == m_match.units.end() ? kNoUnit : static_cast<UnitIndex>(found - m_match.units.begin());
    }

    /// Before 0.9.16 the server did not say when the player spotted someone.
    bool hasTimedSpots() const
    {
        const std::vector<std::string> parts = split(m_battle.version, "., ");
        const auto part
            = [&](std::size_t index) { return index < parts.size() ? parseNumber(parts[index]).value_or(0) : 0; };
        return part(0) > 0 || part(1) == 0 || std::pair(part(1), part(2)) >= std::pair(9.0, 16.0);
    }

    void note(const std::string& what, std::vector<Touch> touches)
    {
        m_match.info.complete = false;
        m_match.doubts.push_back(storedDoubt("results", fmt::format("the battle's results have {}", what),
            fmt::format(
                "this replay is of version {}, and Sightline is checked against 0.9.5 to 2.3", m_battle.version),
            std::move(touches)));
    }

    /// A client is not told of far shots, so only its own must all be there.
    void checkShots(const std::map<UnitIndex, nlohmann::json>& tallies)
    {
        std::vector<double> found(m_match.units.size());
        for (const InputEvent& inputEvent : m_match.inputEvents) {
            if (const auto* fire = inputEvent.as<Fire>())
                ++found[fire->unit];
        }
        double all = 0;
        for (const auto& [unit, tally] : tallies) {
            const double fired = numberIn(tally, "shots", found[unit]);
            all += fired;
            if (found[unit] > fired || (unit == m_match.info.recorder && found[unit] < fired))
                return note(
                    fmt::format("{} shots by {}, and {} were read", fired, m_match.units[unit].label(), found[unit]),
                    {{Doubted::Shots}});
        }
        constexpr double kTooManyToMiss = 30;
        if (all > kTooManyToMiss && m_match.shotCount() == 0)
            note(fmt::format("{} shots, and none was read", all), {{Doubted::Shots}});
    }

    void checkDeaths(const std::map<UnitIndex, nlohmann::json>& tallies)
    {
        constexpr double kClockError = 3;
        const std::vector<Tick> deaths = m_battle.deaths();
        std::vector<Touch> missed;
        std::vector<Touch> invented;
        for (const auto& [unit, tally] : tallies) {
            const bool died = numberIn(tally, "deathReason", -1) != -1 || numberIn(tally, "health", 1) <= 0;
            const double life = std::clamp(numberIn(tally, "lifeTime") - kClockError, 0.0, limits::kSeconds / 2);
            if (died && deaths[unit] == kNever)
                missed.push_back({Doubted::Unit, unit,
                    std::min(m_match.end, m_battle.startOf(3).value_or(0) + m_match.clock().ticks(life))});
            else if (!died && deaths[unit] < m_battle.startOf(4).value_or(kNever))
                invented.push_back({Doubted::Unit, unit, deaths[unit]});
        }
        if (!missed.empty())
            note(counted(missed.size(), "death that was not read", "deaths that were not read"), missed);
        if (!invented.empty())
            note(fmt::format("{} that we read as destroyed", counted(invented.size(), "survivor")), invented);
    }

    void checkSpots()
    {
        const nlohmann::json personal = m_results.value("personal", nlohmann::json::object());
        std::size_t listed = 0;
        std::size_t missed = 0;
        for (const nlohmann::json& vehicle : personal) {
            const nlohmann::json details
                = vehicle.is_object() ? vehicle.value("details", nlohmann::json::object()) : nlohmann::json::object();
            for (const auto& [key, deeds] : details.items()) {
                const auto claims = [target = unitNamed(key)](const Claim& claim) {
                    return claim.means == ClaimKind::Check && claim.target == target;
                };
                const bool spotted = numberIn(deeds, "spotted") > 0;
                listed += spotted ? 1 : 0;
                missed += spotted && std::ranges::none_of(m_match.claims, claims) ? 1 : 0;
            }
        }
        if (missed > 0)
            note(fmt::format("{} by the recorder, of which {} could not be read", counted(listed, "spot"), missed), {});
    }

    Battle& m_battle;
    Match& m_match;
    const nlohmann::json& m_results;
};

} // namespace

void checkAgainstResults(Battle& battle, const nlohmann::json& results)
{
    ResultsCheck(battle, results).run();
}

} // namespace sightline::wot
