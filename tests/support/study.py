"""A study folder, driven through the real Snakemake."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).resolve().parents[2]


def wait_until(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None, process.stdout.read()
        assert time.monotonic() < deadline
        time.sleep(0.002)


class StudyFolder:
    def __init__(self, path, **config):
        self.path = Path(path)
        self.config = config
        # A developer's real keys must never reach a test.
        self.env = {k: v for k, v in os.environ.items() if not k.endswith("_API_KEY")}
        (self.path / "config").mkdir(parents=True, exist_ok=True)

    def write(self, relative, text):
        file = self.path / relative
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def command(self, *arguments):
        self.write("config/config.yaml", json.dumps(self.config, indent=1, default=str))
        snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
        return [*snakemake, "--directory", str(self.path), "--cores", "2", *arguments]

    def start(self, *arguments):
        """Start a run in a process group of its own, as a terminal would."""
        return subprocess.Popen(
            self.command(*arguments),
            env=self.env,
            cwd=self.path,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            # A test run started with `&` would hand on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *arguments, fails=False):
        """Return all that the run printed."""
        process = self.start(*arguments)
        output, _ = process.communicate()
        assert bool(process.returncode) == fails, output
        assert "Traceback" not in output and "RuleException" not in output, output
        return output

    def responses(self):
        return pd.read_parquet(self.path / "results/responses.parquet")

    def table(self, name):
        return pd.read_csv(self.path / f"results/tables/{name}.csv", dtype={"year": str})
