"""Removing a copy must lose nothing and leave valid markup."""

import pytest

from simba_ls.repeats.passages import join_passages
from simba_ls.repeats.removal import removal
from simba_ls.settings import Limits
from tests.support import S, snapshot_of

LONGER = S[:-1] + ", and the hoses must be stored indoors."


def without_copy(text, name="a.md", other=S):
    snapshot = snapshot_of({name: text, "z.md": other}, find_repeats=True)
    [passage] = join_passages(snapshot.groups, snapshot.documents, within_paragraphs=True)
    span = removal(passage, 0, snapshot.documents[name], Limits())
    return span and text[: span[0]] + text[span[1] :]


@pytest.mark.parametrize(
    "name, text, left",
    [
        ("a.md", f"One.\n\n{S}\n\nTwo.\n", "One.\n\nTwo.\n"),
        ("a.md", f"One.\r\n\r\n{S}\r\n\r\nTwo.\r\n", "One.\r\n\r\nTwo.\r\n"),
        ("a.md", f"One. {S} Two.", "One. Two."),
        ("a.md", f"One.\n{S}\n", "One.\n"),
        ("a.md", f"> {S}\n> Two.", "> Two."),
        ("a.md", f"- One\n- {S}\n- Two\n", "- One\n- Two\n"),
        ("a.md", f"**{S}** Two.", "Two."),
        ("a.rst", f"One.\n\n{S}\n\nTwo.\n", "One.\n\nTwo.\n"),
        ("a.tex", f"One. \\emph{{{S}}} Two.", "One. Two."),
        ("a.html", f"<p>One. <b>{S}</b></p>", "<p>One.</p>"),
    ],
)
def test_what_is_left(name, text, left):
    assert without_copy(text, name) == left


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.md", f"**One. The pump**{S[8:]}"),
        ("a.md", f"| a |\n|---|\n| {S} |"),
        ("a.md", S.replace("pump", "pump[^1]") + "\n\n[^1]: Bought used."),
        ("a.md", S.replace("pump", "pump <!-- ask about this -->")),
        ("a.md", S.replace("pump", "pump ![photo](pump.png)")),
        ("a.md", S.replace("pump", "[pump](https://example.org/manual)")),
        ("a.md", f"- {S}\n  - Its child."),
        ("a.md", f"> [!NOTE]\n> {S}"),
        ("a.rst", f".. note::\n\n   {S}"),
        ("a.html", f"<ul><li>{S}</li></ul>"),
        ("a.tex", f"\\begin{{itemize}}\n\\item {S}\n\\end{{itemize}}"),
        ("a.tex", S.replace("pump", "pump\\footnote{Bought used.}")),
        ("a.tex", S.replace("pump", "pump\\label{pump}")),
        ("a.tex", S.replace("pump", "pump~\\cite{manual}")),
    ],
)
def test_no_removal_where_more_than_the_sentence_would_go(name, text):
    assert without_copy(text, name) is None


def test_only_a_copy_that_says_no_more_can_go():
    assert without_copy(S, other=LONGER) == ""
    assert without_copy(LONGER, other=S) is None
    assert without_copy(S, other=S.replace("must", "has to")) is None
    assert without_copy(S, other=S[:-1] + " in cold regions.") is None
    assert without_copy(S, other=S[:-1] + " when the shed is left unheated at night.") is None
    assert without_copy(S, other="Some gardeners believe " + S.lower()) is None
