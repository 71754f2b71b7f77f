"""Diagnostics: their content, their positions, and how they follow edits."""

import pytest

from tests.lsp import CAPABLE, span
from tests.support import S, write_files

OTHER = "The shed key hangs behind the kitchen door at all times."
PARAGRAPH = (
    f"{S} {OTHER} Seedlings need sieved compost mixed with leaf mould. Be kind. "
    "Honey is harvested in August from the four hives. Drip lines carry water to every root."
)


def test_a_repeat_is_information_with_the_other_copy(start, tmp_path):
    write_files(tmp_path, {"a.md": S, "b.md": "Intro.\n\n" + S.replace("drained ", "drained\n")})
    editor = start(tmp_path)
    [found] = editor.diagnostics(editor.open(tmp_path / "a.md"))
    assert (found["source"], found["code"], found["severity"]) == ("simba", "exact", 3)
    assert found["range"] == span(0, 0, 0, len(S))
    assert "b.md:3" in found["message"]
    other = {"uri": (tmp_path / "b.md").as_uri(), "range": span(2, 0, 3, 37)}
    assert [related["location"] for related in found["relatedInformation"]] == [other]


def test_a_conflict_is_a_warning_that_names_the_words(start, tmp_path):
    kept = "Backups are kept for {} days on the main server."
    write_files(tmp_path, {"a.md": kept.format(30), "b.md": kept.format(90)})
    editor = start(tmp_path)
    [found] = editor.diagnostics(editor.open(tmp_path / "a.md"))
    assert (found["code"], found["severity"]) == ("conflict", 2)
    assert found["message"] == "Conflicts with b.md:1: “30 days” here, “90 days” there."


def test_a_copied_paragraph_is_one_finding(start, tmp_path):
    write_files(tmp_path, {"a.md": PARAGRAPH, "b.md": PARAGRAPH})
    editor = start(tmp_path)
    [found] = editor.diagnostics(editor.open(tmp_path / "a.md"))
    assert found["range"] == span(0, 0, 0, len(PARAGRAPH))


def test_template_text_is_a_hint(start, tmp_path):
    note = "## Prompt\n\nWrite down three things that went well today.\n\n%% sync data %%"
    write_files(tmp_path, {f"{day}.md": note for day in range(40)})
    editor = start(tmp_path)
    [found] = editor.diagnostics(editor.open(tmp_path / "0.md"))
    assert found["severity"] == 4


@pytest.mark.parametrize("encoding, column", [("utf-16", 9), ("utf-32", 7), ("utf-8", 13)])
def test_positions_are_in_the_negotiated_unit(start, tmp_path, encoding, column):
    write_files(tmp_path, {"a.md": f"🌱🌱 Ok. {S}", "b.md": f"🌱🌱 Ok. {S}"})
    editor = start(tmp_path, capabilities=CAPABLE | {"general": {"positionEncodings": [encoding]}})
    assert editor.server["capabilities"]["positionEncoding"] == encoding
    uri = editor.open(tmp_path / "a.md")
    [found] = editor.diagnostics(uri)
    assert found["range"] == span(0, column, 0, column + len(S))
    assert found["relatedInformation"][0]["location"]["range"] == found["range"]
    editor.change(uri, "Yes. ", span(0, column, 0, column))
    assert editor.diagnostics(uri)[0]["range"] == span(0, column + 5, 0, column + 5 + len(S))


@pytest.mark.parametrize("separator", ["\f", "\v", "\u2028", "\x85"])
def test_lines_end_only_where_lsp_says(start, tmp_path, separator):
    write_files(tmp_path, {"b.md": S})
    editor = start(tmp_path)
    uri = editor.open(tmp_path / "a.md", f"One.{separator}Two.\n{S[4:]}\n")
    editor.change(uri, "The ", span(1, 0, 1, 0))
    [found] = editor.diagnostics(uri)
    assert (found["code"], found["range"]) == ("exact", span(1, 0, 1, len(S)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_front_matter_and_line_ends_keep_true_lines(start, tmp_path, line_end):
    write_files(tmp_path, {"b.md": S})
    editor = start(tmp_path)
    uri = editor.open(tmp_path / "a.md", line_end.join(["---", "title: Frost", "---", "", S]))
    assert editor.diagnostics(uri)[0]["range"] == span(4, 0, 4, len(S))


def test_inline_code_does_not_move_a_finding(start, tmp_path):
    line = "Run `drain --all` before the first frost of the season."
    write_files(tmp_path, {"a.md": f"Start here.\n{line}", "b.md": line})
    editor = start(tmp_path)
    assert editor.diagnostics(editor.open(tmp_path / "a.md"))[0]["range"] == span(
        1, 0, 1, len(line)
    )


def test_findings_follow_unsaved_edits_on_both_sides(start, tmp_path):
    write_files(tmp_path, {"a.md": S, "b.md": OTHER})
    editor = start(tmp_path)
    a, b = editor.open(tmp_path / "a.md"), editor.open(tmp_path / "b.md")
    assert editor.diagnostics(a) == []
    editor.change(b, S)
    assert editor.diagnostics(a, 1) and editor.diagnostics(b, 1)
    editor.close(b)
    assert editor.diagnostics(a, 0) == []
    assert editor.published[b]["diagnostics"] == []


def test_rapid_edits_are_coalesced_and_versions_never_go_back(start, tmp_path):
    write_files(tmp_path, {f"{n}.md": f"{S}\n\n" * 2 + OTHER for n in range(30)})
    editor = start(tmp_path)
    uris = [editor.open(tmp_path / f"{n}.md") for n in range(30)]
    editor.diagnostics(uris[-1])
    for _ in range(200):
        editor.change(uris[0], "\n", span(0, 0, 0, 0))
    assert editor.ask("hover", uris[0], position={"line": 200, "character": 2})
    assert editor.diagnostics(uris[0])[0]["range"]["start"]["line"] == 200
    published = [
        p for p in editor.messages("textDocument/publishDiagnostics") if p["uri"] == uris[0]
    ]
    assert len(published) < 100
    assert [p["version"] for p in published] == sorted(p["version"] for p in published)
    assert all(p["diagnostics"][0]["range"]["start"]["line"] == p["version"] - 1 for p in published)


def test_an_open_file_past_a_limit_says_so(start, tmp_path):
    write_files(tmp_path, {"simba.toml": "limits.file_megabytes = 1"})
    editor = start(tmp_path)
    [found] = editor.diagnostics(editor.open(tmp_path / "a.md", "word " * 300_000))
    assert "limits.file_megabytes" in found["message"]
