import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.editors.programs import documented, program, wait_for
from tests.support import S, write_files


class Terminal:
    """A program in a tmux server of its own."""

    def __init__(self, socket):
        self._tmux = [program("tmux"), "-u", "-f", os.devnull, "-S", socket]

    def tmux(self, *words):
        done = subprocess.run([*self._tmux, *words], capture_output=True, text=True, check=True)
        return done.stdout

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, line):
        self.press("-l", line)
        self.press("Enter")

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def shows(self, pattern):
        return wait_for(
            lambda: re.search(pattern, self.screen()), lambda: f"{pattern} in\n{self.screen()}"
        )


@pytest.fixture
def helix(project):
    languages, config = documented("toml")
    files = {"helix/languages.toml": languages, "helix/config.toml": config}
    write_files(Path(os.environ["XDG_CONFIG_HOME"]), files)
    (project / "note.txt").write_text(f"{S}\n")
    command = [program("hx"), "irrigation/pump.md"]
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        terminal = Terminal(f"{folder}/tmux")
        terminal.tmux("new-session", "-d", "-x", "220", "-y", "50", *command)
        yield terminal
        terminal.tmux("kill-server")


def test_the_documented_set_up(helix):
    helix.shows("●")
    helix.press("]", "d")
    helix.shows(r"Conflicts with irrigation/drip-lines\.md:\d+")
    helix.shows("topic: ")

    helix.press("Space", "a")
    helix.shows("Go to the other copy")
    helix.press("Enter")
    helix.shows("rinsed every 30 days")

    helix.enter(":lsp-workspace-command simba.summarizeWorkspace")
    helix.shows("# Summary of garden")
    helix.shows(r"\[[a-z/-]+\.md:\d+\]")

    helix.enter(":open note.txt")
    helix.shows(r"Repeated: this sentence is also in irrigation/")
    helix.enter(documented("text")[0].strip())
    assert int(helix.shows(r"(\d+) words from \d+ files, by the method `cc`")[1]) <= 40
