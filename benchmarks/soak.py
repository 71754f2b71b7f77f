"""Drives the real server through mixed events: `python -m benchmarks.soak [EVENTS [SEED]]`.

It fails if the server exits, hangs, logs a fault, publishes findings that do not fit the version
they name, or ends with other findings than a fresh `simba check`.
"""

import json
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.editing import megabytes
from tests.lsp import SECONDS, Editor, RequestFailed, position, span
from tests.support import simba, write_files

_SYLLABLES = ["ba", "co", "di", "fu", "ga", "lo", "mi", "nu", "pa", "ro", "tu", "vo"]
_SETTINGS = ["", 'exclude = ["d1/"]', 'repeats.ignore = ["d2/**"]', 'topics.stop_words = ["x"]']
_EVENTS = {
    "edit": 620,
    "request": 150,
    "open_or_close": 60,
    "change_outside": 80,
    "rename": 30,
    "malformed": 30,
    "cancel": 20,
    "settings": 8,
    "switch_branch": 2,
}


class Soak:
    def __init__(self, root: Path, seed: int, files: int) -> None:
        self.root, self.chance = root, random.Random(seed)
        self.names = [f"d{number % 12}/{number}.md" for number in range(files)]
        self.buffers: dict[Path, list[str]] = {}
        self.history: dict[tuple[str, int], list[str]] = {}
        self.latest: dict[str, int] = {}
        self.switch_branch(files)
        self.editor = Editor(cwd=root).initialize(root)
        self.open_or_close()

    def sentence(self) -> str:
        # The same number gives the same words, so that files repeat each other.
        words = random.Random(self.chance.randrange(6 * len(self.names)))
        a, b, c, d = ("".join(words.choices(_SYLLABLES, k=3)) for _ in range(4))
        days, tail = (
            self.chance.choice([30, 30, 90]),
            self.chance.choice(["", "", " of the garden"]),
        )
        return f"The {a} {b} is kept for {days} days in the {c} {d}{tail}."

    def document(self) -> str:
        return "".join(f"{self.sentence()}\n\n" for _ in range(8))

    def closed_file(self) -> Path:
        while (file := self.root / self.chance.choice(self.names)) in self.buffers:
            pass
        return file

    def some_buffer(self) -> Path:
        return self.chance.choice(list(self.buffers))

    def remember(self, file: Path) -> None:
        self.history[file.as_uri(), self.editor.versions[file.as_uri()]] = list(self.buffers[file])

    def edit(self) -> None:
        lines = self.buffers[file := self.some_buffer()]
        line = 2 * self.chance.randrange(len(lines) // 2)
        # Mostly a keystroke, which makes words that the server has never seen.
        column = self.chance.randrange(len(lines[line]) - 1)
        start, end, text = column, column, self.chance.choice("abcdefgç")
        if self.chance.random() < 0.3:
            start, end, text = 0, len(lines[line]), self.sentence()
        lines[line] = lines[line][:start] + text + lines[line][end:]
        self.editor.change(file, text, span(line, start, line, end))
        self.remember(file)

    def request(self) -> None:
        params = {"position": position(2, 9), "range": span(0, 0, 9, 0)}
        params["context"] = {"diagnostics": [], "includeDeclaration": True}
        method = self.chance.choice(["hover", "codeLens", "inlayHint", "codeAction", "references"])
        self.editor.ask(method, self.some_buffer(), **params)

    def open_or_close(self) -> None:
        if len(self.buffers) > 8:
            self.editor.close(file := self.some_buffer())
            del self.buffers[file]
        else:
            file = self.closed_file()
            if not file.exists():
                file.write_text(self.document())
            self.editor.open(file)
            self.buffers[file] = file.read_text().split("\n")
            self.remember(file)

    def change_outside(self) -> None:
        if self.chance.random() < 0.3:
            self.closed_file().unlink(missing_ok=True)
        else:
            self.closed_file().write_text(self.document())

    def rename(self) -> None:
        with suppress(FileNotFoundError):
            self.closed_file().replace(self.closed_file())

    def malformed(self) -> None:
        self.editor.send(self.chance.choice([b"{", b"[]", b'{"jsonrpc": "2.0"}']))
        method = self.chance.choice(["textDocument/hover", "workspace/executeCommand", "nothing"])
        assert isinstance(self.editor.begin(method, {"x": 1}).exception(SECONDS), RequestFailed)

    def cancel(self) -> None:
        params = {"command": "simba.summarizeWorkspace", "arguments": [{"show": False}]}
        running = self.editor.begin("workspace/executeCommand", params)
        time.sleep(self.chance.random() / 20)
        self.editor.notify("$/cancelRequest", {"id": running.id})
        error = running.exception(SECONDS)
        assert error is None or error.code == -32800, error

    def settings(self) -> None:
        write_files(self.root, {"simba.toml": self.chance.choice(_SETTINGS)})
        self.editor.notify("workspace/didChangeConfiguration", {"settings": None})

    def switch_branch(self, files: int = 500) -> None:
        names = self.chance.sample(self.names, min(files, len(self.names)))
        write_files(self.root, {name: self.document() for name in names})

    def check_published(self) -> int:
        """Check and forget what has been published so far. Returns how much that was."""
        count = len(self.editor.received)
        messages, self.editor.received[:count] = self.editor.received[:count], []
        published = [m["params"] for m in messages if "version" in (m.get("params") or {})]
        for params in published:
            uri, version = params["uri"], params["version"]
            assert version >= self.latest.get(uri, 0), f"{uri} went back to version {version}"
            self.latest[uri], lines = version, self.history[uri, version]
            for found in params["diagnostics"]:
                line = found["range"]["start"]["line"]
                assert found["range"] == span(line, 0, line, len(lines[line])), (params, lines)
        return len(published)

    def check_findings(self) -> int:
        """Save, then wait for the server to agree with a fresh check. Returns how many groups."""
        for file, lines in self.buffers.items():
            file.write_text("\n".join(lines), "utf-8")
        checked = json.loads(simba("check", "--format", "json", cwd=self.root).stdout)["groups"]
        expected = {
            (g["id"], g["kind"], len(g["sentences"]), "{path}:{line}".format(**g["sentences"][0]))
            for g in checked
        }
        deadline = time.monotonic() + SECONDS
        while True:
            listed = self.editor.request("simba/groups", {"limit": 10**6})["groups"]
            found = {(g["id"], g["kind"], g["count"], g["places"][0]["label"]) for g in listed}
            if found == expected:
                return len(found)
            assert time.monotonic() < deadline, found ^ expected
            time.sleep(0.5)


def soak(root: Path, events: int, seed: int, files: int = 600) -> dict[str, object]:
    run = Soak(root, seed, files)
    try:
        names = run.chance.choices(list(_EVENTS), list(_EVENTS.values()), k=events)
        names[events // 2] = "switch_branch"
        memory, published = [], 0
        for number, name in enumerate(names, 1):
            getattr(run, name)()
            if number % (events // 10) == 0:
                published += run.check_published()
                memory.append(megabytes(run.editor, "VmRSS"))
        groups = run.check_findings()
    finally:
        status = run.editor.stop()
    assert status == 0
    assert "simba_ls/server/indexer" not in run.editor.stderr, run.editor.stderr
    return {"published": published, "groups": groups, "megabytes at each tenth": memory}


if __name__ == "__main__":
    events, seed = [*map(int, sys.argv[1:]), *(10_000, 0)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        print(soak(Path(folder).resolve(), events, seed))
