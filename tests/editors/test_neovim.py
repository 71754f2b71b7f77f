import json
import re
import subprocess
from pathlib import Path

from tests.editors.programs import documented, program


def test_the_documented_set_up(project, tmp_path):
    init = tmp_path / "init.lua"
    init.write_text(documented("lua")[0])
    script = Path(__file__).with_name("neovim.lua")
    command = [program("nvim"), "--headless", "--clean", "-n", "-u", init, "-l", script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)

    assert {found["code"] for found in seen["opened"]} == {"conflict", "exact"}
    (typed,) = (found for found in seen["typed"] if found not in seen["opened"])
    assert "compost/using-compost.md:" in typed["message"]
    assert typed["column"] == len("Çiçek 🌱 ok. ".encode())
    assert seen["hint"].startswith("topic: ")

    assert seen["workspace"].startswith("# Summary of garden")
    assert seen["source"] == re.search(r"\[([a-z/-]+\.md:\d+)\]", seen["workspace"])[1]
    assert 0 < int(re.search(r"(\d+) words from", seen["short"])[1]) <= 30
    assert seen["file"].startswith("# Summary of pump.md")
    assert seen["servers"] == 1
