"""The keys of a rule file, as the program lists them, and their JSON Schema."""
import re
import tempfile
from pathlib import Path
from typing import Any

from log_records import Schema
from program import Program

Key = dict[str, Any]

# The program lists these keys only where a file gives them a value. Formulas are in quotes, which marks them as such.
OPTIONAL_KEYS = """
[equipment.NAME]
when = "always"
camouflage = 0
view_range = 0
portable_cover = 0
thermal = 0
meter_factor = 1
instant_indicator = false

[modifier.NAME]
when = "time > 0"
camouflage = "time"
view_range_factor = "time"
hides = "time > 0"

[sense.NAME]
when = "time > 0"
ignores = []
units_block = false
detects = "time > 0"
gives = "spotted"
linger = 0

[sense.OTHER]
when = "time > 0"
gain = "time"
"""
OPEN_TABLES = ("equipment", "modifier", "sense")


def rule_keys(program: Program) -> dict[str, Key]:
    """Those of the default preset, and those of the tables that a studio names itself, under NAME."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "every-key.toml"
        path.write_text(OPTIONAL_KEYS, encoding="utf-8")
        listed = program.ask("rules", "print", str(path), "--json")["rules"]
    return {re.sub(r"\.(name|other)\.", ".NAME.", name, flags=re.I): key for name, key in listed.items()}


def value_schema(name: str, key: Key) -> Schema:
    value = key["value"]
    if "choices" in key:
        return {"enum": key["choices"]}
    if isinstance(value, bool):
        return {"type": "boolean"}
    if name.endswith((".intervals", ".drag")):
        row = {"type": "array", "items": {"type": "number", "minimum": 0}, "minItems": 2, "maxItems": 2}
        return {"type": ["array", "string"] if name.endswith(".drag") else "array", "items": row}
    if isinstance(value, list):
        return {"type": "array", "items": {"type": "string"}}
    bounds = {ours: key[theirs] for ours, theirs in (("minimum", "lowest"), ("maximum", "highest"))
              if key.get(theirs) is not None}
    if isinstance(value, str) and value != "inf":
        return {"type": ["string", "boolean" if name.endswith((".when", ".hides", ".detects")) else "number"], **bounds}
    return {"type": "integer" if key["unit"] == "count" else "number", **bounds}


def table(others: Schema | bool = False) -> Schema:
    return {"type": "object", "properties": {}, "additionalProperties": others}


def rules_schema(program: Program) -> Schema:
    root = table()
    presets = [preset["name"] for preset in program.ask("rules", "--json")["presets"]]
    variables = table({"description": "Its value until the log sets it", "type": ["number", "boolean", "string"]})
    root["properties"] = {
        "extends": {"description": "The preset or rule file to start from",
                    "anyOf": [{"enum": presets}, {"type": "string"}]},
        "name": {"description": "What to call these rules", "type": "string"},
        "description": {"description": "A line about them", "type": "string"},
        "vars": {**table(), "properties": {"unit": variables, "world": variables}},
        **{name: table(table()) for name in OPEN_TABLES},
    }
    root["properties"]["sense"]["additionalProperties"]["properties"]["terms"] = table(
        {"description": "A named step", "type": ["number", "boolean", "string"]})
    for name, key in rule_keys(program).items():
        *tables, leaf = name.split(".")
        if tables[0] in OPEN_TABLES and tables[1] != "NAME":
            continue
        holder = root
        for part in tables:
            named = holder["properties"]
            holder = holder["additionalProperties"] if part == "NAME" else named.setdefault(part, table())
        unit = f" ({key['unit']})" if key["unit"] and "choices" not in key else ""
        holder["properties"][leaf] = {"description": key["help"] + unit, **value_schema(name, key)}
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Sightline rule file", **root}
