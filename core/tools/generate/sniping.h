#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/generator.h"

namespace sightline {

/// Snipers fire on a camp from perches round it, and move on when the countersnipers' fire comes close.
class SniperDirector : public Director {
public:
    SniperDirector(Field& field, const GenerateOptions& options);

    Errand nextErrand(Bot& bot, Field& field) override;
    void play(Bot& bot, Field& field) override;

private:
    std::vector<Vec3> m_perches;
};

} // namespace sightline
