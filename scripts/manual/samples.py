"""Runs a page's `console` blocks, and puts what each command prints under it.

Each page has a folder of its own, with the bundled replays in it. These words may follow a block's language:

    file=NAME    the reader is to save this block under that name
    copy=PATH    this block is a copy of that file of the project
    head=N       show only the first N lines of each output
    only=REGEX   show only the paragraphs whose first line matches
    brief        the output is JSON; show the first item of each list, and the start of long texts
    refused      the command is meant to exit with status 2
"""
import json
import re
import shutil
import subprocess
import tempfile
import textwrap
from pathlib import Path
from typing import Any

from program import ROOT, ManualError, Program

BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.M | re.S)
WIDTH = 110
MORE = "…"


def prepare_folder(folder: Path) -> None:
    """As an installed copy has them: the staged logs would make each match of the gallery count twice."""
    shutil.copytree(ROOT / "replays", folder / "replays", ignore=shutil.ignore_patterns("staged", "*.notes.json"))
    for name in ("docs/examples", "tests/samples"):
        shutil.copytree(ROOT / name, folder / name)


def options_of(block: re.Match[str]) -> dict[str, str]:
    return {name: value for name, _, value in (word.partition("=") for word in block[2].split())}


def shortened(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{name}": {shortened(item)}' for name, item in value.items()) + "}"
    if isinstance(value, list):
        kept = value[:3] if value and isinstance(value[0], (int, float)) else value[:1]
        return "[" + ", ".join([*map(shortened, kept), *([MORE] if kept != value else [])]) + "]"
    if isinstance(value, str):
        return json.dumps(textwrap.shorten(value, 44, placeholder=" " + MORE), ensure_ascii=False)
    return json.dumps(round(value, 2) + 0 if isinstance(value, float) else value)


def excerpt(output: str, options: dict[str, str]) -> list[str]:
    if "brief" in options:
        fields = ",\n".join(f'  "{name}": {shortened(item)}' for name, item in json.loads(output).items())
        return ["{", *fields.splitlines(), "}"]
    paragraphs = output.rstrip().split("\n\n")
    if "only" in options:
        shown = [text if re.match(options["only"], text) else MORE for text in paragraphs]
        if set(shown) == {MORE}:
            raise ManualError(f"no paragraph starts with {options['only']}:\n{output}")
        paragraphs = [text for index, text in enumerate(shown) if text != MORE or shown[index - 1:index] != [MORE]]
    lines = re.sub(f"\n*^{MORE}$\n*", f"\n{MORE}\n", "\n\n".join(paragraphs), flags=re.M).strip("\n").splitlines()
    count = int(options.get("head", len(lines)))
    return lines[:count] + ([MORE] if count < len(lines) else [])


def wrapped(line: str) -> list[str]:
    """A page does not fold long lines, as a terminal does."""
    indent = " " * (len(line) - len(line.lstrip()))
    return textwrap.wrap(line, WIDTH, subsequent_indent=indent + "  " if indent else "", break_on_hyphens=False,
                         break_long_words=False) or [""]


def transcript(command: str, options: dict[str, str], program: Program, folder: Path) -> list[str]:
    run = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, env=program.environment(folder),
                         stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)
    # The rest of standard error is progress, which depends on the machine's speed.
    warnings = "".join(line for line in run.stderr.splitlines(True) if run.returncode > 1 or "warning:" in line)
    if run.returncode not in ((2,) if "refused" in options else (0, 1)):
        raise ManualError(f"`{command}` exited with {run.returncode}:\n{warnings}")
    if str(folder) in warnings + run.stdout:
        raise ManualError(f"`{command}` prints the folder that it ran in")
    # A replay's size depends on the version of zstd.
    output = re.sub(r"^(Wrote \S+\.slr: .*, )\d+ kB", rf"\1{MORE} kB", run.stdout, flags=re.M)
    shown = ([] if "brief" in options else warnings.splitlines()) + excerpt(output, options)
    lines = [part for line in shown for part in wrapped(line)]
    return [f"$ {command}", *lines, *([f"[exit status {run.returncode}]"] if run.returncode else [])]


def with_samples(page: str, program: Program, folder: Path | None = None) -> str:
    """The files that the page makes are left in `folder`, if one is given."""
    if folder is None:
        with tempfile.TemporaryDirectory() as scratch:
            return with_samples(page, program, Path(scratch))
    here = folder
    prepare_folder(here)

    def rewrite(block: re.Match[str]) -> str:
        options, body = options_of(block), block[3]
        if "copy" in options:
            body = (ROOT / options["copy"]).read_text(encoding="utf-8")
        if "file" in options:
            (here / options["file"]).write_text(body, encoding="utf-8")
        if block[1] == "console":
            body = "".join(f"{line}\n" for command in re.findall(r"^\$ (.*)", body, re.M)
                           for line in transcript(command, options, program, here))
        return f"```{block[1]}{block[2]}\n{body}```"
    return BLOCK.sub(rewrite, page)
