-- Records a match for Sightline. Put this file in LuaRules/Gadgets, and start a match with the mod option sightline=1.
-- A gadget cannot write files, so each record goes to infolog.txt, after the mark below. docs/engines.md has the steps.

function gadget:GetInfo()
  return { name = "Sightline recorder", desc = "Logs what decides who sees whom", layer = -math.huge, enabled = true }
end

-- Every player's console shows the records, hidden units too, so nothing is recorded unless the host asks.
if not gadgetHandler:IsSyncedCode() or tostring(Spring.GetModOptions().sightline) ~= "1" then
  return false
end

local MARK = "SIGHTLINE "
local ELMOS = 8 -- In a metre, and in a square of the map.
local TILE = 32 -- Squares along the side of a piece of terrain. A piece that changes is written anew.
local IN_SIGHT, ON_RADAR = 1, 2

local format, concat, floor = string.format, table.concat, math.floor
local countContacts = tostring(Spring.GetModOptions().sightline_contacts) == "1"
local units, lives, tiles, allyTeams, hasUnits = {}, {}, {}, {}, {}
local radarHeights = {}
local nextTile, ended = 1, false

local function write(kind, fields, ...)
  Spring.Echo(MARK .. '{"type":"' .. kind .. '",' .. format(fields, ...) .. "}")
end

local function quoted(text)
  return '"' .. tostring(text):gsub('[%c"\\]', " ") .. '"'
end

local function seconds(frame)
  return format("%.3f", frame / Game.gameSpeed)
end

local function metres(elmos)
  return format("%.3f", elmos / ELMOS)
end

-- Cells count east and south, so both round down there, and no unit lands in the next cell.
local function place(x, y, z)
  local perElmo = 1000 / ELMOS
  return format("[%.3f,%.3f,%s]", floor(x * perElmo) / 1000, (Game.mapSizeZ * perElmo - floor(z * perElmo)) / 1000, metres(y))
end

-- Terrain

local function heightsOf(tile)
  local heights, count = {}, 0
  for row = TILE, 0, -1 do
    for column = 0, TILE do
      count = count + 1
      heights[count] = Spring.GetGroundHeight(tile.x + column * ELMOS, tile.z + row * ELMOS)
    end
  end
  return heights
end

local function differ(some, others)
  for index = 1, #some do
    if some[index] ~= others[index] then
      return true
    end
  end
  return false
end

local function recordTile(tile, frame)
  local heights = heightsOf(tile)
  if tile.heights and not differ(heights, tile.heights) then
    return
  end
  if tile.heights then
    write("remove", '"t":%s,"id":"%s"', seconds(frame), tile.id)
  end
  tile.heights = heights
  local rows = {}
  for row = 0, TILE do
    local texts = {}
    for column = 1, TILE + 1 do
      texts[column] = metres(heights[row * (TILE + 1) + column])
    end
    rows[row + 1] = "[" .. concat(texts, ",") .. "]"
  end
  write("terrain", '"t":%s,"id":"%s","origin":[%d,%d],"cell":1,"water":0,"heights":[%s]', seconds(frame), tile.id,
    tile.x / ELMOS, (Game.mapSizeZ - tile.z) / ELMOS - TILE, concat(rows, ","))
end

-- The engine tells a gadget of no change to the ground, so all of it is looked over at least once a second.
local function watchTerrain(frame)
  for _ = 1, math.min(#tiles, math.max(16, math.ceil(#tiles / Game.gameSpeed))) do
    recordTile(tiles[nextTile], frame)
    nextTile = nextTile % #tiles + 1
  end
end

-- Units

local function figuresOf(unitID, def)
  local _, stunned, unfinished = Spring.GetUnitIsStunned(unitID)
  local transporter = Spring.GetUnitTransporter(unitID)
  local blind = unfinished or (transporter and not UnitDefs[Spring.GetUnitDefID(transporter)].isFirePlatform)
  local off = blind or stunned or not Spring.GetUnitIsActive(unitID)
  local function range(sensor, isOff)
    return metres(isOff and 0 or Spring.GetUnitSensorRadius(unitID, sensor))
  end
  local x, y, z, midX, midY, midZ = Spring.GetUnitPosition(unitID, true)
  local _, up = Spring.GetUnitVectors(unitID)
  local middle = floor(((midX - x) * up[1] + (midY - y) * up[2] + (midZ - z) * up[3]) * 8 + 0.5) / 8
  local radarHeight = def.radarEmitHeight or radarHeights[def.name]
  return {
    team = quoted(Spring.GetUnitAllyTeam(unitID)),
    viewRange = range("los", blind),
    airRange = range("airLos", blind),
    radarRange = range("radar", off),
    sonarRange = range("sonar", off),
    jamRange = range("radarJammer", off),
    sonarJamRange = range("sonarJammer", off),
    middleHeight = metres(middle),
    eyeHeight = metres(middle + def.losHeight),
    radarHeight = radarHeight and metres(middle + radarHeight) or "null",
    cloaked = tostring(Spring.GetUnitIsCloaked(unitID)),
    airborne = tostring(def.canFly and (Spring.GetUnitMoveTypeData(unitID) or {}).aircraftState ~= "landed"),
    stealth = tostring(def.stealth and not unfinished),
    sonarStealth = tostring(def.sonarStealth and not unfinished),
  }
end

local function recordFigures(unitID, unit, frame)
  local changed = {}
  for name, value in pairs(figuresOf(unitID, unit.def)) do
    if unit.figures[name] ~= value then
      unit.figures[name] = value
      changed[#changed + 1] = format('"%s":%s', name, value)
    end
  end
  if #changed > 0 then
    table.sort(changed)
    write("set", '"t":%s,"id":"%s","vars":{%s}', seconds(frame), unit.id, concat(changed, ","))
  end
end

local function poseOf(unitID)
  local front, up, right = Spring.GetUnitVectors(unitID)
  local vx, vy, vz = Spring.GetUnitVelocity(unitID)
  local rate = Game.gameSpeed
  return format('"pos":%s,"yaw":%.2f,"pitch":%.2f,"roll":%.2f,"turret":0,"velocity":[%s,%s,%s]',
    place(Spring.GetUnitPosition(unitID)), math.deg(math.atan2(front[1], -front[3])),
    math.deg(math.asin(math.max(-1, math.min(1, front[2])))), math.deg(math.atan2(-right[2], up[2])),
    metres(vx * rate), metres(-vz * rate), metres(vy * rate))
end

-- A unit that stands writes nothing. Sightline draws a line between poses, so its last still one is repeated.
local function recordPose(unitID, unit, frame)
  local pose = poseOf(unitID)
  if pose == unit.pose then
    return
  end
  if unit.pose and unit.posedAt < frame - 1 then
    write("pose", '"t":%s,"id":"%s",%s', seconds(frame - 1), unit.id, unit.pose)
  end
  unit.pose, unit.posedAt = pose, frame
  write("pose", '"t":%s,"id":"%s",%s', seconds(frame), unit.id, pose)
end

local function recordClaims(unitID, unit, frame)
  for _, team in ipairs(allyTeams) do
    local state = Spring.GetUnitLosState(unitID, team, true)
    local own = team == Spring.GetUnitAllyTeam(unitID)
    local spotted = not own and math.bit_and(state, countContacts and IN_SIGHT + ON_RADAR or IN_SIGHT) ~= 0
    if spotted ~= (unit.spotted[team] or false) and not own then
      write("claim", '"t":%s,"means":"team","team":"%d","target":"%s","spotted":%s', seconds(frame), team, unit.id,
        tostring(spotted))
    end
    unit.spotted[team] = spotted
  end
end

-- Its height is that of its sphere's top, by which the engine calls it submerged.
-- The engine gives a dead unit's number to a later one.
local function declare(unitID)
  local def = UnitDefs[Spring.GetUnitDefID(unitID)]
  lives[unitID] = (lives[unitID] or 0) + 1
  local id = lives[unitID] == 1 and tostring(unitID) or format("%d-%d", unitID, lives[unitID])
  local team = Spring.GetUnitAllyTeam(unitID)
  local figures = figuresOf(unitID, def)
  local class = def.canFly and "aircraft" or (def.minWaterDepth or 0) > 0 and "ship" or "mbt"
  write("unit", '"id":"%s","name":%s,"vehicleType":%s,"team":"%d","class":"%s","viewRange":%s,"camo":0,"dims":{"height":%s}',
    id, quoted(def.name .. " " .. id), quoted(def.name), team, class, figures.viewRange,
    metres(math.max(1, figures.middleHeight * ELMOS + Spring.GetUnitRadius(unitID))))
  units[unitID] = { id = id, def = def, figures = { team = figures.team, viewRange = figures.viewRange }, spotted = {} }
  if not hasUnits[team] then
    hasUnits[team] = true
    allyTeams[#allyTeams + 1] = team
  end
end

-- Call-ins

local function field(parent, name)
  for key, value in pairs(parent or {}) do
    if key:lower() == name then
      return value
    end
  end
end

-- Spring 106 does not tell a gadget how high a radar stands, so the game's definitions are read again, in a sandbox.
local function readRadarHeights()
  local sandbox = setmetatable({}, { __index = getfenv() })
  local read, defs = pcall(VFS.Include, "gamedata/unitdefs.lua", sandbox)
  for name, def in pairs(read and defs or {}) do
    radarHeights[name] = UnitDefNames[name] and (tonumber(field(def, "radaremitheight")) or UnitDefNames[name].losHeight)
  end
  if not read then
    Spring.Echo("Sightline cannot read the heights of radars, so their contacts will be unknown: " .. tostring(defs))
  end
end

function gadget:Initialize()
  readRadarHeights()
  local rules = VFS.FileExists("gamedata/modrules.lua") and VFS.Include("gamedata/modrules.lua") or {}
  local levels = field(field(rules, "sensors"), "los")
  local function cell(name, usual)
    return 2 ^ (field(levels, name) or usual)
  end
  local sonarRule = field(field(rules, "sensors"), "requiresonarunderwater") == false
    and '"rulesToml":"extends = \\"spring\\"\\n[spring]\\nneeds_sonar = false\\n",' or ""
  write("match", '"name":%s,"mapName":%s,"engineVersion":%s,"tickRate":%d,"rules":"spring",%s"allClaims":true,'
    .. '"claimsCountContacts":%s,"vars":{"sightCell":%d,"airCell":%d,"radarCell":%d}', quoted(Game.gameName),
    quoted(Game.mapName), quoted(Engine.version), Game.gameSpeed, sonarRule, tostring(countContacts),
    cell("losmiplevel", 1), cell("airmiplevel", 1), cell("radarmiplevel", 2))
  for z = 0, Game.mapSizeZ - 1, TILE * ELMOS do
    for x = 0, Game.mapSizeX - 1, TILE * ELMOS do
      tiles[#tiles + 1] = { x = x, z = z, id = format("ground-%d-%d", x / ELMOS, z / ELMOS) }
    end
  end
end

function gadget:UnitDestroyed(unitID)
  if units[unitID] and not ended then
    write("destroyed", '"t":%s,"id":"%s"', seconds(Spring.GetGameFrame()), units[unitID].id)
  end
  units[unitID] = nil
end

-- This runs before the frame's units move, so what it sees is the end of the frame before.
function gadget:GameFrame(frame)
  if ended or frame == 0 then
    return
  end
  if not tiles[1].heights then
    for _, tile in ipairs(tiles) do
      recordTile(tile, 0)
    end
  end
  watchTerrain(frame - 1)
  local living = {}
  for _, unitID in ipairs(Spring.GetAllUnits()) do
    if not Spring.GetUnitIsDead(unitID) then
      living[#living + 1] = unitID
      if not units[unitID] then
        declare(unitID)
      end
    end
  end
  for _, unitID in ipairs(living) do
    recordFigures(unitID, units[unitID], frame - 1)
    recordPose(unitID, units[unitID], frame - 1)
    recordClaims(unitID, units[unitID], frame - 1)
  end
end

function gadget:GameOver()
  if not ended then
    write("end", '"t":%s', seconds(Spring.GetGameFrame() - 1))
  end
  ended = true
end

gadget.Shutdown = gadget.GameOver
