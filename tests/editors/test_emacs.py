import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.editors.programs import documented, find_program


def test_the_documented_set_up(project, tmp_path):
    emacs = find_program("emacs") or pytest.skip("needs Emacs 30, which is too large for CI")
    init = tmp_path / "init.el"
    init.write_text(documented("elisp")[0])
    command = [emacs, "-Q", "--batch", "-l", init, "-l", Path(__file__).with_name("emacs.el")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)

    assert any("Conflicts with irrigation/drip-lines.md" in text for text in seen["messages"])
    assert seen["workspace"].startswith("# Summary of garden")
    assert 0 < int(re.search(r"(\d+) words from", seen["workspace"])[1]) <= 30
    assert seen["file"].startswith("# Summary of pump.md")
