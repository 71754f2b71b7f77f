import os

import pytest

from tests.editors.programs import SIMBA, copy_of_examples
from tests.editors.workbench import build_vsix


@pytest.fixture(scope="session")
def vsix(tmp_path_factory):
    return build_vsix(tmp_path_factory.mktemp("vsix"))


@pytest.fixture
def garden(tmp_path):
    return copy_of_examples(tmp_path)


@pytest.fixture
def project(garden, monkeypatch):
    """The examples as docs/editors.md wants them: marked as a project, with simba on PATH."""
    (garden / "simba.toml").touch()
    monkeypatch.setenv("PATH", str(SIMBA.parent), prepend=os.pathsep)
    monkeypatch.chdir(garden)
    return garden
