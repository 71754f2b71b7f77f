import pytest
from format_support import S, inlines, outline, sentences, texts


def test_kinds_of_block():
    source = (
        "Title\n=====\n\n## Tools {#tools}\n\nYou need:\n\n- a hoe\n- [x] a rake\n\n> Dig deep.\n\n"
        "Prices:\n\n| Tool |\n|---|\n| hoe |\n\nRun this:[^a]\n```sh\ndrain\n```\n[^a]: As root.\n"
    )
    assert outline("md", source) == [
        "heading1: Title",
        "heading2: Tools",
        "paragraph>: You need:",
        "list item: a hoe",
        "task: a rake",
        "quote: Dig deep.",
        "paragraph>: Prices:",
        "cell: Tool",
        "cell: hoe",
        "paragraph>: Run this:",
        "footnote: As root.",
    ]


def test_inline_elements_include_their_markup():
    source = "É **ış**lar `` a`b `` $x$ [t](u) [r][] [[N|w]] <kbd>Q</kbd> <http://a.b> {{ v }} <id>"
    assert inlines("md", source) == [
        ("style", "ış", "**ış**"),
        ("code", "a`b", "`` a`b ``"),
        ("math", "x", "$x$"),
        ("link", "t", "[t](u)"),
        ("link", "r", "[r][]"),
        ("link", "w", "[[N|w]]"),
        ("code", "Q", "<kbd>Q</kbd>"),
        ("code", "http://a.b", "<http://a.b>"),
        ("code", "{{ v }}", "{{ v }}"),
        ("code", "<id>", "<id>"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        f"!!! note\n    {S}",
        f"??? tip\n\n    {S}",
        f"> [!NOTE]\n> {S}",
        f"> [!faq]-\n> {S}",
        f":::warning\n{S}\n:::",
        f"::: {{.callout-tip}}\n{S}\n:::",
        f"```{{note}}\n{S}\n```",
        f"<aside>\n{S}\n</aside>",
    ],
)
def test_admonitions(source):
    assert outline("md", source + "\n\nAfter.") == [f"note: {S}", "paragraph: After."]


@pytest.mark.parametrize("source", [f'!!! note "Cold"\n    {S}', f"> [!tip] Cold\n> {S}"])
def test_the_title_of_an_admonition_stands_apart(source):
    assert outline("md", source) == ["caption: Cold", f"note: {S}"]


@pytest.mark.parametrize(
    "source",
    [
        f"import Tip from './tip'\n\n<Tip kind=\"cold\">{S}</Tip>",
        f"<Tabs a={{{{b: 1 > 0}}}}>\n    <Tab>\n\n        {S}\n\n    </Tab>\n</Tabs>",
        f'=== "Linux"\n\n    {S}',
        f"<div>\n{S.replace('pump', '**pump**')}\n</div>\n<script>go()</script>",
        f"{{{{#include a.rs}}}}\n{S}",
        f"{{% if a %}}{S}{{% endif %}}",
        f"{{{{< note >}}}}{S}{{{{< /note >}}}}",
        f"{{% highlight c %}}\nint a;\n\nint b;\n{{% endhighlight %}}\n\n{S}",
        f"- [One](#one)\n  - [1.1 Two](two.md)\n\n[TOC]\n\n{S}",
        f"+++\ntitle = 'a'\n+++\n{S} ^block-id",
        f"![A badge](a.png) ![[embed.png]]\n\n{S}\n{{: .wide}}",
        f"%% sync data %%\n\n{S}\n\n%%\nmore\n\ndata\n%%",
        f"```{{r}}\nx <- 1\n```\n\n{S[:-1]} [@soil, p. 4].",
        f"\\[\na_1\n- b\n\\]\n\n\\begin{{align}}\na\n\\end{{align}}\n\n{S}",
        f"- `drain --all`\n- **$x$**\n\n{S}",
        f"---\n\n{S}\n\n---\n",
        f"```\n    ```\n<!--\n```\n{S}",
        f"- ```\n  code\n```\n\n{S}",
        f"```\nhalf typed\n\n{S}\n\n```sh\ncode\n```",
        f"> ```\n> half typed\n\n{S}\n\n```\ncode\n```",
    ],
)
def test_only_the_prose_is_read(source):
    assert texts("md", source) == [S]


def test_display_maths_closes_and_prices_are_prose():
    prices = "A valve costs $5 and a hose $9, or R$5 and R$9."
    assert texts("md", f"$$q = k A$$ {{#eq-flow}}\n\n{prices}\n\n{S}") == [prices, S]


def test_markup_in_code_is_left_alone():
    assert texts("md", "Use `<!--`, `%%` and `{{ a }}`. End with `-->` or `%%`.") == [
        "Use <!--, %% and {{ a }}. End with --> or %%."
    ]


def test_a_comment_within_a_sentence_leaves_it_whole():
    source = S.replace(" must", "<!-- simba: ignore --> must")
    assert outline("md", source) == [f"paragraph: {S}", "comment: simba: ignore"]


def test_an_inline_footnote_is_its_own_block():
    source = S.replace(" must", "^[Bought *used*.] must")
    assert outline("md", source) == [f"paragraph: {S}", "footnote: Bought used."]


def test_inline_code_does_not_move_a_sentence():
    line = "Run `drain --all` before the first frost of the season."
    source = "Start here.\n" + line
    assert source[slice(*sentences("md", source)[1].source_range)] == line


def test_a_file_of_code_has_no_prose():
    assert texts("md", "```\nThe code.\n```\n") == []
