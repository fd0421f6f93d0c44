"""Every record of the match log. Its reference page and its JSON Schema are both made from this table.

tests/scripts/schemas.py holds the table to the parser.
"""
import json
from dataclasses import dataclass, field
from typing import Any

Schema = dict[str, Any]


@dataclass
class Kind:
    """A type of value, as the page names it and as the schema checks it."""
    words: str
    schema: Schema
    fields: list["Field"] = field(default_factory=list)


@dataclass
class Field:
    name: str
    kind: Kind
    help: str
    default: str = ""
    needed: bool = False


@dataclass
class Record:
    name: str
    help: str
    examples: list[str]
    fields: list[Field]
    conditions: list[Schema] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.examples = [f'{{"type":"{self.name}",{example}}}' for example in self.examples]


def need(name: str, kind: Kind, text: str) -> Field:
    return Field(name, kind, text, needed=True)


def or_null(schema: Schema) -> Schema:
    """In a log, null is the same as leaving a field out."""
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return {**schema, "type": [*types, "null"], **choices}


def object_schema(fields: list[Field]) -> Schema:
    properties = {one.name: {"description": one.help, **(one.kind.schema if one.needed else or_null(one.kind.schema))}
                  for one in fields}
    needed = [one.name for one in fields if one.needed]
    return {"type": "object", "properties": properties, **({"required": needed} if needed else {})}


def number(words: str, **bounds: float) -> Kind:
    return Kind(words, {"type": "number", **bounds})


def choice(*names: str) -> Kind:
    return Kind(", ".join(f"`{name}`" for name in names), {"type": "string", "enum": list(names)})


def many(words: str, item: Kind, **bounds: int) -> Kind:
    return Kind(words, {"type": "array", "items": item.schema, **bounds}, item.fields)


def numbers(words: str, count: int) -> Kind:
    return many(words, NUMBER, minItems=count, maxItems=count)


def nested(*fields: Field) -> Kind:
    return Kind("object", object_schema(list(fields)), list(fields))


def needs(*names: str) -> Schema:
    return {"required": list(names)}


def either(*ways: Schema) -> Schema:
    return {"anyOf": list(ways)}


def when(name: str, value: str, then: Schema) -> Schema:
    return {"if": {"properties": {name: {"const": value}}, **needs(name)}, "then": then}


def action_value(action: str, kind: Kind) -> Schema:
    return when("action", action, {"properties": {"value": kind.schema}, **needs("value")})


TEXT = Kind("text", {"type": "string"})
FLAG = Kind("true or false", {"type": "boolean"})
UNIT = Kind("a unit's id", TEXT.schema)
NUMBER = number("number")
DEGREES = number("degrees")
AMOUNT = number("0 or more", minimum=0)
LENGTH = number("metres", minimum=0)
FRACTION = number("0 to 1", minimum=0, maximum=1)
SECONDS = number("seconds", minimum=0, maximum=86400)
POINT = numbers("[x, y, z]", 3)
POINTS = many("points", POINT)
OWN_POINTS = many("points", POINT, maxItems=64)
NAMES = many("list of texts", TEXT)
VARS = Kind("{name: value}", {"type": "object"})
AXES = choice("sightline", "unreal", "unity", "godot")

T = need("t", SECONDS, "When it happens.")
WHO = need("id", UNIT, "The unit.")
OBJECT = [Field("id", TEXT, "Its name in explanations, and in later records.", "its type and a number"),
          Field("t", SECONDS, "When it appears.", "from the start")]
TAGS = Field("tags", NAMES, "Names that your rules can refer to.")
ATTITUDE = [
    Field("yaw", DEGREES, "Where it faces, clockwise from north.", "0"),
    Field("pitch", DEGREES, "How far its nose is raised.", "0"),
    Field("roll", DEGREES, "How far its right side is lowered.", "0"),
    Field("rot", numbers("[x, y, z, w]", 4),
          "A quaternion in place of the three angles. The match must set an engine's `axes`."),
]
BOX = [
    Field("center", POINT, "The middle of the box."),
    Field("size", numbers("[right, forward, up]", 3), "The whole length of each edge."),
    *ATTITUDE,
    Field("axes", many("three vectors", POINT, minItems=3, maxItems=3),
          "Three half-edges, in place of `size` and the angles. They need not be perpendicular."),
]
IS_BOX = either(needs("center", "size"), needs("center", "axes"))
MAP_AXES = Field("mapAxes", choice(*AXES.schema["enum"], "blender"), "What exported the `file`.", "the match's `axes`")
ASSUMED = Field("assumed", NAMES, "The names of the fields that were inferred and not recorded.")

MATCH = [
    Record("match", "Settings for the whole match. A log has at most one.", [
        '"name":"Two tanks","tickRate":30,"rules":"wot","allClaims":true'], [
        Field("name", TEXT, "What to call the match."),
        Field("tickRate", number("0.1 to 1000", minimum=0.1, maximum=1000), "Ticks in a second.", "30"),
        Field("axes", AXES, "Whose axes and units of length the log is in.", "`sightline`"),
        Field("rules", TEXT, "A preset, or a rule file beside the log.", "`armored-0.21`"),
        Field("rulesToml", TEXT, "The text of a rule file, for a log that carries its own rules."),
        Field("seed", Kind("whole number", {"type": "integer"}), "Decides how shells scatter.", "0"),
        Field("mode", choice("pvp", "pve"), "Whether players meet players, or AI.", "`pvp`"),
        Field("difficulty", choice("easy", "medium", "hard"), "Chooses the handicap of `ai` units in PvE."),
        Field("ambientLight", FRACTION, "The light where no lamp shines.", "1"),
        Field("vars", VARS, "The first values of the world's variables."),
        Field("startedAt", TEXT, "The date and time of the start."),
        Field("mapName", TEXT, "The map's name. A log with no map looks for `MAPNAME.map.jsonl`."),
        Field("recorder", TEXT, "The id of the unit whose view this is, if it is one player's."),
        Field("allPoses", FLAG, "False says that a unit with no position may still be in play.", "true"),
        Field("complete", FLAG, "False says that a part of the match is missing.", "true"),
        Field("timeLimit", SECONDS, "When the players' clock would run out."),
        Field("endsWithClock", FLAG, "False says that `end` is not when the players' clock ran out.", "true"),
        Field("allClaims", FLAG, "True says that every transition has its claim.", "false"),
        Field("allChecks", FLAG, "True says that every check has its claim.", "false"),
        Field("claimsCountContacts", FLAG, "True says that the server claims a contact as spotted.", "false"),
        Field("engineVersion", TEXT, "The version of Spring or Warzone 2100 that played the match."),
        Field("opensAt", SECONDS, "Written by `slice`: where its range begins."),
        Field("inspect", FLAG, "Written by `slice`: false, since it carries the doubts of the whole match.", "true"),
        Field("extraAxes", TEXT, "Written by Sightline: the axes that unknown records were written in."),
    ]),
    Record("unit", "Declares something that can see or be seen. It is in the match from its first pose.", [
        '"id":"c","team":"red","name":"Viper-7","class":"td","viewRange":300,"camo":0.25',
        '"id":"d","team":"red","weapon":{"kind":"autocannon"},"dims":{"height":2},"checkPoints":[[0,0,1]]'], [
        need("id", TEXT, "What other records call it."),
        need("team", TEXT, "Its team. Units of different teams are enemies."),
        Field("name", TEXT, "The player's nickname."),
        Field("vehicleType", TEXT, "Its model. A table of figures can go by this."),
        Field("class", choice("mbt", "lt", "afv", "td", "spg", "infantry", "aircraft", "ship"),
              "Gives its size and its penalties. The first five are main battle tank, light tank, scout vehicle, "
              "tank destroyer and artillery.", "`mbt`"),
        Field("viewRange", LENGTH, "Its view range, before equipment.", "unknown"),
        Field("camo", FRACTION, "Its base camouflage.", "unknown"),
        Field("camoMoving", FRACTION, "What is left of `camo` while it moves.", "by the rules"),
        Field("camoFiring", FRACTION, "What is left of `camo` after a shot.", "by the rules"),
        Field("assumed", NAMES, "Which of `viewRange` and `camo` are guesses."),
        Field("equipment", NAMES, "Items that the rules list under `equipment`."),
        Field("weapon", nested(
            Field("kind", choice("cannon", "atgm", "autocannon"), "An `atgm` is a guided missile.", "`cannon`"),
            Field("magazine", Kind("1 or more", {"type": "integer", "minimum": 1}), "Shots between reloads.", "1"),
            Field("loader", choice("auto", "human"), "What loads it.", "`auto`"),
            Field("penalty", FRACTION, "The camouflage that a shot costs.", "by class")), "Its main weapon."),
        Field("dims", nested(
            Field("length", LENGTH, "The hull's length."),
            Field("width", LENGTH, "The hull's width."),
            Field("hullHeight", LENGTH, "From the ground to the hull's roof."),
            Field("height", LENGTH, "From the ground to the turret's roof."),
            Field("turretLength", LENGTH, "The turret's length."),
            Field("turretWidth", LENGTH, "The turret's width."),
            Field("barrel", LENGTH, "From the turret's axis to the muzzle.")), "Its size.", "by class"),
        Field("spotters", OWN_POINTS, "Its own spotter points, fixed to the hull.", "by the rules"),
        Field("checkPoints", OWN_POINTS, "Its own check points, fixed to the hull.", "by the rules"),
        Field("ai", FLAG, "Whether the game plays it.", "false"),
        Field("mind", choice("guard", "countersniper"), "Gives it a meter for each enemy."),
        Field("alertness", AMOUNT, "Multiplies the gain of its meters.", "1"),
        Field("radarRange", LENGTH, "How far its radar reaches."),
        Field("sonarRange", LENGTH, "How far its sonar reaches."),
        Field("vars", VARS, "The first values of its variables."),
        TAGS,
        Field("dispersionKey", TEXT, "Written by `--anonymise`, so that its shells scatter as before."),
    ]),
    Record("doubt", "Something that the recorder knows to be missing. Verdicts that hang on it become unknown.", [
        '"kind":"input","cause":"the shots of b were not logged","touches":[{"value":"shots","id":"b","t":5}]'], [
        need("kind", TEXT, "A short name for this sort of doubt."),
        need("cause", TEXT, "What is missing, in words."),
        Field("cure", TEXT, "What would settle it, in words."),
        Field("severity", choice("warning", "error"), "How `validate` lists it.", "`warning`"),
        Field("touches", many("list of objects", nested(
            need("value", Kind("[a name](#what-a-doubt-can-touch)", choice(
                "unit", "facing", "tilt", "turret", "motion", "shots", "burning", "designation", "figures", "light",
                "smoke", "obstacle", "map", "foliage", "team", "claims", "expectations", "variables", "look", "sounds",
                "tags").schema), "What is not known."),
            Field("id", UNIT, "Whom it concerns.", "all units"),
            Field("t", SECONDS, "When it begins.", "the start"),
            Field("until", SECONDS, "When it ends.", "the end"),
            Field("place", POINTS, "One point, or two for a line. Only rays that pass there are concerned."),
            Field("radius", LENGTH, "How near to `place` they must pass."),
            Field("name", TEXT, "The one variable or object that is meant."))), "The values that it leaves open."),
    ]),
    Record("end", "The end of the match. Without it, the match ends on its last record and is not known to be "
           "complete.", ['"t":20'], [T]),
]

MAP = [
    Record("terrain", (
        "A tile of ground. Give its heights, or a heightmap `file`. Each cell is split from south-west "
        "to north-east. Outside all tiles there is no ground."), [
        '"origin":[-500,-500],"cell":1000,"heights":[[0,0],[0,0]]',
        '"file":"valley.r16","cell":2,"heights":[0,120]'], [
        *OBJECT,
        Field("origin", numbers("[x, y]", 2), "Where the south-west sample lies.", "[0, 0]"),
        Field("cell", number("metres", minimum=0.001), "The distance between samples."),
        Field("heights", Kind("rows of metres", {"type": "array", "minItems": 2}),
              "The rows run from south to north, and `null` is unknown ground. "
              "With a `file`, give [low, high]: the metres at black and at white."),
        Field("water", number("metres"), "The level of the water.", "none"),
        Field("file", TEXT, "A heightmap."),
        Field("flip", FLAG, "The first row of the `file` is the southern one.", "false"),
        Field("byteOrder", choice("little", "big"), "The byte order of a raw `file`.", "`little`"),
        MAP_AXES,
    ], [{"if": needs("file"),
         "then": {"if": {"properties": {"file": {"pattern": r"\.(r8|r16|raw)$"}}}, "then": needs("cell", "heights")},
         "else": {**needs("cell", "heights"), "properties": {"heights": {"items": {"type": "array"}}}}}]),
    Record("solid", "Something that blocks rays. It is a box, or a list of triangles, or a mesh `file`.", [
        '"id":"barn","center":[-50,150,4],"size":[20,12,8],"yaw":30',
        '"id":"rock","vertices":[[50,50,0],[55,50,0],[50,55,3]],"triangles":[[0,1,2]]',
        '"id":"town","file":"town.obj","foliage":["tree"]'], [
        *OBJECT, Field("center", POINT, "The middle of a box, or where a mesh's origin goes."), *BOX[1:],
        Field("vertices", POINTS, "The corners of a mesh."),
        Field("triangles", many("lists of three indices", many(
            "", Kind("", {"type": "integer", "minimum": 0}), minItems=3, maxItems=3)),
            "Its faces. The first vertex is 0."),
        Field("file", TEXT, "An OBJ or glTF mesh."),
        Field("scale", AMOUNT, "Metres in one unit of the `file`.", "1"),
        Field("up", choice("y", "z"), "The up axis of the `file`.", "`y`"),
        MAP_AXES,
        Field("foliage", NAMES, "Parts of the `file` that are named with these words are foliage."),
        Field("leaveOut", NAMES, "Parts of the `file` that are named with these words are left out."),
        Field("approximate", FLAG, "It is only a bounding box of the real thing.", "false"),
        Field("blocks", many("list of `sight`, `laser`, `shell`", choice("sight", "laser", "shell")),
              "What it stops.", "all three"),
        TAGS,
    ], [either(IS_BOX, needs("vertices", "triangles"), needs("file"))]),
    Record("foliage", "A plant. It gives cover to what is behind it. Give `center`, with `size` or `axes`.", [
        '"id":"hedge","kind":"bush","center":[0,190,1.5],"size":[9,5,7]'], [
        *OBJECT, *BOX,
        Field("kind", choice("bush", "sparse", "canopy", "fallen"), "Chooses its cover in the rules.", "`bush`"),
        Field("shape", choice("ellipsoid", "box"), "How it fills its box.", "`ellipsoid`"),
        Field("camo", FRACTION, "Its own cover, in place of that of its kind."),
        Field("approximate", FLAG, "It is only a box round the real plant.", "false"),
        TAGS,
    ], [IS_BOX]),
    Record("lamp", "A light, by which guards see.", [
        '"id":"street","pos":[5,5,4],"radius":12,"direction":[0,0,-1],"cone":70'], [
        *OBJECT,
        need("pos", POINT, "Where it is."),
        need("radius", number("metres", exclusiveMinimum=0), "Where its light ends."),
        Field("intensity", AMOUNT, "Its light at the middle.", "1"),
        Field("direction", POINT, "Where a spotlight points."),
        Field("cone", number("degrees", minimum=0), "A spotlight's whole angle. It needs `direction`."),
    ], [{"dependencies": {"cone": ["direction"]}}]),
    Record("zone", "A named place, such as a sniper's perch or a team's start. Give `center`, with `size` or `axes`.", [
        '"id":"tower","center":[9,9,9],"size":[4,4,4],"perch":0.5'], [
        *OBJECT, *BOX,
        Field("perch", AMOUNT, "Multiplies a countersniper's gain while the sniper stands in it."),
    ], [IS_BOX]),
    Record("probe", "A ray that your game's own physics cast. `validate` tests the map against it.", [
        '"from":[0,0,2],"to":[0,200,2],"blocked":false'], [
        need("from", POINT, "Where it starts."),
        need("to", POINT, "Where it ends."),
        need("blocked", FLAG, "Whether it hit anything."),
        Field("t", SECONDS, "When it was cast.", "the start"),
    ]),
    Record("guide", "Something to draw as an overlay. It changes no verdict.", [
        '"layer":"path","label":"flank","t":1,"until":6,"id":"a","lines":[[0,0,0],[9,9,0]]'], [
        need("layer", TEXT, "The overlay: `spawn`, `navmesh`, `interest`, `path`, `meeting`, or a name of your own."),
        Field("label", TEXT, "Its caption."),
        Field("t", SECONDS, "When it appears.", "the start"),
        Field("until", SECONDS, "When it goes.", "the end"),
        Field("id", UNIT, "The unit that it belongs to."),
        Field("pos", POINT, "Its place."),
        Field("side", LENGTH, "The side of a square round that place."),
        Field("order", AMOUNT, "Its step, for an overlay that is stepped through."),
        Field("lines", POINTS, "The ends of its lines, in pairs."),
    ]),
]

TIMED = [
    Record("pose", (
        "Where a unit is. Between two poses it moves evenly and turns the short way round. After the last "
        "it stands still. Poses are kept to 1 mm and 0.001°."), [
        '"t":1,"id":"a","pos":[0,8,0],"yaw":90,"turret":-20,"gun":2'], [
        T, WHO,
        need("pos", POINT, "The ground under the centre of its hull."),
        *ATTITUDE,
        Field("turret", DEGREES, "How far the turret is turned from the hull, clockwise.", "not recorded"),
        Field("gun", DEGREES, "The gun's elevation.", "not recorded"),
        Field("look", numbers("[bearing, elevation]", 2), "Where its head points, in the world.", "along the gun"),
        Field("light", AMOUNT, "The light on it, from 0 to 1, if your game knows that.", "by the lamps"),
        Field("velocity", POINT, "The engine's own, in m/s. Only the `spring` rules read it."),
    ]),
    Record("absent", "The unit's position is unknown until its next pose.", ['"t":4,"id":"a"'], [T, WHO]),
    Record("gap", "The recorder lost this stretch. No unit is moved across it.", ['"t":4,"until":6'], [
        need("t", SECONDS, "When it begins."), need("until", SECONDS, "When it ends.")]),
    Record("fire", "A unit fires. With `origin` and `velocity`, its shell is flown too.", [
        '"t":5,"id":"b","origin":[0,198,2],"velocity":[0,-900,1]'], [
        T, WHO,
        Field("origin", POINT, "Where the shell starts."),
        Field("velocity", POINT, "The shell's velocity, in m/s."),
        Field("gravity", number("m/s²", minimum=0), "The pull on this shell.", "by the rules"),
        ASSUMED,
    ]),
    Record("hit", "A unit is hit.", ['"t":5.2,"id":"a","by":"b"'], [T, WHO, Field("by", UNIT, "Who hit it.")]),
    Record("destroyed", "A unit dies, and becomes a wreck.", ['"t":9,"id":"a","by":"b"'], [
        T, WHO, Field("by", UNIT, "Who killed it."), ASSUMED]),
    Record("spawn", "A destroyed unit lives again at its next pose. It is not moved there from its wreck.", [
        '"t":12,"id":"a"'], [T, WHO]),
    Record("burning", "A unit catches fire, or the fire goes out.", ['"t":6,"id":"a","on":true'], [
        T, WHO, Field("on", FLAG, "Whether it burns.", "true")]),
    Record("designate", "A unit marks an enemy, which costs that enemy camouflage.", [
        '"t":7,"id":"a","target":"b"'], [T, WHO, need("target", UNIT, "The enemy.")]),
    Record("smoke", "A ball of smoke appears.", ['"t":8,"center":[0,100,0],"radius":12,"duration":15'], [
        T, need("center", POINT, "Its middle."), need("radius", LENGTH, "Its radius."),
        need("duration", SECONDS, "How long it lasts."), TAGS]),
    Record("set", "Variables get new values, which hold until they are next set.", [
        '"t":12,"id":"a","vars":{"viewRange":445}'], [
        T, Field("id", UNIT, "Whose they are.", "the world's"),
        need("vars", VARS, "The new values. Here `null` means unknown.")]),
    Record("sound", "A unit makes a sound.", ['"t":3,"id":"a","loudness":40'], [
        T, WHO, need("loudness", NUMBER, "Your rules give it a meaning.")]),
    Record("share", "One team is shown whatever another is shown.", ['"t":6,"from":"blue","to":"red"'], [
        T, need("from", TEXT, "The team that gives."), need("to", TEXT, "The team that is shown."),
        Field("on", FLAG, "False ends it.", "true")]),
    Record("move", (
        "A solid box or a foliage volume moves. It stands as declared until its first `move`. It then goes "
        "straight from each to the next, and stays at the last. Give a place, a turn or both."), [
        '"t":7,"id":"bush","center":[5,190,1.5]'], [
        T, need("id", TEXT, "The object."), Field("center", POINT, "Its new middle."),
        Field("yaw", DEGREES, "Where it now faces."),
        Field("rot", ATTITUDE[-1].kind, "A quaternion in place of `yaw`. The match must set an engine's `axes`."),
    ], [either(needs("center"), needs("yaw"), needs("rot"))]),
    Record("remove", (
        "A solid, a foliage volume, a lamp or a tile goes. To change the ground, remove its tile and "
        "write it again with the same `t`."), ['"t":9,"id":"bush"'], [
        Field("t", SECONDS, "When it goes. Only a map log may leave this out, which deletes the object from the maps "
              "before it."),
        need("id", TEXT, "The object.")]),
    Record("switch", "A lamp is turned on or off.", ['"t":2,"id":"porch","on":false'], [
        T, need("id", TEXT, "The lamp."), need("on", FLAG, "Whether it now shines.")]),
    Record("damage", "A part that fire control needs is broken.", ['"t":4,"id":"a","part":"loader"'], [
        T, WHO, need("part", choice("sight", "gunner", "loader"), "The part.")]),
    Record("gunner", "One thing that a gunner does.", [
        '"t":4,"id":"a","action":"aim","bearing":12.5,"elevation":-0.25',
        '"t":4,"id":"a","action":"ammo","value":"heat"',
        '"t":5,"id":"a","action":"trigger"'], [
        T, WHO,
        need("action", Kind("[a name](#what-a-gunner-can-do)", choice(
            "aim", "nudge", "mode", "ammo", "zoom", "warning", "lase", "mark", "next", "previous", "clear", "trigger",
            "smoke", "range").schema), "What the gunner does."),
        Field("bearing", DEGREES, "The reticle's bearing, in the world."),
        Field("elevation", DEGREES, "The reticle's elevation, in the world."),
        Field("dx", NUMBER, "The mouse's move to the right, in screen points."),
        Field("dy", NUMBER, "The mouse's move upward, in screen points."),
        Field("value", Kind("text or number", {"type": ["string", "number"]}), "What the action chooses."),
    ], [when("action", "aim", either(needs("bearing"), needs("elevation"))),
        action_value("mode", choice("auto", "semi", "manual")),
        action_value("ammo", choice("apfsds", "heat", "he", "coax", "roof")),
        action_value("warning", choice("off", "warn", "automatic")),
        action_value("zoom", number("", exclusiveMinimum=0)),
        action_value("range", number("", exclusiveMinimum=0))]),
]

VERDICTS = [
    Record("claim", "What the server decided. It is shown beside Sightline's result and never mixed into it.", [
        '"t":5.1,"means":"team","team":"blue","target":"b","spotted":true',
        '"t":5.1,"means":"check","observer":"a","target":"b","spotted":true,"terms":{"distance":200}',
        '"t":8,"means":"alert","observer":"a","target":"b","state":"combat"',
        '"t":9,"means":"impact","observer":"a","pos":[0,199,1]'], [
        T,
        Field("means", choice("team", "check", "alert", "impact"), "What is claimed. The table below says what each "
              "one needs.", "`check` with an `observer`, or else `team`"),
        Field("target", UNIT, "The unit that is looked for."),
        Field("observer", UNIT, "The unit that looks, or that fired."),
        Field("team", TEXT, "The team that gains or loses the target."),
        Field("spotted", FLAG, "The verdict."),
        Field("state", TEXT, "The state that a guard's meter enters."),
        Field("pos", POINT, "Where a shell landed."),
        Field("slack", SECONDS, "How far `t` may be off.", "0"),
        Field("terms", Kind("{name: number}", {"type": "object"}), "The numbers of the game's own check."),
        Field("rays", many("list of objects", nested(
            need("from", POINT, "Where it starts."), need("to", POINT, "Where it ends."),
            need("open", FLAG, "Whether it got through."))), "The rays of the game's own check."),
        Field("warnedAfter", SECONDS, "The claim is inferred from a warning that the target got this much later."),
    ], [when("means", "team", needs("team", "target", "spotted")),
        when("means", "check", needs("observer", "target", "spotted")),
        when("means", "alert", needs("observer", "target", "state")),
        when("means", "impact", needs("observer", "pos")),
        either(needs("means"), needs("observer", "target", "spotted"), needs("team", "target", "spotted"))]),
    Record("expect", "A settled verdict, which `sightline verify` checks. `sightline pin` writes one.", [
        '"t":5.1,"observer":"a","target":"b","spotted":true,"note":"ticket 4711"'], [
        T, need("observer", UNIT, "The unit that looks."), need("target", UNIT, "The unit that is looked for."),
        need("spotted", FLAG, "The verdict that is right."), Field("note", TEXT, "Why it matters.")]),
]

GROUPS = {"match": MATCH, "map": MAP, "timed": TIMED, "verdicts": VERDICTS}


def log_schema() -> Schema:
    records = [record for group in GROUPS.values() for record in group]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "One record of a Sightline match log",
        "description": "Each line of a log is one such object. Records and fields of your own are allowed.",
        "type": "object",
        "required": ["type"],
        "properties": {"type": either({"enum": [record.name for record in records]}, TEXT.schema)},
        "allOf": [when("type", record.name, {"$ref": f"#/definitions/{record.name}"}) for record in records],
        "definitions": {record.name: {
            "description": record.help,
            **object_schema(record.fields),
            **({"allOf": record.conditions} if record.conditions else {}),
            "examples": [json.loads(example) for example in record.examples],
        } for record in records},
    }
