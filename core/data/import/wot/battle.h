#pragma once

#include "core/data/import/wot/container.h"
#include "core/data/match/match.h"

#include <nlohmann/json.hpp>

#include <map>

namespace sightline::wot {

constexpr std::uint32_t kLeavePacket = 0x04;
constexpr std::uint32_t kEnterPacket = 0x05;
constexpr std::uint32_t kComponentPacket = 55; ///< From 1.14, for what was once said to the avatar.

/// A target's first position can arrive this much later than the news that it was spotted.
constexpr double kSpotSlack = 0.3;

/// A property update or a method call.
struct Call {
    Tick tick = 0;
    std::uint32_t entity = 0;
    std::uint32_t id = 0; ///< It differs from one version of the game to the next.
    std::string_view data;
};

/// A battle on its way into a Match.
struct Battle {
    Match match;
    std::vector<Packet> packets;
    std::map<std::uint32_t, UnitIndex> vehicles; ///< By entity id.
    std::string version;
    bool isRandomBattle = false;
    bool isBlitz = false;

    UnitIndex vehicle(std::uint32_t entity) const
    {
        const auto found = vehicles.find(entity);
        return found == vehicles.end() ? kNoUnit : found->second;
    }

    Tick tickOf(const Packet& packet) const { return match.clock().ticks(packet.clock); }

    /// When the battle enters that period: 3 after the countdown, and 4 once it is decided.
    std::optional<Tick> startOf(char period) const;

    /// Each unit's, or kNever.
    std::vector<Tick> deaths() const;
};

/// An empty object for text that is not one.
nlohmann::json headerOf(const std::string& text);
/// Empty unless the field is text or a number.
std::string headerText(const nlohmann::json& object, const char* name);

/// The packet as a call, if it has that shape.
std::optional<Call> callOf(const Battle& battle, const Packet& packet);

/// The id that most of `calls` share.
std::optional<std::uint32_t> commonestId(const std::vector<Call>& calls);

/// The game's Y is up.
Vec3 vectorOf(const std::array<float, 3>& raw);
bool isPlausible(const Vec3& vector);

/// Poses, turret angles and absences. Until settleGuns, a pose's gun holds the game's code for it.
void readMovement(Battle& battle);

/// Turns those codes into degrees where the shots tell how, and drops the others. The match must be settled.
void settleGuns(Battle& battle);

/// The avatar is the player, not a vehicle. The server tells it of shots, deaths and its own spots.
std::vector<Call> avatarCalls(const Battle& battle);
/// Each starts with the health that is left, and ends with the attacker and a cause, which is 0 for a shot.
std::vector<Call> healthChanges(const Battle& battle);
void readShots(Battle& battle, const std::vector<Call>& calls);
void readHits(Battle& battle);

/// Shots, hits and deaths.
void readCombat(Battle& battle, const std::vector<Call>& calls);

/// Of calls that have the right shape, those of the one method that has it most often.
std::vector<Call> ofCommonestMethod(std::vector<Call> calls);

} // namespace sightline::wot
