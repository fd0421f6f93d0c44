"""Holds the JSON Schemas to the parsers of the `sightline` in argv[1].

A valid example is spoiled one value at a time, and the schema and the parser must agree on each result.
"""
import copy
import json
import re
import subprocess
import sys
import tempfile
import tomllib
import unittest
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator

Json = dict[str, Any]

ROOT = Path(__file__).parents[2]
PROGRAM = sys.argv.pop(1)
LOG = json.loads((ROOT / "schemas/match-log.schema.json").read_text(encoding="utf-8"))
RULES = json.loads((ROOT / "schemas/rules.schema.json").read_text(encoding="utf-8"))
GONE = object()

# The parser lets these pass, and the schema is right to warn of them: a doubt of another shape stays a record of the
# server's own, terms of another shape stay an unknown field, and a mesh file ignores the axes of a box.
STRICTER = {("doubt", "kind"), ("doubt", "cause"), ("claim", "terms"), ("solid", "axes")}
# A line does not say whether it stands in a map log, where this may be left out.
LOOSER = {("remove", "t")}

STAGE = [
    {"type": "terrain", "origin": [-500, -500], "cell": 1000, "heights": [[0, 0], [0, 0]]},
    {"type": "foliage", "id": "bush", "center": [0, 190, 1.5], "size": [9, 5, 7]},
    {"type": "lamp", "id": "porch", "pos": [0, 0, 3], "radius": 9},
    {"type": "unit", "id": "a", "team": "blue", "viewRange": 400, "camo": 0.1},
    {"type": "unit", "id": "b", "team": "red", "viewRange": 400, "camo": 0.1},
    {"type": "pose", "t": 0, "id": "a", "pos": [0, 0, 0]},
    {"type": "pose", "t": 0, "id": "b", "pos": [0, 200, 0]},
]


def sources(*patterns: str) -> str:
    return "".join(path.read_text(encoding="utf-8") for pattern in patterns for path in sorted(ROOT.glob(pattern)))


def fields_read(source: str, calls: str = r"may|need|take|nested|list|added\w*") -> set[str]:
    return set(re.findall(rf'\b(?:{calls})\("(\w+)"', source))


LOG_PARSER = sources("core/data/replay/fields.h", "core/data/replay/json_in*.cpp", "core/data/replay/record_reader.cpp")


def objects_in(schema: Any) -> Iterator[Json]:
    if isinstance(schema, dict):
        if "properties" in schema and "type" in schema:
            yield schema
        for part in schema.values():
            yield from objects_in(part)


def types_of(schema: Json) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else list(types)


def spoiled_values(schema: Json) -> list[Any]:
    """Of the wrong type, and just outside each of its bounds."""
    values: list[Any] = [7 if "object" in types_of(schema) else [{"x": 1}, 7]]
    values += [schema["minimum"] - 1] if "minimum" in schema else []
    values += [schema["exclusiveMinimum"]] if "exclusiveMinimum" in schema else []
    values += [schema["maximum"] + 1] if "maximum" in schema else []
    values += ["none-of-these"] if "enum" in schema else []
    return values


def with_value(document: Json, path: tuple[Any, ...], value: Any) -> Json:
    changed = holder = copy.deepcopy(document)
    for step in path[:-1]:
        holder = holder[step] if isinstance(holder, list) else holder.setdefault(step, {})
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return changed


def run(name: str, text: str, *command: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / name).write_text(text, encoding="utf-8")
        (folder / "valley.r16").write_bytes(bytes(8))
        (folder / "town.obj").write_bytes((ROOT / "tests/samples/level.obj").read_bytes())
        return subprocess.run([PROGRAM, *command, name], cwd=folder, capture_output=True, encoding="utf-8", check=False)


class SchemaTest(unittest.TestCase):
    def assert_agree(self, schema: Json, documents: list[Json], complaint_of: Callable[[Json], str]) -> None:
        Draft7Validator.check_schema(schema)
        validator = Draft7Validator(schema)
        with ThreadPoolExecutor(2) as pool:
            complaints = list(pool.map(complaint_of, documents))
        differing = [f"{json.dumps(document)}: {complaint or 'only the schema refuses it'}"
                     for document, complaint in zip(documents, complaints)
                     if validator.is_valid(document) == bool(complaint)]
        self.assertFalse(differing, "\n" + "\n".join(differing))
        self.assertTrue(any(complaints) and not all(complaints))


class MatchLog(SchemaTest):
    @staticmethod
    def complaint_of(record: Json) -> str:
        """The parser refuses a record, or leaves it unread with a doubt."""
        result = run("match.jsonl", "\n".join(map(json.dumps, [*STAGE, record])), "info", "--json")
        if result.returncode != 0:
            return result.stderr
        causes = [doubt["cause"] for doubt in json.loads(result.stdout)["doubts"]]
        return "".join(cause for cause in causes if re.search("not read|is neither", cause))

    def changes(self, schema: Json, example: Json, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
        for name, field in schema["properties"].items():
            here = (*path, name)
            if name in example:
                yield here, GONE
            # Such a name was once free for a server's own use, so a value that is not ours stays an unknown field.
            if name not in fields_read(LOG_PARSER, r"added\w*"):
                yield from ((here, value) for value in spoiled_values(field))
            if "properties" in field and name in example:
                yield from self.changes(field, example[name], here)
            if "properties" in field.get("items", {}) and name in example:
                yield from self.changes(field["items"], example[name][0], (*here, 0))

    def test_the_parser_and_the_schema_refuse_the_same(self) -> None:
        records = []
        for definition in LOG["definitions"].values():
            examples = definition["examples"]
            records += examples
            for example in examples:
                for path, value in self.changes(definition, example):
                    # Some fields are read only beside others, so each is spoiled in an example that has it.
                    holders = [one for one in examples if path[0] in one] or examples[-1:]
                    if (example["type"], *path) not in STRICTER | LOOSER and (value is GONE or example is holders[0]):
                        records.append(with_value(example, path, value))
        self.assert_agree(LOG, records, self.complaint_of)

    def test_it_has_the_fields_that_the_parser_reads(self) -> None:
        objects = [set(one["properties"]) for one in objects_in(LOG)]
        self.assertEqual(set().union(*objects), fields_read(LOG_PARSER))
        for description in LOG_PARSER.split("\nvoid describe")[1:]:
            fields = fields_read(description.split("\n}")[0])
            self.assertTrue(any(fields <= one for one in objects), f"no record has all of {fields}")

    def test_it_has_the_choices_that_the_parser_offers(self) -> None:
        for definition in LOG["definitions"].values():
            for name, field in definition["properties"].items():
                if "enum" in field:
                    complaint = self.complaint_of({**definition["examples"][-1], name: "?"})
                    listed = re.split("must be (?:one of )?|is neither |, so it", complaint.strip())[1]
                    offered = re.split(", | n?or ", listed)
                    self.assertEqual(set(offered), set(field["enum"]) - {None}, complaint)

    def test_our_own_logs_are_valid(self) -> None:
        samples = ROOT / "tests/samples/format-2"
        with tempfile.TemporaryDirectory() as folder:
            exported = Path(folder) / "exported.jsonl"
            subprocess.run([PROGRAM, "export", samples / "every-record.slr", "-o", exported], check=True,
                           capture_output=True)
            lines = exported.read_text(encoding="utf-8") + sources("replays/staged/*.jsonl")
        records = [json.loads(line) for line in lines.splitlines()]
        self.assertEqual({record["type"] for record in records} - {"weather"}, set(LOG["definitions"]))
        for record in records:
            Draft7Validator(LOG).validate(record)


class RuleFile(SchemaTest):
    @staticmethod
    def complaint_of(rules: Json) -> str:
        def lines(table: Json, prefix: str) -> Iterator[str]:
            for name, value in table.items():
                if isinstance(value, dict):
                    yield from lines(value, f"{prefix}{name}.")
                else:
                    yield f"{prefix}{name} = {json.dumps(value)}\n".replace('":', '" =')
        return run("rules.toml", "".join(lines(rules, "")), "rules", "print").stderr

    def keys(self, schema: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Json]]:
        """Of tables that are alike, such as those of the classes, the first stands for all."""
        others = {"mine": schema["additionalProperties"]} if schema["additionalProperties"] else {}
        seen = []
        for name, part in {**schema["properties"], **others}.items():
            if "properties" not in part:
                yield (*path, name), part
            elif part not in seen:
                seen.append(part)
                yield from self.keys(part, (*path, name))

    def test_the_parser_and_the_schema_refuse_the_same(self) -> None:
        files = [with_value({}, (*table, "no_such_key"), 1) for table in ((), ("foliage",), ("sense", "mine"))]
        for path, key in self.keys(RULES):
            fine = [key[end] for end in ("minimum", "maximum") if end in key][-1:] + key.get("enum", [])
            halves = [key["minimum"] + 0.5] if key.get("type") == "integer" else []
            files += [with_value({}, path, value) for value in (*spoiled_values(key), *fine, *halves)]
        self.assert_agree(RULES, files, self.complaint_of)

    def test_it_has_the_keys_that_the_parser_declares(self) -> None:
        declarations = sources("core/**/*_keys.cpp", "core/**/*_rules.cpp")
        declared = set(re.findall(r'\.(?:add|choice)\(\s*"(\w+)"', declarations))
        self.assertGreater(len(declared), 100)
        self.assertEqual(declared - {name for one in objects_in(RULES) for name in one["properties"]}, set())

    def test_our_own_rule_files_are_valid(self) -> None:
        paths = [*ROOT.glob("resources/presets/*.toml"), *ROOT.glob("replays/staged/*.toml")]
        self.assertGreater(len(paths), 10)
        for path in paths:
            Draft7Validator(RULES).validate(tomllib.loads(path.read_text(encoding="utf-8")))


if __name__ == "__main__":
    unittest.main()
