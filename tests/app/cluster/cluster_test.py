"""Runs `compare --cluster` against a real scheduler and workers on loopback, started by the manual's own recipe."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SIGHTLINE = sys.argv.pop(1)
MANUAL = (Path(__file__).parents[3] / "docs/comparing.md").read_text(encoding="utf-8").replace("\\\n", " ")
MATCHES = 10
COMMAND = [SIGHTLINE, "compare", "matches", "--against", "armored-0.19", "--json"]


def recipe(word):
    line = next(line for line in MANUAL.splitlines() if word in line)
    return re.sub(r" +#.*", "", line).replace("10.0.0.1", "127.0.0.1")


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the cluster never got there")
        time.sleep(0.005)
    return value


def children_of(process):
    try:
        return [int(child) for path in Path(f"/proc/{process.pid}/task").glob("*/children")
                for child in path.read_text().split()]
    except OSError:
        return []


def kill(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Cluster(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        (cls.folder / "matches").mkdir()
        for seed in range(MATCHES):
            subprocess.run([SIGHTLINE, "generate", "--seed", str(seed), "--units", "10", "--duration", "120",
                            "-o", f"matches/{seed}.slr"], cwd=cls.folder, check=True, capture_output=True)
        (cls.folder / "matches/broken.slr").write_text("not a replay")
        for name in ("cluster.pem", "stranger.pem"):
            subprocess.run(recipe("openssl req").replace("cluster.pem", name), shell=True, cwd=cls.folder,
                           check=True, capture_output=True)

    def setUp(self):
        self.addCleanup(shutil.rmtree, self.folder / "shared", ignore_errors=True)
        card = self.folder / "scheduler.json"
        card.unlink(missing_ok=True)
        self.scheduler = self.start(f"{recipe('dask_scheduler')} --port 0 --scheduler-file {card}")
        wait_for(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def start(self, line):
        process = subprocess.Popen(
            f"exec {line}", shell=True, cwd=self.folder, stderr=subprocess.DEVNULL, start_new_session=True,
            env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder)})
        self.addCleanup(kill, process)
        return process

    def start_worker(self):
        line = recipe("dask_worker").replace("tls://127.0.0.1:8786", self.address).replace('"$(nproc)"', "1")
        return self.start(f"{line} --host 127.0.0.1 --no-nanny")

    def start_study(self, key="cluster.pem", address=None):
        run = subprocess.Popen(
            [*COMMAND, "--work", "shared", "--cluster", address or self.address, "--cluster-key", key],
            cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(run.kill)
        return run

    def results(self):
        return list((self.folder / "shared").glob("?" * 16 + ".json"))

    def test_a_lost_worker_changes_nothing(self):
        local = subprocess.run([*COMMAND, "--work", "local"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(json.loads(local.stdout)["counts"]["done"], MATCHES)

        workers = [self.start_worker() for _ in range(2)]
        run = self.start_study()
        kill(wait_for(lambda: self.results() and next(filter(children_of, workers), None)))
        self.assertLess(len(self.results()), MATCHES)

        output, complaints = run.communicate(timeout=300)
        self.assertIn(f"done by the cluster: {MATCHES}; refused there and tried again here: 1", complaints)
        self.assertEqual(run.returncode, 1)
        self.assertEqual(output, local.stdout)

    def test_a_match_that_crashes_on_every_try_is_one_failed_file(self):
        worker = self.start_worker()
        run = self.start_study()
        while run.poll() is None:
            for child in children_of(worker):
                try:
                    if b"--only=matches/3.slr" in Path(f"/proc/{child}/cmdline").read_bytes():
                        os.kill(child, signal.SIGKILL)
                except OSError:
                    pass
            if len(self.results()) == MATCHES - 1 and not children_of(run):
                break
            time.sleep(0.002)
        files = json.loads(run.communicate(timeout=300)[0])["files"]
        failed = {file["path"]: file["message"] for file in files if file["status"] == "failed"}
        self.assertEqual(list(failed), ["matches/3.slr", "matches/broken.slr"])
        self.assertIn("crashed", failed["matches/3.slr"])

    def test_a_lost_scheduler_is_one_line(self):
        run = self.start_study()
        self.assertIn("waiting for a worker", run.stderr.readline())
        kill(self.scheduler)
        complaints = run.communicate(timeout=300)[1]
        self.assertEqual(run.returncode, 2)
        self.assertRegex(complaints, r"\Aerror: [^\n]*was lost[^\n]*\n\Z")

    def test_a_stranger_is_not_let_in(self):
        runs = [self.start_study("stranger.pem"), self.start_study(address=self.address.replace("tls:", "tcp:"))]
        for run in runs:
            self.assertIn("let us in", run.communicate(timeout=300)[1])


if __name__ == "__main__":
    unittest.main()
