"""Finding the editors and the server, and waiting for them."""

import os
import re
import shutil
import sysconfig
import time
from pathlib import Path

import pytest

from tests.support import PROJECT

PATIENCE_SECONDS = 90  # only a failing test waits this long
SIMBA = Path(sysconfig.get_path("scripts")) / "simba"


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def find_program(name):
    folders = [os.environ["PATH"]]
    if tools := os.environ.get("SIMBA_TEST_TOOLS"):
        folders[:0] = [os.path.abspath(os.path.join(tools, "bin")), os.path.abspath(tools)]
    return shutil.which(name, path=os.pathsep.join(folders))


def program(name):
    found = find_program(name)
    return found or lacking(f"needs {name} on PATH or in SIMBA_TEST_TOOLS (.ci/install-editors)")


def documented(language):
    """The code blocks in that language in the page that users copy from."""
    page = (PROJECT / "docs/editors.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


def wait_for(condition, what, seconds=PATIENCE_SECONDS):
    """The first true value of `condition`. `what` may be a function, asked on failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain: {what() if callable(what) else what}"
        time.sleep(0.1)
    return value


def copy_of_examples(folder):
    return Path(shutil.copytree(PROJECT / "examples", folder / "garden"))


def write_script(path, commands):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{commands}\n")
    path.chmod(0o755)
    return path
