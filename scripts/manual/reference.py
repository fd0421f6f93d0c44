"""The tables of the reference pages, by the names that the pages ask for them."""
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from log_records import GROUPS, Field, Record
from program import ManualError, Program
from rule_keys import Key, rule_keys

FORMULA_MEANINGS = {
    "if": "`a` if the condition holds, and otherwise `b`",
    "min": "The least of two or more numbers",
    "max": "The greatest of two or more numbers",
    "abs": "`x` without its sign",
    "clamp": "`x`, kept between `low` and `high`",
    "sqrt": "The square root of `x`",
    "pow": "`x` raised to the power",
    "exp": "e raised to the power `x`",
    "curve": "A line through the points, read at `x`. It is level outside them.",
    "has": "Whether that unit has the equipment or the tag",
    "in_ally_range": "Whether a living unit of that unit's team, itself included, has the variable over 0 and is at "
                     "most that far from it over the ground. This makes a jammer.",
    "in_team_range": "The same for a unit of the first one's team, and its distance from the second. "
                     "This makes a detector.",
    "distance": "Metres between the two positions, in 3D",
    "ground_distance": "Metres between them over the ground",
    "height": "Metres by which the target is above the observer",
    "off_body": "Degrees from the heading of the observer's hull to the target, over the ground",
    "off_look": "Degrees from the observer's `look` to the target, in 3D. It is measured from the mean of the spotter "
                "points to the mean of the check points.",
    "light": "The [light](stealth.md#how-a-guards-meter-works) at the target, from 0 to 1",
    "time": "Seconds since the start of the match",
    "rays": "How many rays were cast (senses only)",
    "open_rays": "How many of them are open (senses only)",
    "cover": "The least cover on an open ray (senses only)",
    "smoke_depth": "The fewest metres of smoke that an open ray crosses (senses only)",
    "foliage_depth": "The fewest metres of foliage that an open ray crosses (senses only)",
    "was_detected": "This sense's previous verdict for the pair. At first it is false. (senses only)",
    "from_last_seen": "Metres from where this sense last detected the target. It is very large if it never has. "
                      "(senses only)",
    "view_range": "Its view range, as recorded",
    "camo": "Its base camouflage, as recorded",
    "radar_range": "How far its radar reaches",
    "sonar_range": "How far its sonar reaches",
    "alertness": "Its alertness",
    "speed": "Its speed, in m/s",
    "class": "Its class, such as `'infantry'`",
    "team": "Its team's name",
    "burning": "Whether it is on fire",
    "since_fired": "Seconds since it last fired. It is very large if it never has.",
    "loudness": "Its loudest `sound` since this sense last checked the pair, or else 0",
}


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:]])


def flag_table(flags: Iterable[dict[str, Any]]) -> str:
    def spelt(flag: dict[str, Any]) -> str:
        value = flag["value"].split(":")[0] if flag["name"].startswith("-") else ""
        return f"`{flag['name'].replace(',', ', ')} {value}".strip() + "`" + (" (needed)" if flag["required"] else "")
    return table(("flag", "meaning"), ((spelt(flag), flag["help"]) for flag in flags))


def command_tables(commands: list[dict[str, Any]]) -> dict[str, str]:
    """A flag that most commands share stands once, and each command names those of them that it takes."""
    def identity(flag: dict[str, Any]) -> tuple[str, str]:
        return flag["name"], flag["help"]
    uses = Counter(identity(flag) for command in commands for flag in command["flags"])
    shared = {identity(flag): flag for command in commands for flag in command["flags"]
              if uses[identity(flag)] > len(commands) / 2 and flag["name"].startswith("-")}
    of_maps = [flag for flag in shared.values() if flag["group"] == "Maps"]
    common = [flag for flag in shared.values() if flag not in of_maps]
    sections = []
    for command in commands:
        own = [flag for flag in command["flags"] if identity(flag) not in shared]
        taken = [f"`{flag['name']}`" for flag in common if flag in command["flags"]]
        also = ["the [common flags](#common-flags)"] if len(taken) == len(common) else taken
        also += ["the [map flags](#map-flags)"] if any(flag in command["flags"] for flag in of_maps) else []
        listed = " and ".join(filter(None, (", ".join(also[:-1]), *also[-1:])))
        sections += [f"### {command['name']}", command["help"] + ".", flag_table(own)]
        sections += [f"It also takes {listed}."] if also else []
    return {
        "command list": table(("command", "what it does"), (
            (f"[`{command['name']}`](#{command['name']})", command["help"]) for command in commands)),
        "common flags": flag_table(common),
        "map flags": flag_table(of_maps),
        "commands": "\n\n".join(sections),
    }


def formula_tables(formulas: dict[str, list[str]]) -> dict[str, str]:
    names = {form.split("(")[0] for forms in formulas.values() for form in forms}
    if names != set(FORMULA_MEANINGS):
        raise ManualError(f"FORMULA_MEANINGS and the program differ in {sorted(names ^ set(FORMULA_MEANINGS))}")
    return {f"formula {group}": table(("function" if group == "functions" else "name", "value"), (
        (f"`{form}`", FORMULA_MEANINGS[form.split("(")[0]]) for form in forms)) for group, forms in formulas.items()}


def allowed(key: Key) -> str:
    if "choices" in key:
        return ", ".join(f"`{name}`" for name in key["choices"])
    if "lowest" not in key:
        return {bool: "true or false", list: "a list", str: "a formula"}[type(key["value"])]
    unit = "" if key["unit"] in ("", "fraction", "factor", "count") else f" {key['unit']}"
    if key["highest"] is None:
        return f"{key['lowest']:.10g}{unit} or more"
    return f"{key['lowest']:.10g} to {key['highest']:,.10g}{unit}"


def default(key: Key) -> str:
    """A star marks what the game's makers have published."""
    value = "inf" if key["value"] == "inf" else json.dumps(key["value"])
    return f"`{value}`" + (" ★" if key["standing"] == "published" else "")


def key_tables(keys: dict[str, Key]) -> str:
    """A table such as `class.*`, whose members have the same keys, gives the keys once and then the members' values."""
    sections: dict[str, dict[str, dict[str, Key]]] = {}
    for name, key in keys.items():
        parts = name.split(".")
        heading = parts[0] if len(parts) == 2 else f"{parts[0]}.NAME"
        sections.setdefault(heading, {}).setdefault(parts[-2], {})[parts[-1]] = key
    text = []
    for heading, members in sections.items():
        leaves = members.pop("NAME", None) or next(iter(members.values()))
        text.append(f"## {heading}")
        if not heading.endswith(".NAME"):
            text.append(table(("key", "default", "values", "meaning"), (
                (f"`{leaf}`", default(key), allowed(key), key["help"]) for leaf, key in leaves.items())))
            continue
        text.append(table(("key", "values", "meaning"), (
            (f"`{leaf}`", allowed(key), key["help"]) for leaf, key in leaves.items())))
        if len(members) > len(leaves):
            text.append(table(("NAME", "defaults"), ((f"`{member}`", ", ".join(
                f"{leaf} {default(key)}" for leaf, key in own.items())) for member, own in members.items())))
        elif members:
            text.append(table(("default for", *(f"`{member}`" for member in members)), (
                (f"`{leaf}`", *(default(own[leaf]) for own in members.values())) for leaf in leaves)))
    return "\n\n".join(text)


def field_rows(fields: list[Field], prefix: str = "") -> Iterable[Sequence[str]]:
    for one in fields:
        yield f"`{prefix}{one.name}`", one.kind.words, "**needed**" if one.needed else one.default, one.help
        yield from field_rows(one.kind.fields, prefix + one.name + ("." if one.kind.words == "object" else "[]."))


def record_section(record: Record) -> str:
    return "\n\n".join((f"### {record.name}", record.help, "\n".join(("```json", *record.examples, "```")),
                        table(("field", "type", "default", "meaning"), field_rows(record.fields))))


def reference_tables(program: Program) -> dict[str, str]:
    known = program.ask("reference", "json")
    presets = program.ask("rules", "--json")["presets"]
    return {
        **command_tables(known["commands"]),
        **formula_tables(known["formulas"]),
        "rule keys": key_tables(rule_keys(program)),
        "presets": table(("preset", "what it is"), (
            (f"`{preset['name']}`" + (" (the default)" if preset["default"] else ""), preset["description"])
            for preset in presets)),
        **{f"{name} records": "\n\n".join(map(record_section, records)) for name, records in GROUPS.items()},
    }


def with_tables(page: str, tables: dict[str, str]) -> str:
    def fill(match: re.Match[str]) -> str:
        return f"<!-- generated: {match[1]} -->\n{tables[match[1]]}\n<!-- end -->"
    return re.sub(r"<!-- generated: ([^\n]*) -->\n.*?<!-- end -->", fill, page, flags=re.S)
