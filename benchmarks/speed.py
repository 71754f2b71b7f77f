"""Everything that users wait for, beside the peers: `python -m benchmarks.speed CORPORA`.

Times are of whole processes, the best of a few runs. Linux only. Trained pipelines are switched
off, except in the rows that say so; those appear if any are installed. jscpd and marksman are
timed if they are on PATH.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import editing
from benchmarks.editing import Row
from benchmarks.inputs import cut
from simba_ls.language.pipelines import installed_pipelines
from simba_ls.settings import METHODS

_SIMBA = (sys.executable, "-m", "simba_ls")
_PEERS = (sys.executable, str(Path(__file__).with_name("peers.py")))
_WITH_PIPELINES = {"SIMBA_PIPELINES": "on"}


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def run(*command: object, env: dict[str, str] | None = None) -> Cost:
    costs: list[Cost] = []
    while len(costs) < 7 and (len(costs) < 2 or sum(cost.seconds for cost in costs) < 6):
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | (env or {}),
        )
        assert process.stderr
        errors = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1) or "Traceback" in errors:
            raise SystemExit(f"{command} failed: {errors}")
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss // 1024))
    return min(costs)


def against(ours: Cost, name: str, theirs: Cost) -> str:
    return f"{ours}; {name} {theirs.seconds:.2f} s, {theirs.seconds / ours.seconds:.1f} × ours"


def commands(corpora: Path, inputs: dict[str, Path]) -> Iterator[Row]:
    for size, peer in (("6,000 words", "summa"), ("50,000 words", "luhn")):
        ours = run(*_SIMBA, "summarize", inputs[size])
        yield f"summarize {size}", against(ours, peer, run(*_PEERS, peer, inputs[size]))
    for size in ("1 M words of PEPs", "1 M words of KEPs"):
        check = run(*_SIMBA, "check", inputs[size])
        yield (
            f"check {size}",
            against(check, "datasketch", run(*_PEERS, "datasketch", inputs[size])),
        )
        summary = run(*_SIMBA, "summarize", inputs[size])
        yield f"summarize {size}", f"{summary}; {summary.seconds / check.seconds:.1f} × check"
    if jscpd := shutil.which("jscpd"):
        options = "--silent", "--max-lines=100000", "--max-size=10mb"
        yield "jscpd 1 M words of KEPs", str(run(jscpd, *options, inputs["1 M words of KEPs"]))
    sizes = [inputs["100,000 words of KEPs"], inputs["1 M words of KEPs"], corpora / "ws-keps"]
    for words in (
        *(("summarize", "--method", method) for method in METHODS),
        ("check",),
        ("topics",),
    ):
        costs = " / ".join(str(run(*_SIMBA, *words, size)) for size in sizes)
        yield f"{' '.join(words)}: 100,000 words / 1 M / ws-keps", costs
    for function in ("summarize", "find_repeats", "find_topics"):
        program = f"import simba_ls, sys; simba_ls.{function}(sys.argv[1:]).to_dict()"
        costs = " / ".join(str(run(sys.executable, "-c", program, size)) for size in sizes[:2])
        yield f"API {function}: 100,000 words / 1 M", costs


def with_pipelines(inputs: dict[str, Path]) -> Iterator[Row]:
    for command in ("summarize", "topics"):
        sizes = inputs["6,000 words"], inputs["1 M words of KEPs"]
        costs = " / ".join(str(run(*_SIMBA, command, s, env=_WITH_PIPELINES)) for s in sizes)
        yield f"{command} with pipelines: 6,000 words / 1 M", costs
    yield from editing.in_workspace("1 M words, pipelines", sizes[1], _WITH_PIPELINES)


def server(corpora: Path, inputs: dict[str, Path], scratch: Path) -> Iterator[Row]:
    servers = {"ours": (*_SIMBA, "serve"), "empty pygls": (*_PEERS, "pygls")}
    if marksman := shutil.which("marksman"):
        servers["marksman"] = (marksman, "server")
    times = {name: min(editing.start_up(*c) for _ in range(7)) for name, c in servers.items()}
    yield "initialize answered", "; ".join(f"{name} {time:.2f} s" for name, time in times.items())
    yield from editing.in_workspace("ws-keps", corpora / "ws-keps", {})
    yield from editing.in_workspace("1 M words", inputs["1 M words of KEPs"], {})
    yield from editing.in_long_files(corpora, scratch)


def main(corpora: Path, scratch: Path) -> None:
    has_pipelines = bool(installed_pipelines())
    os.environ |= {"SIMBA_PIPELINES": "off", "SIMBA_CACHE": str(scratch / "cache")}
    recipes = {
        "6,000 words": ("multinews", "*/docs/*.txt", 6_000),
        "50,000 words": ("multinews", "*/docs/*.txt", 50_000),
        "100,000 words of KEPs": ("ws-keps", "**/*.md", 100_000),
        "1 M words of KEPs": ("ws-keps", "**/*.md", 1_000_000),
        "1 M words of PEPs": ("ws-peps", "*.rst", 1_000_000),
    }
    inputs = {
        name: cut(corpora / corpus, pattern, words, scratch / str(number))
        for number, (name, (corpus, pattern, words)) in enumerate(recipes.items())
    }
    print("| Work | Result |\n|---|---|")
    parts = [commands(corpora, inputs), server(corpora, inputs, scratch)]
    for part in parts + [with_pipelines(inputs)] * has_pipelines:
        for work, result in part:
            print(f"| {work} | {result} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
