"""Small helpers that tests in every folder share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from simba_ls.formats import format_of
from simba_ls.settings import Settings, updated
from simba_ls.workspace import Configure, Edit, Workspace

PROJECT = Path(__file__).parent.parent
SHARED = PROJECT.parent / "shared"
S = "The pump must be drained before the first frost of the season."


def snapshot_of(texts, find_repeats=False, **settings):
    """A snapshot of texts in memory, given by file name."""
    edits = [Edit(name, text, format_of(name)) for name, text in texts.items()]
    configure = Configure([], updated(Settings(), settings))
    return Workspace(find_repeats).apply([configure, *edits])


def write_files(folder, texts):
    """Write text or bytes by relative name, with line ends exactly as given."""
    for name, content in texts.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def corpus(name):
    """A folder of the evaluation corpora. The test is skipped where they are absent."""
    folder = SHARED / "corpora" / name
    if not folder.is_dir():
        pytest.skip(f"the corpus {name} is not beside the project")
    return folder


def simba(*words, cwd=None, stdin=b"", env=None):
    """Run the command line. `stdout` and `stderr` are text."""
    command = [sys.executable, "-m", "simba_ls", *map(str, words)]
    done = subprocess.run(
        command,
        cwd=cwd,
        input=stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def missing(reason):
    """Skip a test that needs something which is not installed. In CI it must be."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
