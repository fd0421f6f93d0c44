@0xd3a51c7be2f49a61;

# The messages of a .slr file. docs/replay-file.md describes the framing round them.
#
# Fields carry the names, units and meanings of the match log (docs/match-log.md), except that times are ticks and
# units are indices into Header.units. A Float64 that defaults to nan, and a null pointer, mean "not stated".
# `extra` is a JSON object of the fields that the writer did not know. Add fields; never renumber or retype one.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("sightline::stored");

const noUnit :UInt32 = 0xffffffff;

struct Message {
  union {
    header @0 :Header;
    chunk @1 :Chunk;
    index @2 :Index;
  }
}

struct Header {
  match @0 :MatchInfo;
  units @1 :List(Unit);
  map @2 :Map;
  otherRecords @3 :List(Text);  # Log records of unknown types, as JSON.
  expectations @4 :List(Expectation);
  doubts @5 :List(Doubt);
}

struct Doubt {
  enum Severity { warning @0; error @1; }
  struct Touch {
    enum Value {
      unit @0; facing @1; tilt @2; turret @3; motion @4; shots @5; burning @6; designation @7; figures @8;
      light @9; smoke @10; obstacle @11; map @12; foliage @13; team @14; claims @15; expectations @16;
      variables @17; look @18; sounds @19; tags @20;
    }
    value @0 :Value;
    id @1 :UInt32 = .noUnit;
    t @2 :Int32;
    until @3 :Int32;
    place @4 :List(Vec3);
    radius @5 :Float64 = nan;
    name @6 :Text;
  }
  kind @0 :Text;
  cause @1 :Text;
  cure @2 :Text;
  severity @3 :Severity;
  touches @4 :List(Touch);
}

struct Chunk {
  firstTick @0 :Int32;
  lastTick @1 :Int32;
  runs @2 :List(PoseRun);
  poseColumns @3 :Data;
  poseExtras @4 :List(Text);
  happenings @5 :List(Happening);
  claims @6 :List(Claim);
  playedThrough @7 :Int32;  # Where the match ends if the file is cut after this chunk.
}

struct PoseRun {
  unit @0 :UInt32;
  count @1 :UInt32;
}

struct Index {
  # The last message of a finished file.
  end @0 :Int32;
  endExtra @1 :Text;
  unused @2 :AnyPointer;  # Some files list their chunks here. No reader needs that.
}


struct Vec3 {
  x @0 :Float64;
  y @1 :Float64;
  z @2 :Float64;
}

struct MatchInfo {
  enum Mode { pvp @0; pve @1; }
  enum Difficulty { easy @0; medium @1; hard @2; notStated @3; }

  name @0 :Text;
  tickRate @1 :Float64;
  seed @2 :UInt64;
  rules @3 :Text;
  rulesToml @4 :Text;
  mode @5 :Mode;
  difficulty @6 :Difficulty = notStated;
  ambientLight @7 :Float64;
  startedAt @8 :Text;
  allClaims @9 :Bool;
  allChecks @10 :Bool;
  complete @11 :Bool;
  recorder @12 :UInt32 = .noUnit;
  extra @13 :Text;
  opensAt @14 :Int32;
  timeLimit @15 :Int32;
  mapName @16 :Text;
  allPoses @17 :Bool = true;
  endsWithClock @18 :Bool = true;
  inspect @19 :Bool = true;
  extraAxes @20 :Text;
  vars @21 :Text;  # JSON.
  claimsCountContacts @22 :Bool;
  engineVersion @23 :Text;
}

struct Unit {
  enum Class { mbt @0; lt @1; afv @2; td @3; spg @4; infantry @5; aircraft @6; ship @7; }

  struct Weapon {
    enum Kind { cannon @0; atgm @1; autocannon @2; }
    enum Loader { auto @0; human @1; }

    kind @0 :Kind;
    magazine @1 :UInt16;
    loader @2 :Loader;
    penalty @3 :Float64 = nan;
    extra @4 :Text;
  }

  struct Dims {
    length @0 :Float64 = nan;
    width @1 :Float64 = nan;
    hullHeight @2 :Float64 = nan;
    height @3 :Float64 = nan;
    turretLength @4 :Float64 = nan;
    turretWidth @5 :Float64 = nan;
    barrel @6 :Float64 = nan;
    extra @7 :Text;
  }

  id @0 :Text;
  name @1 :Text;
  vehicleType @2 :Text;
  team @3 :Text;
  class @4 :Class;
  viewRange @5 :Float64 = nan;
  camo @6 :Float64 = nan;
  assumed @7 :List(Text);
  equipment @8 :List(Text);
  weapon @9 :Weapon;
  ai @10 :Bool;
  mind @11 :Text;
  alertness @12 :Float64;
  radarRange @13 :Float64 = nan;
  sonarRange @14 :Float64 = nan;
  dims @15 :Dims;
  spotters @16 :List(Vec3);
  checkPoints @17 :List(Vec3);
  extra @18 :Text;
  dispersionKey @19 :Text;
  tags @20 :List(Text);
  vars @21 :Text;  # JSON.
  camoMoving @22 :Float64 = nan;
  camoFiring @23 :Float64 = nan;
}

struct Map {
  terrain @0 :List(Terrain);
  solids @1 :List(Solid);
  foliage @2 :List(Foliage);
  lamps @3 :List(Lamp);
  zones @4 :List(Zone);
  probes @5 :List(Probe);
  guides @6 :List(Guide);
}

struct Terrain {
  id @0 :Text;
  t @1 :Int32;
  origin @2 :Vec3;
  cell @3 :Float64;
  columns @4 :UInt32;
  heights @5 :List(Float64);  # Rows from south to north; nan is unknown ground.
  water @6 :Float64 = nan;
  extra @7 :Text;
}

struct Solid {
  id @0 :Text;
  t @1 :Int32;
  center @2 :Vec3;
  axes @3 :List(Vec3);
  vertices @4 :List(Vec3);  # A mesh has these and no box.
  triangles @5 :List(UInt32);
  approximate @6 :Bool;
  blocks @7 :UInt8;  # Bit 0 sight, 1 laser, 2 shell.
  extra @8 :Text;
  tags @9 :List(Text);
}

struct Foliage {
  enum Kind { bush @0; sparse @1; canopy @2; fallen @3; }
  enum Shape { ellipsoid @0; box @1; }

  id @0 :Text;
  t @1 :Int32;
  kind @2 :Kind;
  shape @3 :Shape;
  center @4 :Vec3;
  axes @5 :List(Vec3);
  camo @6 :Float64 = nan;
  extra @7 :Text;
  tags @8 :List(Text);
  approximate @9 :Bool;
}

struct Lamp {
  id @0 :Text;
  t @1 :Int32;
  pos @2 :Vec3;
  radius @3 :Float64;
  intensity @4 :Float64;
  direction @5 :Vec3;
  cone @6 :Float64 = nan;
  extra @7 :Text;
}

struct Zone {
  id @0 :Text;
  t @1 :Int32;
  center @2 :Vec3;
  axes @3 :List(Vec3);
  perch @4 :Float64 = nan;
  extra @5 :Text;
}

struct Probe {
  t @0 :Int32;
  from @1 :Vec3;
  to @2 :Vec3;
  blocked @3 :Bool;
  extra @4 :Text;
}

struct Guide {
  layer @0 :Text;
  label @1 :Text;
  t @2 :Int32;
  until @3 :Int32;
  id @4 :UInt32 = .noUnit;
  pos @5 :Vec3;
  side @6 :Float64 = nan;
  order @7 :Float64 = nan;
  lines @8 :List(Vec3);
  extra @9 :Text;
}

struct Happening {
  enum Part { sight @0; gunner @1; loader @2; }
  enum Action {
    aim @0; nudge @1; mode @2; ammo @3; zoom @4; warning @5; lase @6;
    mark @7; next @8; previous @9; clear @10; trigger @11; smoke @12; range @13;
  }

  struct Fire { id @0 :UInt32; origin @1 :Vec3; velocity @2 :Vec3; gravity @3 :Float64 = nan; assumed @4 :List(Text); }
  struct Destroyed { id @0 :UInt32; by @1 :UInt32 = .noUnit; assumed @2 :List(Text); }
  struct Hit { id @0 :UInt32; by @1 :UInt32 = .noUnit; }
  struct Burning { id @0 :UInt32; on @1 :Bool; }
  struct Switch { id @0 :Text; on @1 :Bool; }
  struct Gap { until @0 :Int32; }
  struct Designate { id @0 :UInt32; target @1 :UInt32; }
  struct Smoke { center @0 :Vec3; radius @1 :Float64; duration @2 :Float64; tags @3 :List(Text); }
  struct Set { id @0 :UInt32 = .noUnit; vars @1 :Text; }  # JSON.
  struct Move { id @0 :Text; center @1 :Vec3; yaw @2 :Float64 = nan; }
  struct Sound { id @0 :UInt32; loudness @1 :Float64; }
  struct Spawn { id @0 :UInt32; }
  struct Share { from @0 :Text; to @1 :Text; on @2 :Bool; }
  struct Remove { id @0 :Text; }
  struct Damage { id @0 :UInt32; part @1 :Part; }
  struct Gunner {
    id @0 :UInt32;
    action @1 :Action;
    bearing @2 :Float64 = nan;
    elevation @3 :Float64 = nan;
    dx @4 :Float64 = nan;
    dy @5 :Float64 = nan;
    value @6 :Text;  # JSON.
  }

  t @0 :Int32;
  extra @1 :Text;
  union {
    fire @2 :Fire;
    destroyed @3 :Destroyed;
    burning @4 :Burning;
    switch @5 :Switch;
    gap @6 :Gap;
    designate @7 :Designate;
    smoke @8 :Smoke;
    remove @9 :Remove;
    damage @10 :Damage;
    gunner @11 :Gunner;
    hit @12 :Hit;
    set @13 :Set;
    move @14 :Move;
    sound @15 :Sound;
    spawn @16 :Spawn;
    share @17 :Share;
  }
}

struct Expectation {
  t @0 :Int32;
  observer @1 :UInt32;
  target @2 :UInt32;
  spotted @3 :Bool;
  note @4 :Text;
  extra @5 :Text;
}

struct Claim {
  enum Means { check @0; team @1; alert @2; impact @3; }
  struct Ray { from @0 :Vec3; to @1 :Vec3; open @2 :Bool; }

  t @0 :Int32;
  means @1 :Means;
  target @2 :UInt32 = .noUnit;
  observer @3 :UInt32 = .noUnit;
  team @4 :Text;
  spotted @5 :Bool;
  slack @6 :Float64;
  state @7 :Text;
  pos @8 :Vec3;
  terms @9 :Text;  # JSON.
  extra @10 :Text;
  rays @11 :List(Ray);
  warnedAfter @12 :Float64 = nan;
}
