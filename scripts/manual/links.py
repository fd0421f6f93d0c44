"""Finds links that lead nowhere, and pictures that no page shows."""
import re
from collections.abc import Iterator
from pathlib import Path

from program import ROOT


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(pages: list[Path]) -> Iterator[str]:
    reached = {ROOT / "README.md"}
    for page in pages:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            if target != page:
                reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.relative_to(ROOT)}: the link to {link} leads nowhere"
    for path in (*pages, *sorted((ROOT / "docs/pictures").iterdir())):
        if path not in reached:
            yield f"{path.relative_to(ROOT)}: no page links to it"
