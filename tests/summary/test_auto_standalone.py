import pytest

from simba_ls.summary.auto.standalone import Standing, standing
from tests.support import S, snapshot_of


def standing_of(text, language="en", **options):
    [document] = snapshot_of({"a.md": text}, language=language).documents.values()
    return standing(document.sentences[0], **options)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", S),
        ("en", "This week the river rose above the old bridge."),
        ("en", "This guide explains how to drain a pump."),
        ("en", "`drain --all` empties every pump in the yard."),
        ("en", '"The pump is empty," the gardener said.'),
        ("pt", "Nesta sexta-feira a bomba foi drenada pelo jardineiro."),
        ("tr", "Bu hafta bahçedeki pompa tamamen boşaltıldı."),
    ],
)
def test_stands_alone(language, text):
    assert standing_of(text, language) is Standing.ALONE


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "This makes the pump last longer."),
        ("en", "However, the pump must be drained."),
        ("en", "The pump, however, must be drained."),
        ("en", "She drained the pump before the frost."),
        ("pt", "No entanto, a bomba precisa ser drenada."),
        ("pt", "Isso faz a bomba durar mais tempo."),
        ("tr", "Ancak pompa kıştan önce boşaltılmalıdır."),
        ("tr", "Bunun için pompa kıştan önce boşaltılır."),
    ],
)
def test_leans(language, text):
    assert standing_of(text, language) is Standing.LEANING


@pytest.mark.parametrize(
    "text",
    [
        "Drain the pump with the following command.",
        "The pump has three parts:",
        "Listing 12-24 shows how to drain the pump.",
        "The valve shown above must stay open.",
        "For the winter routine, see the pump page.",
        "Why must the pump be drained?",
        '"We drained the pump last night.',
        '"We drained the pump last night."',
        "The pump manual is at https://example.org/pump today.",
        r"The flow $\frac{q}{A}$ falls in winter.",
        "Draining the pump in winter",
        "- [ ] The pump has been drained.",
        "| The pump must be drained. |\n|---|",
        "This document is placed in the public domain.",
        "# The pump must be drained.",
    ],
)
def test_never_stands_alone(text):
    assert standing_of(text) > Standing.LEANING


def test_this_chapter_needs_to_be_the_only_one():
    text = "Pumps and valves are the subject of this chapter."
    assert standing_of(text, in_manual=True) is Standing.ALONE
    assert standing_of(text, in_manual=True, names_itself=False) is Standing.LEANING
