"""Runs `compare --cluster` against a real scheduler and two workers on loopback, and kills one worker mid-run."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SIGHTLINE = sys.argv.pop(1)
MATCHES = 10


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the cluster never got there")
        time.sleep(0.01)


class Cluster(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "matches").mkdir()
        for seed in range(MATCHES):
            subprocess.run([SIGHTLINE, "generate", "--seed", str(seed), "--units", "10", "--duration", "120",
                            "-o", f"matches/{seed}.slr"], cwd=self.folder, check=True, capture_output=True)
        (self.folder / "matches/broken.slr").write_text("not a replay")

    def start(self, module, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.{module}", "--host", "127.0.0.1", "--no-dashboard",
             "--dashboard-address", "127.0.0.1:0", *arguments],
            cwd=self.folder, env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder)},
            stderr=subprocess.DEVNULL, start_new_session=True)
        self.addCleanup(self.kill, process)
        return process

    @staticmethod
    def kill(process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def test_a_lost_worker_changes_nothing(self):
        command = [SIGHTLINE, "compare", "matches", "--against", "armored-0.19", "--json"]
        local = subprocess.run([*command, "--work", "local"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(json.loads(local.stdout)["counts"]["done"], MATCHES)

        card = self.folder / "scheduler.json"
        self.start("dask_scheduler", "--port", "0", "--scheduler-file", str(card))
        wait_for(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        workers = [self.start("dask_worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        run = subprocess.Popen([*command, "--work", "shared", "--cluster", address], cwd=self.folder,
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(run.kill)

        def is_working(worker):
            return any(path.read_text() for path in Path(f"/proc/{worker.pid}/task").glob("*/children"))

        def results():
            return list((self.folder / "shared").glob("?" * 16 + ".json"))

        wait_for(lambda: results() and any(map(is_working, workers)))
        self.kill(workers[0] if is_working(workers[0]) else workers[1])
        self.assertLess(len(results()), MATCHES)

        output, complaints = run.communicate(timeout=300)
        self.assertIn(f"done by the cluster: {MATCHES}; refused there and tried again here: 1", complaints)
        self.assertEqual(run.returncode, 1)
        self.assertEqual(output, local.stdout)


if __name__ == "__main__":
    unittest.main()
