import re

import pytest
from format_support import S, blocks, inlines, outline, texts


def test_kinds_of_block():
    source = (
        "PEP: 1\nTitle: Frost\nAuthor: A,\n  B\n\nCare\n====\n\nTools\n-----\n\nYou need:\n\n"
        "- a hoe\n- a rake\n\nAs they say\n\n   Dig deep.\n\nterm\n   Its sense.\n\n"
        "Run this::\n\n   drain\n\n.. warning:: Cold\n   water.\n\n.. figure:: a.png\n"
        "   :alt: Not\n      this\n\n   The pump.\n\n.. [1] As root.\n\nMore\n====\n"
    )
    assert outline("rst", source) == [
        "heading1: Frost",
        "heading2: Care",
        "heading3: Tools",
        "paragraph>: You need:",
        "list item: a hoe",
        "list item: a rake",
        "paragraph: As they say",
        "quote: Dig deep.",
        "list item: term",
        "list item: Its sense.",
        "paragraph>: Run this:",
        "note: Cold water.",
        "caption: The pump.",
        "footnote: As root.",
        "heading2: More",
    ]


def test_roles_give_their_display_text():
    source = ":ref:`the guide <g>`, :pep:`8`, :py:func:`~os.path.join`, :math:`x`, `t <u>`__, w_."
    assert inlines("rst", source) == [
        ("link", "the guide", ":ref:`the guide <g>`"),
        ("link", "PEP 8", ":pep:`8`"),
        ("code", "join", ":py:func:`~os.path.join`"),
        ("math", "x", ":math:`x`"),
        ("link", "t", "`t <u>`__"),
        ("link", "w", "w_"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        f".. only:: html\n\n   {S}\n\n.. code-block:: text\n\n   {S}",
        f".. only:: html\n\n\t{S}\n\n.. code-block:: text\n\n\t{S}",
        f".. py:function:: drain(a,\n      b)\n   :async:\n\n   {S}",
        f".. versionadded:: 3.1 {S}",
        f".. note::\n   :class: wide\n\n   {S}",
        f".. toctree::\n\n   intro\n\n.. _label:\n\n{S}\n\n----\n\n>>> 1 + 1\n2",
        f"- {S} (:pr:`208`)",
        f":orphan:\n:author: A\n\n{S}",
        f".. A comment\n   that goes on.\n\n..\n\n   {S}",
        f".. |p| replace:: pump\n\n{S.replace('pump', '|p|')}",
        "- " + S.replace(" before", "\n    before"),
        f"::\n\n   code\n\n{S[:-1]} :cite:p:`key`.",
    ],
)
def test_only_the_prose_is_read(source):
    assert texts("rst", source) == [S]


@pytest.mark.parametrize(
    "text",
    ["Pass *args and **kwargs to __init__ or a_b.", "A. Einstein was\na clerk.", "2 * 3 * 4"],
)
def test_what_only_looks_like_markup_is_text(text):
    assert outline("rst", text) == ["paragraph: " + text.replace("\n", " ")]


def test_a_footnote_that_plays_a_part_leaves_a_word():
    (text,) = texts("rst", "It is defined [1]_ as in [2]_.")
    assert re.fullmatch(r"It is defined as in \[cite-\w+\]\.", text)


GRID = """\
+------+----------+
| Tool | Use *it  |
|      | all* day |
+======+==========+
| a|b  | weeds    |
+------+----------+
"""
SIMPLE = (
    "====  ========\nTool  Use *it\n      all* day\n====  ========\na|b   weeds\n====  ========"
)


@pytest.mark.parametrize("table", [GRID, SIMPLE])
def test_cells_are_read_down_their_columns(table):
    cells = ["cell: Tool", "cell: Use it all day", "cell: a|b", "cell: weeds"]
    assert outline("rst", f"{table}\n\n{S}") == [*cells, f"paragraph: {S}"]
    block = blocks("rst", table)[1]
    at = block.text.index("day")
    assert table[slice(*block.source_range(at, at + 3))] == "day"
