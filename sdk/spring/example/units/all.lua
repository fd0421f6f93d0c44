-- The engine reads these keys in lower case only. Lengths are in elmos, eight to the metre.
local function unit(own)
  local def = {
    objectname = "none.s3o", maxdamage = 100, buildcostmetal = 1, buildtime = 1, footprintx = 2, footprintz = 2,
    canmove = true, movementclass = "tank", maxvelocity = 3, acceleration = 0.3, brakerate = 0.5, turnrate = 900,
    sightdistance = 420, losemitheight = 22, radaremitheight = 40, activatewhenbuilt = true,
  }
  for key, value in pairs(own) do
    def[key] = value
  end
  return def
end

return {
  tank = unit({}),
  scout = unit({ maxvelocity = 5, sightdistance = 620, stealth = true }),
  radar = unit({ sightdistance = 260, radardistance = 900 }),
  jammer = unit({ sightdistance = 260, radardistancejam = 350 }),
  spy = unit({ cancloak = true, initcloaked = true, mincloakdistance = 120 }),
  frigate = unit({ movementclass = "boat", minwaterdepth = 10, floater = true, waterline = 2, sonardistance = 380 }),
  submarine = unit({ movementclass = "boat", minwaterdepth = 10, floater = true, waterline = 40, sightdistance = 300 }),
  flyer = unit({ movementclass = "", canfly = true, hoverattack = true, cruisealt = 90, maxvelocity = 6 }),
}
