"""The summarize and topics commands."""

import json
import random
import re
from pathlib import Path

import pytest

from simba_ls.server.uris import file_path
from simba_ls.settings import METHODS
from tests.lsp import RequestFailed
from tests.prose import random_document
from tests.support import PROJECT, SHARED, S, write_files

EXAMPLES = PROJECT / "examples"
CLIENTS = ["emacs28-eglot1.9", "emacs30", "helix", "neovim", "vscode"]
CANCELLED = -32800


def sentences(summary):
    return [sentence for section in summary["sections"] for sentence in section["sentences"]]


@pytest.mark.parametrize("client", CLIENTS)
def test_each_real_client_gets_a_summary(start, client):
    recorded = SHARED / "editor-capabilities" / f"{client}.json"
    if not recorded.exists():
        pytest.skip("the editors' recorded capabilities are not beside the project")
    params = json.loads(recorded.read_text().replace("/WORKSPACE", EXAMPLES.as_posix()))
    editor = start(EXAMPLES, **params)
    summary = editor.request("workspace/executeCommand", {"command": "simba.summarizeWorkspace"})
    assert summary["files"] == 8
    assert sentences(summary)
    assert editor.diagnostics(editor.open(EXAMPLES / "irrigation/pump.md"), 2)


def test_the_report_is_shown_and_links_every_sentence(start):
    editor = start(EXAMPLES)
    summary = editor.command("simba.summarizeWorkspace", {"words": 80})
    assert 0 < summary["words"] <= 80
    [shown] = editor.wait_for(lambda: editor.messages("window/showDocument"))
    assert shown["uri"] == summary["uri"]
    report = Path(file_path(summary["uri"])).read_text("utf-8")
    links = re.findall(r"^- .*\]\((file:\S+)#L(\d+)\)$", report, re.MULTILINE)
    assert links == [((EXAMPLES / s["path"]).as_uri(), str(s["line"])) for s in sentences(summary)]
    assert editor.command("simba.summarizeWorkspace", {"words": 30})["uri"] != summary["uri"]
    editor.open(summary["uri"], report)
    assert editor.request("simba/groups", {})["total"] == 4


def test_an_editor_that_cannot_show_the_report_is_told_where_it_is(start):
    editor = start(EXAMPLES)
    editor.answers["window/showDocument"] = {"success": False}
    path = file_path(editor.command("simba.showTopics")["uri"])
    assert path in editor.wait_for(lambda: editor.messages("window/showMessage"))[0]["message"]


def test_a_cache_that_cannot_be_written_still_gives_the_summary(start, tmp_path):
    write_files(tmp_path, {"file": ""})
    editor = start(EXAMPLES, env={"SIMBA_CACHE": str(tmp_path / "file")})
    summary = editor.command("simba.summarizeWorkspace")
    assert sentences(summary) and summary["uri"] is None
    assert "cannot create" in editor.messages("window/showMessage")[0]["message"]


def test_every_method_and_a_folder(start):
    editor = start(EXAMPLES)
    for method in METHODS:
        options = {"method": method, "sentences": 2, "uri": (EXAMPLES / "bees").as_uri()}
        summary = editor.command("simba.summarizeWorkspace", options)
        assert (summary["method"], summary["files"]) == (method, 2)
        assert {sentence["path"][:5] for sentence in sentences(summary)} == {"bees/"}


def test_unsaved_and_excluded_text_is_summarized(start, tmp_path):
    write_files(tmp_path, {"a.md": "Old words were here.", "simba.toml": 'exclude = ["b.md"]'})
    editor = start(tmp_path)
    for name in ("a.md", "b.md"):
        editor.open(tmp_path / name, S)
        assert [s["text"] for s in sentences(editor.command("simba.summarizeDocument"))] == [S]
    assert [s["text"] for s in sentences(editor.command("simba.summarizeWorkspace"))] == [S]


@pytest.mark.parametrize(
    "options, reason",
    [({"words": -1}, "words must be"), ({"method": "magic"}, "method must be"), (7, "argument")],
)
def test_a_bad_option_is_named(start, options, reason):
    with pytest.raises(RequestFailed, match=reason):
        start(EXAMPLES).command("simba.summarizeWorkspace", options)


@pytest.mark.parametrize("by_progress_bar", [False, True])
def test_a_summary_shows_progress_and_can_be_cancelled(start, tmp_path, by_progress_bar):
    chance = random.Random(0)
    editor = start(
        write_files(tmp_path, {f"{n}.md": random_document(chance, 300) for n in range(40)})
    )
    params = {"command": "simba.summarizeWorkspace", "workDoneToken": "mine"}
    running = editor.begin("workspace/executeCommand", params)

    def kinds():
        return [p["value"]["kind"] for p in editor.messages("$/progress") if p["token"] == "mine"]

    editor.wait_for(kinds)
    if by_progress_bar:
        editor.notify("window/workDoneProgress/cancel", {"token": "mine"})
    else:
        editor.notify("$/cancelRequest", {"id": running.id})
    assert running.exception(60).code == CANCELLED
    assert (kinds()[0], kinds()[-1]) == ("begin", "end")
    assert editor.command("simba.summarizeWorkspace", {"show": False})["words"]
    assert editor.messages("window/showDocument") == []
