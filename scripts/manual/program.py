"""Asks a built `sightline` what it knows."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


class ManualError(Exception):
    """Something that the writer of a page must mend."""


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def environment(self, home: Path) -> dict[str, str]:
        """Holds nothing of the user's: no display, language, settings or cache."""
        return {"PATH": f"{self.path.parent}{os.pathsep}{os.defpath}", "HOME": str(home), "LC_ALL": "C.UTF-8"}

    def ask(self, *arguments: str) -> Any:
        return json.loads(subprocess.run([self.path, *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
