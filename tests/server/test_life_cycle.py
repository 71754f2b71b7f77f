"""Files that come and go, roots, settings, and the server's own start and end."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from simba_ls.server.uris import file_path
from tests.lsp import CAPABLE, Editor, RequestFailed
from tests.support import S, write_files

OTHER = "The shed key hangs behind the kitchen door at all times."


def open_repeat(start, folder, other="b.md", **options):
    write_files(folder, {"a.md": S, other: S})
    editor = start(folder, **options)
    uri = editor.open(folder / "a.md")
    editor.diagnostics(uri, 1)
    return editor, uri


def groups(editor):
    return editor.request("simba/groups", {})["groups"]


def test_a_folder_deleted_from_a_shell_clears_both_sides(start, tmp_path):
    editor, a = open_repeat(start, tmp_path, "old/b.md")
    b = editor.open(tmp_path / "old/b.md")
    editor.diagnostics(b, 1)
    shutil.rmtree(tmp_path / "old")
    assert editor.diagnostics(a, 0) == editor.diagnostics(b, 0) == []


def test_a_file_in_a_new_folder_is_found_and_followed(start, tmp_path):
    write_files(tmp_path, {"a.md": S})
    editor = start(tmp_path)
    uri = editor.open(tmp_path / "a.md")
    editor.diagnostics(uri, 0)
    write_files(tmp_path, {"new/deep/b.md": S})
    assert "new/deep/b.md:1" in editor.diagnostics(uri, 1)[0]["message"]
    write_files(tmp_path, {"new/deep/b.md": OTHER})
    assert editor.diagnostics(uri, 0) == []


def test_saving_by_rename_is_followed(start, tmp_path):
    editor, uri = open_repeat(start, tmp_path)
    for text, count in ((OTHER, 0), (S, 1), (OTHER, 0)):
        write_files(tmp_path, {"b.md.tmp": text})
        os.replace(tmp_path / "b.md.tmp", tmp_path / "b.md")
        assert len(editor.diagnostics(uri, count)) == count


def test_a_renamed_file_does_not_repeat_its_open_old_name(start, tmp_path):
    write_files(tmp_path, {"Frost.md": S})
    editor = start(tmp_path)
    editor.diagnostics(old := editor.open(tmp_path / "Frost.md"))
    os.rename(tmp_path / "Frost.md", tmp_path / "frost.md")
    new = editor.open(tmp_path / "frost.md")
    editor.notify("workspace/didRenameFiles", {"files": [{"oldUri": old, "newUri": new}]})
    assert groups(editor) == []
    assert editor.command("simba.summarizeWorkspace")["files"] == 1


def test_an_untitled_buffer_counts_until_it_is_closed(start, tmp_path):
    write_files(tmp_path, {"a.md": S})
    editor = start(tmp_path)
    a = editor.open(tmp_path / "a.md")
    untitled = editor.open("untitled:Untitled-1", S, "plaintext")
    assert editor.diagnostics(untitled, 1)
    assert editor.diagnostics(a, 1)[0]["relatedInformation"][0]["location"]["uri"] == untitled
    editor.close(untitled)
    assert editor.diagnostics(a, 0) == []


def test_a_file_never_repeats_itself(start, tmp_path):
    root = write_files(tmp_path / "My Notes", {"a+b.md": S})
    (root / "link.md").symlink_to(root / "a+b.md")
    (root / "loop").symlink_to(root)
    os.link(root / "a+b.md", root / "hard.md")
    editor = start(root)
    editor.open(f"git:{root / 'a+b.md'}?ref=HEAD", S)
    editor.open(tmp_path / "git-blob-x1/a+b.md", S)
    for uri in (f"file://{root}/a+b.md".replace(" ", "%20"), root / "a+b.md", root / "link.md"):
        assert editor.diagnostics(editor.open(uri, S)) == []
    editor.open(root / "hard.md")
    assert groups(editor) == []


def test_a_root_behind_a_link_is_answered_in_the_editors_spelling(start, tmp_path):
    (tmp_path / "link").symlink_to(write_files(tmp_path / "real", {"c.md": OTHER}))
    editor, uri = open_repeat(start, tmp_path / "link")
    related = editor.diagnostics(uri)[0]["relatedInformation"]
    assert related[0]["location"]["uri"] == (tmp_path / "link/b.md").as_uri()


def test_without_a_root_the_open_files_are_the_workspace(start, tmp_path):
    write_files(tmp_path, {"a.md": S, "b.md": S, "c.md": S})
    editor = start()
    a, _ = editor.open(tmp_path / "a.md"), editor.open(tmp_path / "b.md")
    assert editor.diagnostics(a, 1)[0]["message"].endswith("also in b.md:1.")


def test_each_root_has_its_own_settings_and_nested_files_count_once(start, tmp_path):
    files = ["one/a.md", "one/drafts/b.md", "one/inner/c.md", "two/drafts/d.md", "two/e.md"]
    write_files(tmp_path, dict.fromkeys(files, S) | {"two/simba.toml": 'exclude = ["drafts/"]'})
    editor = start(tmp_path / "one", tmp_path / "two")

    def places():
        return [place["label"] for place in groups(editor)[0]["places"]]

    expected = [f"{name}:1" for name in files if name != "two/drafts/d.md"]
    assert places() == expected
    inner, two = ({"uri": (tmp_path / name).as_uri(), "name": ""} for name in ("one/inner", "two"))
    editor.notify(
        "workspace/didChangeWorkspaceFolders", {"event": {"added": [inner], "removed": []}}
    )
    assert places() == expected
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": [two]}})
    assert places() == ["a.md:1", "drafts/b.md:1", "inner/c.md:1"]


@pytest.mark.parametrize(
    "name, rule",
    [
        ("simba.toml", 'exclude = ["archive/"]'),
        ("simba.toml", 'repeats.ignore = ["archive/**"]'),
        ("pyproject.toml", '[tool.simba]\nexclude = ["archive"]'),
        (".gitignore", "archive/"),
    ],
)
def test_a_new_exclusion_takes_effect_and_can_be_undone(start, tmp_path, name, rule):
    editor, uri = open_repeat(start, tmp_path, "archive/a.md")
    archived = editor.open(tmp_path / "archive/a.md")
    write_files(tmp_path, {name: rule})
    assert editor.diagnostics(uri, 0) == editor.diagnostics(archived, 0) == []
    (tmp_path / name).unlink()
    assert editor.diagnostics(uri, 1)


def test_the_editors_settings_apply_live(start, tmp_path):
    editor, uri = open_repeat(start, tmp_path, settings={"server": {"path": "not for the server"}})
    editor.settings = {"repeats": {"enabled": False}}
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    assert editor.diagnostics(uri, 0) == []
    editor.notify("workspace/didChangeConfiguration", {"settings": {"simba": {}}})
    assert editor.diagnostics(uri, 1)
    assert editor.messages("window/showMessage") == []


def test_a_mistake_in_the_settings_is_named_and_the_server_goes_on(start, tmp_path):
    write_files(tmp_path, {"simba.toml": "[summary]\nwords = 'many'"})
    editor, _ = open_repeat(start, tmp_path)
    [message] = editor.wait_for(lambda: editor.messages("window/showMessage"))
    assert "summary.words must be a whole number" in message["message"]


def test_a_skipped_file_is_named(start, tmp_path):
    write_files(tmp_path, {"picture.txt": b"\x89PNG\r\n\x1a\n" + bytes(200)})
    editor, _ = open_repeat(start, tmp_path)
    [message] = editor.wait_for(lambda: editor.messages("window/showMessage"))
    assert "Skipped picture.txt: not text" in message["message"]


def test_nothing_is_written_into_the_workspace_and_a_restart_changes_nothing(start, tmp_path):
    results = []
    for _ in range(2):
        editor, _ = open_repeat(start, tmp_path)  # which writes the same files again
        summary = editor.command("simba.summarizeWorkspace")
        results.append((groups(editor), summary, Path(file_path(summary["uri"])).read_text()))
        Path(file_path(summary["uri"])).write_text("")
    assert results[0] == results[1]
    assert sorted(os.listdir(tmp_path)) == ["a.md", "b.md"]


def test_malformed_messages_get_errors_and_the_server_goes_on(start, tmp_path):
    editor, uri = open_repeat(start, tmp_path)
    editor.send(b"{not json")
    editor.notify("textDocument/didChange", {"textDocument": 7})
    for method, params in (("textDocument/hover", {"position": "here"}), ("no/such", {})):
        with pytest.raises(RequestFailed):
            editor.request(method, params)
    assert editor.ask("hover", uri, position={"line": 999, "character": 999})


def test_the_server_exits_when_its_input_closes(tmp_path):
    editor = Editor().initialize(tmp_path)
    editor.process.stdin.close()
    assert editor.process.wait(30) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="there, only closed input shows it")
def test_the_server_exits_when_its_editor_dies(tmp_path):
    stand_in = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    editor = Editor().initialize(tmp_path, capabilities=CAPABLE, processId=stand_in.pid)
    stand_in.communicate(b"\n")
    assert editor.process.wait(30) == 1
