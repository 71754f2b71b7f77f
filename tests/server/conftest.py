import pytest

from tests.lsp import Editor


@pytest.fixture
def start():
    """Starts servers. Each must have logged no fault, and must shut down cleanly."""
    editors = []

    def start(*roots, settings=None, env=None, **params):
        editors.append(editor := Editor(cwd=roots[0] if roots else None, env=env))
        editor.settings = settings
        return editor.initialize(*roots, **params)

    yield start
    statuses = [editor.stop() for editor in editors]
    assert statuses == [0] * len(editors)
    for editor in editors:
        assert "simba_ls/server/indexer" not in editor.stderr, editor.stderr
