import pytest
from format_support import S, outline, texts


@pytest.mark.parametrize(
    "sentence",
    [
        S,
        "Ana Souza met The Hague team in New York - and I left on May 3. with them.",
        "O Banco Central do Brasil manteve a taxa Selic em Brasília.",
    ],
)
def test_a_sentence_wrapped_anywhere_stays_whole(sentence):
    for at in (at for at, character in enumerate(sentence) if character == " "):
        assert texts("txt", f"{sentence[:at]}\n{sentence[at + 1 :]}\n") == [sentence]


def test_titles_lists_and_comments():
    source = (
        f"Winter care\n{S}\n\nTools\n-----\nYou need:\n- a hoe that\n  is sharp\n2) a rake\n\n"
        "# simba: off\n> Dig\n> deep.\nsimba: on\n"
    )
    assert outline("txt", source) == [
        "heading1: Winter care",
        f"paragraph: {S}",
        "heading2: Tools",
        "paragraph>: You need:",
        "list item: a hoe that is sharp",
        "list item: a rake",
        "comment: simba: off",
        "quote: Dig deep.",
        "comment: simba: on",
    ]


def test_unwrapped_lines_stand_alone():
    lines = [f"{S} {S} {S}", "it works well .", "No full stop here", "Next one .", "and the last ."]
    assert texts("txt", "\n".join(lines)) == lines


def test_a_title_in_capitals_is_found_in_text_that_lost_its_line_breaks():
    assert outline("txt", f"{S}   KIŞ BAKIMI   {S}") == [
        f"paragraph: {S}",
        "heading2: KIŞ BAKIMI",
        f"paragraph: {S}",
    ]


def test_an_indented_line_starts_a_paragraph():
    assert texts("txt", f"It is\ncold.\n   {S}") == ["It is cold.", S]


def test_a_lone_short_line_is_not_a_title():
    assert outline("txt", "Buy more seeds\n") == ["paragraph: Buy more seeds"]
