#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/patrol.h"

namespace sightline {

/// One player crosses an endless land. Tiles stream in ahead, and their tanks patrol once the player is near.
class WastelandDirector : public Director {
public:
    /// Adds the first tiles and the player. On a user's map nothing streams, and the player drives to and fro.
    WastelandDirector(Field& field, int tanksPerTile, const Map& map, const HeightShader* shader);

    void prepare(Field& field) override;
    Errand nextErrand(Bot& bot, Field& field) override;
    bool willFight(const Bot& bot, const Bot& enemy, Field& field) override;

private:
    Vec3 startOnLand(Field& field);
    Vec3 startOnLevel(Field& field, const Map& map);
    void stream(Field& field, const Vec3& player);
    void addTile(Field& field, const TileKey& key);
    void addTanks(Field& field);

    const HeightShader* m_shader;
    Recipe m_recipe;
    Encounters m_encounters;
    Random m_random;
    std::map<TileKey, Map> m_tiles;
    std::vector<Vec3> m_unmanned; ///< Tank cells of tiles that have just come.
    std::vector<Vec3> m_interests;
    std::vector<std::string> m_interestNames;
    std::size_t m_guidesRead = 0;
};

} // namespace sightline
