"""Sets the project up in .venv, then runs one task. It needs nothing but Python 3.11 or newer.

python3 scripts/dev.py example       summarize examples/
python3 scripts/dev.py test [ARGS]   run the tests; ARGS go to pytest
python3 scripts/dev.py lint          ruff, mypy and the layer check
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
ENVIRONMENT = PROJECT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "example": [["simba", "summarize", "examples"]],
    "test": [["pytest"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
}


def run(program: str, *arguments: str) -> None:
    if status := subprocess.call([str(PROGRAMS / program), *arguments], cwd=PROJECT):
        sys.exit(status)


def set_up(requirement: str) -> None:
    wanted = (PROJECT / "pyproject.toml").read_bytes()
    installed = ENVIRONMENT / f"installed{requirement}.toml"
    if not installed.exists() or installed.read_bytes() != wanted:
        print(f"Installing into {ENVIRONMENT}", file=sys.stderr)
        if not ENVIRONMENT.exists():
            venv.create(ENVIRONMENT, with_pip=True)
        run("python", "-m", "pip", "install", "--quiet", "--editable", requirement)
        installed.write_bytes(wanted)


def main(task: str = "", *arguments: str) -> None:
    if task not in TASKS:
        sys.exit(__doc__)
    set_up("." if task == "example" else ".[dev,editors]")
    for command in TASKS[task]:
        run(*command, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
