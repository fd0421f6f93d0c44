#include "core/data/import/wot/sightings.h"

#include "core/data/import/wot/components.h"
#include "core/foundation/bytes.h"

#include <set>

namespace sightline::wot {
namespace {

constexpr char kSpottedByRecorder = 0;

bool isEnemy(const Battle& battle, UnitIndex unit)
{
    const std::vector<Unit>& units = battle.match.units;
    return unit != kNoUnit && units[unit].team != units[battle.match.info.recorder].team;
}

/// A record is a kind, a target, details and a count.
UnitIndex targetOf(const Battle& battle, std::string_view record)
{
    return battle.vehicle(ByteReader(record.substr(1)).read<std::uint32_t>());
}

void claimSpot(Battle& battle, Tick tick, std::string_view record)
{
    if (record[0] != kSpottedByRecorder || !isEnemy(battle, targetOf(battle, record)))
        return;
    Claim& claim = battle.match.claims.emplace_back();
    claim.tick = tick;
    claim.observer = battle.match.info.recorder;
    claim.target = targetOf(battle, record);
    claim.slack = kSpotSlack;
}

/// Up to 1.13, battle events come by the one method whose every call is a count and that many records.
void readAvatarSpots(Battle& battle, const std::vector<Call>& calls, std::size_t width)
{
    const auto recordsOf = [&](const Call& call) {
        std::vector<std::string_view> records;
        const bool fits = !call.data.empty() && call.data.size() == 1 + static_cast<std::uint8_t>(call.data[0]) * width;
        for (std::size_t offset = 1; fits && offset < call.data.size(); offset += width)
            records.push_back(call.data.substr(offset, width));
        return records;
    };
    std::set<std::uint32_t> misfits;
    for (const Call& call : calls) {
        if (recordsOf(call).empty())
            misfits.insert(call.id);
    }
    std::vector<Call> fitting;
    std::ranges::copy_if(calls, std::back_inserter(fitting), [&](const Call& call) {
        return !misfits.contains(call.id) && std::ranges::any_of(recordsOf(call), [&](std::string_view record) {
            return targetOf(battle, record) != kNoUnit;
        });
    });
    for (const Call& call : ofCommonestMethod(fitting)) {
        for (const std::string_view record : recordsOf(call))
            claimSpot(battle, call.tick, record);
    }
}

/// From 1.14 they can follow a message whose length is unknown, so they are sought by their own shape: a byte of 1, the
/// kind, an enemy, no details, and a count of one.
void readComponentSpots(Battle& battle)
{
    constexpr std::string_view kEnding{"\0\0\0\0\0\0\0\0\1\0", 10};
    constexpr std::size_t kHeadBytes = 6;
    for (const Packet& packet : battle.packets) {
        const std::string_view data = packet.type == kComponentPacket ? packet.payload : "";
        for (std::size_t found = data.find(kEnding, kHeadBytes); found != std::string_view::npos;
            found = data.find(kEnding, found + 1)) {
            if (data[found - kHeadBytes] == 1)
                claimSpot(battle, battle.tickOf(packet), data.substr(found - kHeadBytes + 1));
        }
    }
}

/// Up to 1.13 it is a change of the player's vehicle's status, with the code 1.
std::vector<Tick> avatarWarnings(const Battle& battle, const std::vector<Call>& calls)
{
    std::vector<Call> fitting;
    std::ranges::copy_if(calls, std::back_inserter(fitting), [&](const Call& call) {
        return (call.data.size() == 13 || call.data.size() == 14) && call.data[4] == 1
            && battle.vehicle(ByteReader(call.data).read<std::uint32_t>()) == battle.match.info.recorder
            && call.data.ends_with(std::string_view("\0\0\0\0", 4));
    });
    std::vector<Tick> ticks;
    std::ranges::transform(ofCommonestMethod(fitting), std::back_inserter(ticks), &Call::tick);
    return ticks;
}

/// The lamp lights 3 s after the spot, or sooner with a directive; later versions have more ways to hasten it.
void claimWarnings(Battle& battle, const std::vector<Tick>& warnings, double slack)
{
    constexpr double kDelay = 3;
    Match& match = battle.match;
    std::set<std::string> enemies;
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        if (isEnemy(battle, unit))
            enemies.insert(match.units[unit].team);
    }
    for (const Tick lit : enemies.size() == 1 ? warnings : std::vector<Tick>{}) {
        Claim& claim = match.claims.emplace_back();
        claim.tick = std::max(0, lit - match.clock().ticks(kDelay));
        claim.means = ClaimKind::Team;
        claim.team = *enemies.begin();
        claim.target = match.info.recorder;
        claim.slack = slack;
        claim.warnedAfter = kDelay;
    }
}

/// It is the one call that begins with a believable range each time, and first comes before the battle does.
void readViewRange(Battle& battle, const std::vector<Call>& calls, const std::function<bool(std::string_view)>& fits)
{
    constexpr double kShortest = 50;
    constexpr double kLongest = 900;
    const auto rangeOf = [](const Call& call) -> double { return ByteReader(call.data).read<std::uint16_t>(); };
    std::map<std::uint32_t, bool> believed;
    for (const Call& call : calls) {
        const auto entry
            = believed.try_emplace(call.id, call.tick <= battle.startOf(3).value_or(0) + battle.match.clock().ticks(5))
                  .first;
        entry->second = entry->second && fits(call.data) && rangeOf(call) >= kShortest && rangeOf(call) <= kLongest;
    }
    std::vector<Call> ranges;
    std::ranges::copy_if(calls, std::back_inserter(ranges), [&](const Call& call) { return believed[call.id]; });
    std::optional<double> last;
    const UnitIndex recorder = battle.match.info.recorder;
    const Tick death = battle.deaths()[recorder]; // After it, the player is told of whomever they watch.
    for (const Call& call : ofCommonestMethod(ranges)) {
        if (call.tick >= death || std::exchange(last, rangeOf(call)) == rangeOf(call))
            continue;
        std::optional<double>& declared = battle.match.units[recorder].viewRange;
        declared = declared.value_or(*last);
        battle.match.inputEvents.push_back({call.tick, SetVars{recorder, {{"viewRange", *last}}}});
    }
}

/// On the level, at the sample of the enemy's that is next to the packet.
double distanceAt(const Battle& battle, const Claim& claim)
{
    const Match& match = battle.match;
    const Tick near = claim.spotted ? claim.tick + match.clock().ticks(kSpotSlack) : claim.tick - 1;
    const auto own = match.tracks[match.info.recorder].poseAt(claim.tick);
    const auto enemy = match.tracks[claim.target].poseAt(near);
    return own && enemy ? length(flat(enemy->position - own->position)) : kInfinity;
}

} // namespace

void readOwnSight(Battle& battle, const std::vector<Call>& calls)
{
    readAvatarSpots(battle, calls, 11); // Details are 32 bits wide up to 1.0.0,
    readAvatarSpots(battle, calls, 15); // and 64 after.
    readComponentSpots(battle);
    const ComponentNews news = readComponents(battle);
    claimWarnings(battle, avatarWarnings(battle, calls), 1);
    claimWarnings(battle, news.warnings, 1.5);
    readViewRange(battle, calls, [](std::string_view data) { return data.size() == 2; });
    // Later, a factor for the gun follows it.
    readViewRange(battle, news.properties, [](std::string_view data) {
        return data.size() >= 6 && data.substr(2, 4) == std::string_view("\0\0\x80\x3f", 4);
    });
}

void claimTeamSpots(Battle& battle, std::optional<double> within)
{

    const std::vector<Tick> deaths = battle.deaths();
    const UnitIndex recorder = battle.match.info.recorder;
    // A dead player looks from wherever they choose.
    const Tick last = within ? std::min(deaths[recorder], battle.startOf(4).value_or(kNever)) : kNever;
    std::vector<bool> shown(battle.match.units.size());
    for (const Packet& packet : battle.packets) {
        if ((packet.type != kEnterPacket && packet.type != kLeavePacket)
            || packet.payload.size() < sizeof(std::uint32_t))
            continue;
        Claim claim;
        claim.tick = battle.tickOf(packet);
        claim.means = ClaimKind::Team;
        claim.team = battle.match.units[recorder].team;
        claim.target = battle.vehicle(ByteReader(packet.payload).read<std::uint32_t>());
        claim.spotted = packet.type == kEnterPacket;
        claim.slack = kSpotSlack;
        if (!isEnemy(battle, claim.target) || claim.tick >= std::min(last, deaths[claim.target])
            || shown[claim.target] == claim.spotted)
            continue;
        shown[claim.target] = claim.spotted;
        if (!within || distanceAt(battle, claim) <= *within)
            battle.match.claims.push_back(claim);
    }
}

} // namespace sightline::wot
