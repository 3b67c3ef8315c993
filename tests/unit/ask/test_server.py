import sys
from pathlib import Path

import psutil
import pytest

from examinee.errors import StudyError
from support.study import ROOT


@pytest.fixture
def local(desk):
    """A `local` provider whose command is a wrapper script around the real server."""
    desk.model["provider"] = "local"

    def start(script):
        provider = str(ROOT / "tests/support/provider.py")
        command = ["sh", "-c", script, sys.executable, provider, "{port}", "{model}"]
        desk.config["providers"] = {"local": {"command": command, "startup_s": 60}}
        return desk.config["providers"]["local"]

    return start


def server_ends():
    try:
        server = psutil.Process(int(Path("pid").read_text()))
        return not psutil.wait_procs([server], timeout=10)[1] or server.status() == "zombie"
    except psutil.NoSuchProcess:
        return True


def test_the_server_is_started_once_stopped_and_not_needed_again(desk, local, monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", "secret")
    local('echo "$3$OPENROUTER_API_KEY" >> starts; "$0" "$1" "$2" & echo $! > pid; wait')
    assert len(desk.ask()) == len(desk.ask()) == 12
    assert Path("starts").read_text() == "m1\n"
    assert server_ends()


def test_a_server_that_never_answers_is_stopped(desk, local):
    local("sleep 600 & echo $! > pid; wait")["startup_s"] = 1
    with pytest.raises(StudyError, match="did not start in time"):
        desk.ask()
    assert server_ends()


def test_a_server_that_dies_points_to_its_log(desk, local):
    local("echo out of memory; exit 1")
    with pytest.raises(StudyError, match=r"ended before it was ready.*server m1\.log"):
        desk.ask()
    assert Path("results/logs/server m1.log").read_text() == "out of memory\n"


def test_a_missing_program_is_named(desk, local):
    local("")["command"] = "no-such-server --port {port}"
    with pytest.raises(StudyError, match="'no-such-server' could not be started"):
        desk.ask()
