"""No test, and no process that a test starts, sees the user's folders or trained pipelines."""

import os
import tempfile
from pathlib import Path

import pytest

from simba_ls.language.pipelines import installed_pipelines

_HOME_FOLDERS = (
    "HOME",
    "USERPROFILE",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "SIMBA_CACHE",
    "SIMBA_MODELS",
)


def _isolate(patch, home):
    for name in _HOME_FOLDERS:
        patch.setenv(name, str(home if name in ("HOME", "USERPROFILE") else home / name.lower()))
    patch.setenv("SIMBA_PIPELINES", "off")
    patch.delenv("SIMBA_MODELS_URL", raising=False)


@pytest.fixture(scope="session", autouse=True)
def _homes(tmp_path_factory):
    """Isolates the fixtures that outlive one test, and gives the folder for each test's home."""
    with pytest.MonkeyPatch.context() as patch:
        _isolate(patch, tmp_path_factory.mktemp("home"))
        yield tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _isolated_test(monkeypatch, _homes):
    _isolate(monkeypatch, Path(tempfile.mkdtemp(dir=_homes)))


@pytest.fixture
def pipelines(_isolated_test, monkeypatch):
    """Switch the real English and Portuguese pipelines on, and give their names by language."""
    monkeypatch.delenv("SIMBA_PIPELINES")
    if folder := os.environ.get("SIMBA_TEST_MODELS"):
        monkeypatch.setenv("SIMBA_MODELS", os.path.abspath(folder))
    found = installed_pipelines()
    if not {"en", "pt"} <= found.keys():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("needs spaCy's English and Portuguese pipelines, as packages or in SIMBA_TEST_MODELS")
    return found
