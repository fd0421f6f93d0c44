"""Photographs the real workbench on a display of its own, and has the commands draw their pictures."""
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from program import ROOT, ManualError, Program
from samples import with_samples

FOLDER = ROOT / "docs/pictures"
SCREEN = "1600x960"
BROWSER = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
           "--host-resolver-rules=MAP * ~NOTFOUND", "--hide-scrollbars", "--window-size=1100,1232"]


@dataclass
class Window:
    """`sightline open`, then each step for xdotool, then a picture of the window with `title`.

    The files that `page` makes are at hand.
    """
    arguments: str
    steps: tuple[str, ...] = ()
    title: str = "Sightline$"
    page: str = ""


@dataclass
class Output:
    """A command that writes the picture itself."""
    arguments: str
    page: str = ""


@dataclass
class Page:
    """The top of an HTML file that `page` makes, in a browser."""
    file: str
    page: str


def focus(title: str) -> str:
    return f"search --onlyvisible --name '{title}' windowfocus"


PICTURES: dict[str, Window | Output | Page] = {
    "barrel.png": Output("clip replays/barrel.slr --target viper --at 7 --size 1120x630"),
    "change.gif": Output("clip replays/barrel.slr --map-b wider.map.jsonl --shots cause,evidence --size 1120x630 "
                         "--fps 5", page="first-change.md"),
    "clip.gif": Output("clip replays/shot.slr --target viper --at 6 --fps 8"),
    "survey.png": Output("survey --map replays/battle.slr --from 328,584 --class lt"),
    "report.png": Page("answer.html", page="first-ticket.md"),
    "workbench.png": Window("replays/battle.slr --at 2:52.70 --observer u17 --target u5"),
    "ticket.png": Window("replays/battle.slr --target Anvil-5 --at 1:05", ("key ctrl+f",)),
    "shots.png": Window("replays/stale-range.slr --shooter anvil --at 9", ("key ctrl+k",)),
    "guards.png": Window("replays/far-guard.slr --at 6 --observer guard --target shade", ("key ctrl+h",)),
    "fog.png": Window("replays/fog.slr --at 7.1 --observer u41 --target u50 --overlay fog --view top-down"),
    "compare.png": Window("replays/battle.slr --set-b foliage.bush=0.2", ("key ctrl+b", "key shift+n")),
    "rules.png": Window("replays/shot.slr --target viper --at 6 --set-b foliage.firing_loss=0",
                        ("key ctrl+4", "type foliage.fir")),
    "sandbox.png": Window("replays/barrel.slr --target viper --observer scout --at 8", ("key b",)),
    "audit.png": Window("replays/battle.slr --set foliage.bush=0.2", ("key ctrl+u", "key Return")),
    "clip-dialog.png": Window("replays/shot.slr --target viper --at 6", ("key ctrl+shift+e",), "clip"),
    "senses.png": Window("replays/footsteps.slr --at 5 --observer bot --target shade"),
    "unknown.png": Window("tests/samples/misspelt-shot.jsonl --at 6 --observer a --target b"),
    "runner.png": Window("runner.jsonl --rules runner.toml --observer sentry --target runner --at 20",
                         page="first-game.md"),
    "generate.png": Window("", ("key ctrl+n", focus("Generate"), "key alt+i ctrl+a", "type matches"), "Generate"),
    "tickets.png": Window("", ("key alt+t", focus("tickets"), "type tickets.csv", "key Return"), page="disputes.md"),
    "lacking.png": Window("poses.csv --target viper --at 15", page="recordings.md"),
    "spring.png": Window("replays/fog.slr --rules spring --at 7.1 --observer u41 --target u50 --overlay fog "
                         "--view top-down"),
    "start.png": Window(""),
}


def wait_until_idle(process: subprocess.Popen[bytes]) -> None:
    """The window is drawn once none of its threads has wanted a processor for two seconds."""
    quiet = 0
    for _ in range(6000):
        if process.poll() is not None:
            raise ManualError(f"{process.args!r} ended with {process.returncode}")
        threads = subprocess.run(["ps", "-Lo", "state=", str(process.pid)], capture_output=True, check=False).stdout
        quiet = 0 if b"R" in threads or b"D" in threads else quiet + 1
        if quiet == 20:
            return
        time.sleep(0.1)
    raise ManualError(f"{process.args!r} never came to rest")


@contextmanager
def running(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def photograph(window: Window, folder: Path, environment: dict[str, str], output: Path) -> None:
    def tool(*words: str | Path) -> str:
        return subprocess.run(words, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    command = ["sightline", "open", *shlex.split(window.arguments)]
    with running(subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)) as process:
        # With no window manager, nothing else gives the window the keys. The status line shows no tip.
        wait_until_idle(process)
        for step in ("mousemove 1300 915", focus("Sightline$"), *window.steps):
            tool("xdotool", *shlex.split(step))
            wait_until_idle(process)
        tool("import", "-screen", "-window", tool("xdotool", "search", "--onlyvisible", "--name", window.title), output)


def make_picture(name: str, program: Program, display: str) -> None:
    picture = PICTURES[name]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with_samples((ROOT / "docs" / picture.page).read_text("utf-8") if picture.page else "", program, folder)
        environment = {**program.environment(folder), "DISPLAY": display}
        made = folder / name
        if isinstance(picture, Window):
            photograph(picture, folder, environment, made)
        elif isinstance(picture, Page):
            subprocess.run([*BROWSER, f"--screenshot={made}", picture.file], cwd=folder, env=environment,
                           capture_output=True, check=True)
        else:
            subprocess.run(["sightline", *shlex.split(picture.arguments), "-o", made], cwd=folder, env=environment,
                           stdout=subprocess.DEVNULL, check=True)
        if made.suffix == ".png":
            subprocess.run(["pngquant", "--strip", "--nofs", "--force", "--output", made, "192", made], check=True)
        (FOLDER / name).write_bytes(made.read_bytes())
    print(f"Wrote docs/pictures/{name}.", flush=True)


def make_pictures(program: Program, names: list[str]) -> None:
    if unknown := set(names) - set(PICTURES):
        raise ManualError(f"There is no picture {', '.join(unknown)}. They are {', '.join(PICTURES)}.")
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", f"{SCREEN}x24"]
    with running(subprocess.Popen(screen, stdout=subprocess.PIPE)) as server:
        assert server.stdout is not None
        display = f":{int(server.stdout.readline())}"
        for name in names or PICTURES:
            make_picture(name, program, display)
