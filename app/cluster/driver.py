"""Has Dask workers run `sightline` on one match each.

`sightline compare --cluster` starts this with a plan file, and finds the outcome in the same file afterwards.
"""

import json
import logging
import os
import subprocess
import sys
import time
import warnings
from concurrent.futures import CancelledError
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict

UNUSABLE_INPUT = 2
RETRIES = 3
MOST_PENDING = 20_000  # The scheduler keeps each pending task in memory.


class Plan(TypedDict):
    address: str
    key: str
    folder: str
    command: list[str]
    files: list[str]


def work_on(file: str, command: list[str], folder: str) -> bool:
    """Whether the file gave a result. Anything but a clean refusal raises, so that Dask tries again."""
    status = subprocess.run([*command, f"--only={file}"], cwd=folder, capture_output=True).returncode
    if status not in (0, UNUSABLE_INPUT):
        raise ChildProcessError(f"sightline crashed on it on every try, with status {status}")
    return status == 0


class Tally:
    def __init__(self, total: int) -> None:
        self.total = total
        self.done = 0
        self.refused = 0
        self.crashed: dict[str, str] = {}
        self.last_report = time.monotonic()

    def report_now_and_then(self) -> None:
        if time.monotonic() > self.last_report + 3:
            self.last_report = time.monotonic()
            print(f"{self.done + self.refused + len(self.crashed)} of {self.total} matches", file=sys.stderr)


def work_through(client: Any, plan: Plan, files: list[str], at_once: int, tally: Tally) -> list[str]:
    """Returns the files that Dask gave up on because workers died under them."""
    from distributed import KilledWorker, as_completed

    waiting = iter(files)
    pending = as_completed()
    file_of: dict[str, str] = {}
    suspects = []

    def submit(count: int) -> None:
        batch = list(islice(waiting, count))
        futures = client.map(
            work_on, batch, command=plan["command"], folder=plan["folder"], pure=False, retries=RETRIES)
        file_of.update(zip((future.key for future in futures), batch))
        pending.update(futures)

    submit(at_once)
    for future in pending:
        file = file_of.pop(future.key)
        try:
            if future.result():
                tally.done += 1
            else:
                tally.refused += 1
        except KilledWorker:
            suspects.append(file)
        except ChildProcessError as error:
            tally.crashed[file] = str(error)
        submit(1)
        tally.report_now_and_then()
    return suspects


def drive(plan: Plan) -> dict[str, str]:
    """Returns the files that crashed, each with its cause."""
    from distributed import Client, Security

    key = plan["key"]
    security = Security(require_encryption=True, tls_ca_file=key, tls_client_cert=key, tls_client_key=key) \
        if plan["address"].startswith("tls://") else None
    try:
        client = Client(plan["address"], timeout=10, security=security)
    except OSError as error:
        raise OSError(f"no scheduler at {plan['address']} let us in; check the address and the key") from error
    if not client.nthreads():
        print("waiting for a worker to join the scheduler", file=sys.stderr)

    tally = Tally(len(plan["files"]))
    try:
        # A dying worker takes all its matches with it, so each is tried alone before it gets the blame.
        suspects = work_through(client, plan, plan["files"], MOST_PENDING, tally)
        for file in work_through(client, plan, suspects, 1, tally):
            tally.crashed[file] = "every worker that took it died"
    except (CancelledError, Exception) as error:
        if client.status == "running" and not isinstance(error, CancelledError):
            raise
        raise OSError(f"the scheduler at {plan['address']} was lost") from error
    client.close()
    print(f"matches done by the cluster: {tally.done}; refused there and tried again here: {tally.refused}",
          file=sys.stderr)
    return tally.crashed


def main() -> None:
    # Dask logs a traceback from each of its threads when a connection breaks.
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    file = Path(sys.argv[1])
    outcome: dict[str, object]
    try:
        outcome = {"crashed": drive(json.loads(file.read_text(encoding="utf-8")))}
    except ModuleNotFoundError as error:
        outcome = {"error": f"{error}; install python3-distributed, or set SIGHTLINE_PYTHON"}
    except BaseException as error:
        outcome = {"error": str(error) or type(error).__name__}
    file.write_text(json.dumps(outcome), encoding="utf-8")
    os._exit(0)  # Dask's own exit handlers would wait for a scheduler that may be gone.


if __name__ == "__main__":
    main()
