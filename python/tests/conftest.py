"""The tests run on the installed package, each in an empty folder with a copy of `examples/`."""

import json
import shutil
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

# A job in the background starts with Ctrl-C ignored, and would hand that on to the processes that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def program():
    """The command that the package installed."""
    return Path(sysconfig.get_path("scripts")) / "floorsight"


@pytest.fixture
def command(program):
    """Runs the command on one thread, and gives its JSON, or None if it refuses its input."""

    def run(*words):
        # Its limit counts the reading too, which a slow machine must not use up.
        flags = ["--json", "--threads", "1", "--time-limit", "600"]
        ended = subprocess.run([program, *words, *flags], capture_output=True, text=True)
        assert ended.returncode in (0, 1, 2), ended.stderr
        return None if ended.returncode == 2 else json.loads(ended.stdout)

    return run


@pytest.fixture
def hard():
    """The keys of a hall with pillars, on which 20 cameras take far longer to prove than any test waits."""
    rows = ("".join("#" if (row * 7 + col * col) % 23 == 0 else "." for col in range(40)) for row in range(40))
    return {"map": "\n".join(rows), "defaults": {"range": 12}}
