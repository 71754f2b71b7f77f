"""How fast the server answers while someone types."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks.inputs import one_long_file
from tests.lsp import Editor, position, span

Row = tuple[str, str]
_TYPED = "The kubelet writes the status of every restarted container to the node's journal. "


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(times: list[float]) -> str:
    return f"median {1000 * median(times):.0f} ms, p95 {1000 * quantiles(times, n=20)[-1]:.0f} ms"


def megabytes(editor: Editor, field: str = "VmHWM") -> int:
    """The server's peak memory; with VmRSS, its present memory. Linux only."""
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) // 1024


def cpu_seconds(editor: Editor) -> float:
    threads = Path(f"/proc/{editor.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def keystrokes(editor: Editor, uri: str, line: int) -> list[float]:
    """The time from each keystroke to the diagnostics of its version."""
    editor.change(uri, "\n\n\n", span(line, 0, line, 0))
    editor.diagnostics(uri)
    times = []
    for column, letter in enumerate(_TYPED):
        editor.change(uri, letter, span(line + 1, column, line + 1, column))
        times.append(seconds(lambda: editor.diagnostics(uri)))
        time.sleep(0.03)
    return times


def annotations(editor: Editor, uri: str, going_on: Callable[[int], bool]) -> list[float]:
    times: list[float] = []
    while going_on(len(times)):
        line = 20 + 7 * len(times) % 400
        requests = {
            "hover": {"position": position(line, 12)},
            "codeLens": {},
            "inlayHint": {"range": span(line, 0, line + 60, 0)},
        }
        for method, params in requests.items():
            times.append(seconds(lambda: editor.ask(method, uri, **params)))  # noqa: B023
            time.sleep(0.01)
    return times


def start_up(*command: str) -> float:
    start, editor = time.perf_counter(), Editor(command)
    editor.request("initialize", {"processId": None, "rootUri": None, "capabilities": {}})
    taken = time.perf_counter() - start
    editor.process.kill()
    return taken


def in_workspace(name: str, root: Path, env: dict[str, str]) -> Iterator[Row]:
    files = sorted(root.rglob("*.md"), key=lambda file: file.stat().st_size)
    start, editor = time.perf_counter(), Editor(env=env).initialize(root)
    uri = editor.open(files[len(files) * 9 // 10])
    during_scan = annotations(editor, uri, lambda _: uri not in editor.published)
    yield f"{name}: first diagnostics", f"{time.perf_counter() - start:.1f} s"
    yield f"{name}: requests during the first scan", spread(during_scan)
    yield (
        f"{name}: edit to diagnostics, while topics are found",
        spread(keystrokes(editor, uri, 30)),
    )
    editor.request("simba/topics", {})
    yield f"{name}: edit to diagnostics", spread(keystrokes(editor, uri, 60))
    yield f"{name}: hover, lenses and hints", spread(annotations(editor, uri, lambda n: n < 200))
    start = time.perf_counter()
    summary = editor.begin("workspace/executeCommand", {"command": "simba.summarizeWorkspace"})
    during_summary = annotations(editor, uri, lambda n: n < 6 or not summary.done())
    yield f"{name}: summary", f"{time.perf_counter() - start:.1f} s"
    yield f"{name}: hover, lenses and hints during it", spread(during_summary)
    time.sleep(2)
    before = cpu_seconds(editor)
    time.sleep(5)
    yield f"{name}: CPU when idle", f"{(cpu_seconds(editor) - before) / 5:.2%}"
    yield f"{name}: peak memory", f"{megabytes(editor)} MB"
    editor.stop()


def in_long_files(corpora: Path, scratch: Path) -> Iterator[Row]:
    for corpus, suffix in (("ws-rust-book", "md"), ("ws-peps", "rst"), ("ws-hott", "tex")):
        text = one_long_file(corpora / corpus, f"*.{suffix}", 600_000)
        editor = Editor().initialize()
        uri = editor.open(scratch / f"long.{suffix}", text)
        editor.request("simba/topics", {})
        middle = text.count("\n", 0, text.index(".\n\n", len(text) // 2)) + 1
        yield f"600 KB .{suffix} file: edit to diagnostics", spread(keystrokes(editor, uri, middle))
        editor.stop()


if __name__ == "__main__":
    for row in in_workspace("workspace", Path(sys.argv[1]).resolve(), {}):
        print(*row, sep=": ", flush=True)
