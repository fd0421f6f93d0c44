"""Makes all of the manual that the program can tell: samples, reference tables, schemas and pictures."""
import argparse
import difflib
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from diagram import check_diagram
from links import broken_links
from log_records import Schema, log_schema
from pictures import make_pictures
from program import ROOT, ManualError, Program
from reference import reference_tables, with_tables
from rule_keys import rules_schema
from samples import with_samples

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def schema_text(schema: Schema) -> str:
    """An object or a list that holds no other stands on one line."""
    text = json.dumps(schema, indent=2, ensure_ascii=False)
    return re.sub(r"\[\n[^][{}]*?\n *\]", lambda flat: re.sub(r"\n *", " ", flat[0]), text) + "\n"


def texts(program: Program, faults: list[str]) -> dict[Path, str]:
    """What each file should hold. A page whose commands fail stays as it is, and adds to `faults`."""
    tables = reference_tables(program)

    def page_text(page: Path) -> str:
        held = page.read_text(encoding="utf-8")
        try:
            return with_samples(with_tables(held, tables), program)
        except ManualError as error:
            faults.append(f"{page.relative_to(ROOT)}: {error}")
            return held
    with ThreadPoolExecutor(2) as pool:
        pages = dict(zip(PAGES, pool.map(page_text, PAGES)))
    return {
        **pages,
        ROOT / "schemas/match-log.schema.json": schema_text(log_schema()),
        ROOT / "schemas/rules.schema.json": schema_text(rules_schema(program)),
        ROOT / "docs/pictures/check.svg": check_diagram(program),
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/docs", description=__doc__)
    parser.add_argument("program", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("part", nargs="?", default="all", choices=("all", "text", "pictures", "check"))
    parser.add_argument("names", nargs="*", help="only these pictures")
    arguments = parser.parse_args()
    program = Program(arguments.program)

    faults: list[str] = []
    if arguments.part != "pictures":
        for path, text in texts(program, faults).items():
            name, held = str(path.relative_to(ROOT)), path.read_text(encoding="utf-8") if path.exists() else ""
            if held != text and arguments.part == "check":
                print(*difflib.unified_diff(held.splitlines(True), text.splitlines(True), name, "the program"), sep="")
                faults.append(f"{name} no longer matches the program. If that is right, run `scripts/docs text`.")
            elif held != text:
                path.write_text(text, encoding="utf-8")
                print(f"Wrote {name}.")
    if arguments.part in ("all", "pictures"):
        make_pictures(program, arguments.names)
    if arguments.part != "pictures":
        faults += broken_links(PAGES)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ManualError as failure:
        sys.exit(str(failure))
