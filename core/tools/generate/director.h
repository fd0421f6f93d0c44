#pragma once

#include "core/tools/generate/field.h"

namespace sightline {

/// What makes one scenario differ from another once it runs: where bots go, and whom they will fight.
class Director {
public:
    virtual ~Director() = default;

    /// Before the bots act on a tick.
    virtual void prepare(Field& /*field*/) { }

    /// A wish. It is asked for again if there is no way there.
    virtual Errand nextErrand(Bot& bot, Field& field) = 0;

    /// Asked only about enemies that the bot's team has spotted.
    virtual bool willFight(const Bot& /*bot*/, const Bot& /*enemy*/, Field& /*field*/) { return true; }
    /// One tick of one living, waking bot: it picks an errand, drives, aims, fires, smokes and burns.
    virtual void play(Bot& bot, Field& field);
};

/// Starts the bot along a way, and records that as a guide.
void setOut(Bot& bot, Field& field, const Errand& errand, std::vector<Vec3> way);

} // namespace sightline
