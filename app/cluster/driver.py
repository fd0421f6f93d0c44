"""Has Dask workers run `sightline` on one match each. `sightline compare --cluster` starts this with a plan file."""

import json
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from typing import TypedDict

UNUSABLE_INPUT = 2
RETRIES = 3
MOST_PENDING = 20_000  # The scheduler keeps each pending task in memory.


class Plan(TypedDict):
    address: str
    folder: str
    command: list[str]
    files: list[str]


def work_on(file: str, command: list[str], folder: str) -> bool:
    """Whether the file gave a result. Anything but a clean refusal raises, so that Dask tries again."""
    finished = subprocess.run(
        [*command, f"--only={file}"], cwd=folder, capture_output=True, text=True, errors="replace")
    if finished.returncode not in (0, UNUSABLE_INPUT):
        raise RuntimeError(f"{file}: sightline ended with status {finished.returncode}. {finished.stderr.strip()}")
    return finished.returncode == 0


def drive(plan: Plan) -> None:
    from distributed import Client, as_completed

    files = iter(plan["files"])
    done = refused = 0
    last_report = time.monotonic()
    with Client(plan["address"], timeout=10) as client:
        if not client.nthreads():
            print("waiting for a worker to join the scheduler", file=sys.stderr)
        pending = as_completed()

        def submit(count: int) -> None:
            pending.update(client.map(work_on, list(islice(files, count)), command=plan["command"],
                                      folder=plan["folder"], pure=False, retries=RETRIES))

        submit(MOST_PENDING)
        for future in pending:
            if future.result():
                done += 1
            else:
                refused += 1
            submit(1)
            if time.monotonic() > last_report + 3:
                last_report = time.monotonic()
                print(f"{done + refused} of {len(plan['files'])} matches", file=sys.stderr)
    print(f"matches done by the cluster: {done}; refused there and tried again here: {refused}", file=sys.stderr)


def main() -> int:
    try:
        drive(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    except ModuleNotFoundError as error:
        print(f"error: {error}; install python3-distributed, or set SIGHTLINE_PYTHON", file=sys.stderr)
    except (OSError, RuntimeError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        pass
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
