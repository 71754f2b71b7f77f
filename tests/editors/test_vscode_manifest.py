"""The extension repeats a few of the server's tables. These tests keep them the same."""

import json
import re
from dataclasses import asdict

from simba_ls import __version__
from simba_ls.formats import FORMATS
from simba_ls.server.app import COMMANDS
from simba_ls.settings import METHODS, Settings
from tests.editors.workbench import EXTENSION

MANIFEST = json.loads((EXTENSION / "package.json").read_text())
SETTINGS = {
    key: setting
    for section in MANIFEST["contributes"]["configuration"]
    for key, setting in section["properties"].items()
}


def flattened(table, prefix):
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, list(value) if isinstance(value, tuple) else value


def test_the_settings_and_their_defaults_are_the_servers():
    own = ("simba.server.", "simba.trace.", "simba.colors.")
    sent = {key: value["default"] for key, value in SETTINGS.items() if not key.startswith(own)}
    assert sent == dict(flattened(asdict(Settings()), "simba."))


def test_no_workspace_can_set_what_chooses_code():
    choosing = {key for key in SETTINGS if key.startswith("simba.server.")}
    assert {SETTINGS[key]["scope"] for key in choosing} == {"machine"}
    restricted = MANIFEST["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert set(restricted) == choosing


def test_the_methods_are_the_servers():
    page = (EXTENSION / "media/summary.html").read_text()
    offered = re.findall(r'value="([\w-]+)"', re.search(r'id="method".*?</select>', page, re.S)[0])
    assert offered == SETTINGS["simba.summary.method"]["enum"] == list(METHODS)


def test_the_formats_are_the_servers():
    known = json.loads((EXTENSION / "src/formats.json").read_text())
    assert {key: set(values) for key, values in known.items()} == {
        "suffixes": {s for format in FORMATS if not format.binary for s in format.suffixes},
        "binarySuffixes": {s for format in FORMATS if format.binary for s in format.suffixes},
        "languages": {name for format in FORMATS for name in format.language_ids},
    }


def test_every_command_of_the_server_has_a_handler():
    handlers = re.findall(r"^    (\w+): ", (EXTENSION / "src/commands.ts").read_text(), re.M)
    assert set(COMMANDS) <= {f"simba.{name}" for name in handlers}


def test_the_version_is_the_servers():
    assert MANIFEST["version"] == __version__
