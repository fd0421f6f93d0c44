-- Plays both sides of a short match on a hilly shore, in which the ground changes and units are lost and upgraded.

function gadget:GetInfo()
  return { name = "Director", layer = 0, enabled = true }
end

if not gadgetHandler:IsSyncedCode() then
  return false
end

local SIDE, SHORE = 2048, 1400 -- The corner of the map that is played on; the sea lies east of the shore.
local KINDS = { "tank", "tank", "scout", "radar", "jammer", "spy", "frigate", "submarine", "flyer" }
local lastFrame = Game.gameSpeed * (tonumber(Spring.GetModOptions().seconds) or 60)

local function heightAt(x, z)
  local hills = 45 * math.sin(x / 130) * math.cos(z / 170) + 22 * math.sin((x + z) / 75)
  return math.max(-90, math.min(80 + hills, (SHORE - x) * 0.6))
end

local function anywhereFor(def)
  local x = def.minWaterDepth > 0 and math.random(SHORE + 200, SIDE - 50) or math.random(50, SHORE + 100)
  local z = math.random(50, SIDE - 50)
  return x, math.max(0, Spring.GetGroundHeight(x, z)), z
end

local function create(kind, team)
  local x, y, z = anywhereFor(UnitDefNames[kind])
  Spring.CreateUnit(kind, x, y, z, 0, team)
end

local function anyUnit()
  local all = Spring.GetAllUnits()
  return all[math.random(#all)]
end

local function reshape(centreX, centreZ, rise)
  Spring.SetHeightMapFunc(function()
    for x = centreX - 120, centreX + 120, 8 do
      for z = centreZ - 120, centreZ + 120, 8 do
        Spring.AddHeightMap(x, z, rise * math.max(0, 1 - ((x - centreX) ^ 2 + (z - centreZ) ^ 2) / 120 ^ 2))
      end
    end
  end)
end

function gadget:Initialize()
  Spring.SetHeightMapFunc(function()
    for x = 0, Game.mapSizeX, 8 do
      for z = 0, Game.mapSizeZ, 8 do
        Spring.SetHeightMap(x, z, heightAt(x, z))
      end
    end
  end)
end

function gadget:GameFrame(frame)
  if frame == 10 then
    for team = 0, 1 do
      for _, kind in ipairs(KINDS) do
        create(kind, team)
      end
    end
  end
  if frame % 15 == 14 then
    local unitID = anyUnit()
    Spring.GiveOrderToUnit(unitID, CMD.MOVE, { anywhereFor(UnitDefs[Spring.GetUnitDefID(unitID)]) }, {})
  end
  if frame % 200 == 100 then
    reshape(8 * math.random(20, 150), 8 * math.random(20, 230), math.random(-60, 90))
  elseif frame % 500 == 350 then
    local unitID = anyUnit()
    create(UnitDefs[Spring.GetUnitDefID(unitID)].name, Spring.GetUnitTeam(unitID))
    Spring.DestroyUnit(unitID, false, true)
  elseif frame % 500 == 450 then
    Spring.SetUnitSensorRadius(anyUnit(), "los", math.random(300, 700))
  end
  if frame == lastFrame then
    Spring.GameOver({})
    Spring.SendCommands("quitforce")
  elseif frame == 1 then
    Spring.SendCommands("setmaxspeed 100", "setminspeed 100")
  end
end
