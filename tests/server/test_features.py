"""Hover, references, lenses, hints, symbols and code actions."""

import json

from tests.lsp import position, span
from tests.support import PROJECT, S, write_files

EXAMPLES = PROJECT / "examples"
KEPT = "Backups are kept for {} days on the main server."
EVERYWHERE = span(0, 0, 9999, 0)


def actions(editor, uri, where=span(0, 1, 0, 1), **context):  # noqa: B008
    found = editor.ask("codeAction", uri, range=where, context={"diagnostics": []} | context)
    return {action["title"].partition(" (")[0]: action for action in found}


def run(editor, action):
    return editor.command(action["command"]["command"], *action["command"].get("arguments", ()))


def opened(start, folder, texts, **options):
    editor = start(write_files(folder, texts), **options)
    editor.diagnostics(uri := editor.open(folder / "a.md"))
    return editor, uri


def test_hover_marks_the_differences_and_keeps_text_as_text(start, tmp_path):
    kept = KEPT.replace("main", r"\[main\](command:x) \<b\>")
    editor, uri = opened(start, tmp_path, {"a.md": kept.format(30), "b.md": kept.format(90)})
    text = editor.ask("hover", uri, position=position(0, 10))["contents"]["value"]
    assert f"[b.md:1]({(tmp_path / 'b.md').as_uri()}#L1): Backups are kept for **90** days" in text
    assert "**30**" in text
    assert r"\[main\](command:x) \<b\>" in text


def test_references_highlights_and_the_lens_walk_the_group(start, tmp_path):
    editor, uri = opened(start, tmp_path, {"a.md": f"{S}\n\nOk.\n\n{S}", "b.md": S, "c.md": S})
    at = {"position": position(0, 3)}
    assert len(editor.ask("references", uri, context={"includeDeclaration": True}, **at)) == 4
    assert len(editor.ask("references", uri, context={"includeDeclaration": False}, **at)) == 3
    assert [h["range"]["start"]["line"] for h in editor.ask("documentHighlight", uri, **at)] == [
        0,
        4,
    ]
    titles = [lens["command"]["title"] for lens in editor.ask("codeLens", uri)]
    assert titles.count("Also in 3 places") == 2


def test_group_ids_survive_moving_and_rewrapping(start, tmp_path):
    editor, uri = opened(start, tmp_path, {"a.md": S, "b.md": S})
    [before] = editor.request("simba/groups", {"uri": uri})["groups"]
    editor.change(uri, "Intro.\n\n" + S.replace(" be ", "\nbe "))
    [after] = editor.request("simba/groups", {"uri": uri})["groups"]
    assert (after["id"], after["range"]["start"]["line"]) == (before["id"], 2)


def test_going_to_the_other_copy(start, tmp_path):
    editor, uri = opened(start, tmp_path, {"a.md": S, "b.md": f"Ok.\n\n{S}"})
    run(editor, actions(editor, uri)["Go to the other copy"])
    [shown] = editor.wait_for(lambda: editor.messages("window/showDocument"))
    assert (shown["uri"], shown["selection"]) == (
        (tmp_path / "b.md").as_uri(),
        span(2, 0, 2, len(S)),
    )


def test_removal_is_a_versioned_edit_and_never_offered_for_a_conflict(start, tmp_path):
    texts = {"a.md": f"{S}\n\n{KEPT.format(30)}\n", "b.md": f"{KEPT.format(90)}\n\n{S}"}
    editor, uri = opened(start, tmp_path, texts)
    [change] = actions(editor, uri)["Remove this copy"]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": uri, "version": 1}
    assert change["edits"] == [{"range": span(0, 0, 2, 0), "newText": ""}]
    offered = actions(editor, uri, span(2, 1, 2, 1), only=["quickfix"])
    assert list(offered) == [
        "Go to the other copy",
        "Dismiss this conflict",
        "Ignore this file for repeats and conflicts",
    ]


def test_dismissing_a_group_clears_it_and_is_stored(start, tmp_path):
    editor, uri = opened(start, tmp_path, {"a.md": S, "b.md": S})
    run(editor, actions(editor, uri)["Dismiss this repeat"])
    assert editor.diagnostics(uri, 0) == []
    stored = json.loads((tmp_path / ".simba-dismissed.json").read_text())
    assert stored == {"version": 1, "groups": [[S.lower()[:-1]]], "files": []}


def test_ignoring_a_file_leaves_the_other_copies(start, tmp_path):
    editor, uri = opened(start, tmp_path, {"a.md": S, "b.md": S, "c.md": S})
    run(editor, actions(editor, uri)["Ignore this file for repeats and conflicts"])
    assert editor.diagnostics(uri, 0) == []
    assert editor.request("simba/groups", {})["groups"][0]["count"] == 2


def with_topics(start, **options):
    editor = start(EXAMPLES, **options)
    uri = editor.open(EXAMPLES / "compost/using-compost.md")
    assert "compost" in [topic["keyword"] for topic in editor.request("simba/topics", {})["topics"]]
    return editor, uri


def test_topics_are_hints_lenses_hover_references_and_symbols(start):
    editor, uri = with_topics(start)
    assert "compost" in editor.ask("inlayHint", uri, range=EVERYWHERE)[0]["label"]
    titles = [lens["command"]["title"] for lens in editor.ask("codeLens", uri)]
    assert any(title.startswith("Topics: compost") for title in titles)
    hover = editor.ask("hover", uri, position=position(2, 12))
    assert "**Topic: compost** (weight" in hover["contents"]["value"]
    assert hover["range"] == span(2, 9, 2, 16)
    context = {"includeDeclaration": True}
    places = editor.ask("references", uri, position=position(2, 12), context=context)
    assert {uri, (EXAMPLES / "compost/bays.md").as_uri()} <= {place["uri"] for place in places}
    symbols = editor.request("workspace/symbol", {"query": "Compo"})
    assert uri in [symbol["location"]["uri"] for symbol in symbols]


def test_hints_move_with_the_text_and_stay_the_same(start):
    editor, uri = with_topics(start)
    before = editor.ask("inlayHint", uri, range=EVERYWHERE)
    editor.change(uri, "\n", span(1, 0, 1, 0))
    after = editor.ask("inlayHint", uri, range=EVERYWHERE)
    assert [(h["label"], h["position"]["line"] - 1) for h in after] == [
        (h["label"], h["position"]["line"]) for h in before
    ]


def test_every_annotation_can_be_switched_off(start):
    off = {"lenses": False}
    settings = {"topics": off | {"hints": False, "hover": False}, "summary": off, "repeats": off}
    editor, uri = with_topics(start, settings=settings)
    assert editor.ask("inlayHint", uri, range=EVERYWHERE) == []
    assert editor.ask("codeLens", uri) == []
    assert editor.ask("hover", uri, position=position(2, 12)) is None


def test_summaries_are_code_actions_and_lenses_on_long_sections(start, tmp_path):
    long = " ".join(f"Bed {n} grows beans beside the fence." for n in range(70))
    text = f"# Plan\n\n{S} {S[:-1]} too.\n\nOther words stand here, and they go on for a while."
    editor, uri = opened(start, tmp_path, {"a.md": f"{text}\n\n## Beds\n\n{long}\n\n## End\n\n{S}"})
    lenses = {lens["command"]["title"]: lens for lens in editor.ask("codeLens", uri)}
    assert lenses["Summarize this file"]["range"]["start"]["line"] == 0
    assert lenses["Summarize this section"]["range"]["start"]["line"] == 6
    summary = run(editor, lenses["Summarize this section"])
    assert {sentence["line"] for sentence in summary["sections"][0]["sentences"]} == {9}
    summary = run(editor, actions(editor, uri, span(2, 0, 2, 10))["Summarize the selection"])
    assert [sentence["text"] for sentence in summary["sections"][0]["sentences"]] == [S]
