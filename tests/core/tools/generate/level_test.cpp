#include "core/data/import/source.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/audit/audit.h"
#include "core/tools/generate/generator.h"
#include "core/tools/ground/floor.h"
#include "core/tools/validate/validate.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class OnAUsersLevel : public testing::TestWithParam<ScenarioKind> { };

// The level lies far from the origin and above it, so that nothing of a scenario's own ground can fit by chance.
TEST_P(OnAUsersLevel, BotsKeepToItsGroundAndOutOfItsWalls)
{
    std::string walls;
    for (int index = 0; index < 25; ++index)
        walls += fmt::format(R"({{"type":"solid","id":"w{}","center":[{},{},42],"size":[22,2,4],"yaw":{}}})"
                             "\n",
            index, 5040 + 55 * (index % 5), -2960 + 55 * (index / 5), 37 * index);
    for (const char* ground :
        {R"({"type":"terrain","id":"t","origin":[5000,-3000],"cell":300,"heights":[[40,40],[40,40]]})",
            R"({"type":"solid","id":"floor","center":[5150,-2850,39],"size":[300,300,2]})"}) {
        const Map map = matchFromLog(walls + ground).map;
        if (GetParam() == ScenarioKind::Rts && map.terrain.empty())
            continue; // Grid sight needs the terrain's cells.
        const auto rules = std::make_shared<Rules>(loadRules(std::string(sheetOf(GetParam()).rules)));
        const auto match = std::make_shared<Match>(generate({2, GetParam(), 6, 40, false, map}, *rules));
        const Execution execution(inspected({match, std::make_shared<Rules>(rulesOf({}, match->info))}));
        EXPECT_EQ(match->map.solids.size(), map.solids.size());
        EXPECT_THAT(messagesOf(execution.context().doubts().all()), IsEmpty());
        EXPECT_FALSE(match->claims.empty());
        for (const Finding& finding : audit(execution, {}, Causes::Skip).claims)
            EXPECT_EQ(finding.status, ClaimStatus::Agrees);
        const Floors floors(map, *execution.context().world, {});
        double travelled = 0;
        for (UnitIndex unit = 0; unit < match->units.size(); ++unit) {
            const std::vector<PoseSample>& samples = match->tracks[unit].samples;
            travelled += distance(samples.front().pose().position, samples.back().pose().position);
            for (const PoseSample& sample :
                match->units[unit].unitClass == UnitClass::Aircraft ? std::vector<PoseSample>{} : samples) {
                ASSERT_TRUE(floors.at(sample.pose().position).isOpen()) << unit << " at " << sample.tick;
                ASSERT_NEAR(sample.pose().position.z, 40, 0.01);
            }
        }
        EXPECT_GT(travelled, 10);
    }
}

INSTANTIATE_TEST_SUITE_P(EveryScenario, OnAUsersLevel, testing::ValuesIn(allOf<ScenarioKind>()));

} // namespace
} // namespace sightline
