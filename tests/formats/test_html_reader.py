import pytest
from format_support import S, blocks, outline, texts


def test_list_items_without_navigation_or_scripts():
    source = (
        f"<nav>Home</nav><ul><li>Check hoses &amp; taps</li><li>{S}</li></ul><script>go()</script>"
    )
    assert outline("html", source) == ["list item: Check hoses & taps", f"list item: {S}"]
    assert source[slice(*blocks("html", source)[0].source_range(12, 18))] == "&amp; taps"


def test_kinds_of_block_with_end_tags_left_out():
    source = (
        "<title>Frost</title><H2>Care<a class=headerlink href=#c>¶</a></H2><p>You need:"
        "<ul><li><p>a hoe<li><input type=checkbox>a rake</ul><blockquote><p>Dig.</blockquote>"
        "<div class='admonition note'><p>Cold.</div><p>Run:<pre>drain</pre>"
        "<table><caption>Tools</caption><tr><td>hoe<td>weeds</table>AT&T &nosuch; a < b"
    )
    assert outline("html", source) == [
        "heading1: Frost",
        "heading2: Care",
        "paragraph>: You need:",
        "list item: a hoe",
        "task: a rake",
        "quote: Dig.",
        "note: Cold.",
        "paragraph>: Run:",
        "caption: Tools",
        "cell: hoe",
        "cell: weeds",
        "paragraph: AT&T &nosuch; a < b",
    ]


@pytest.mark.parametrize(
    "source",
    [
        f"<div role='navigation'><div>Home</div>Up</div><p>{S}</p><footer>Ours</footer>",
        f"<div class='sidebar'><main><p title='a > b'>{S}</p></main></div><p hidden>No</p>",
        f"<ul><li><a href='a.html'>1. First</a></ul><p>{S}",
        f"<script>a = '<p>No</p>'</script><!-- <p>No</p> --><svg><text>No</text></svg>{S}",
        f"<nav><p>{S}",
        f"<p>{S[:-1]} <a class='footnote-reference' href='#n'>[1]</a>.</p>",
    ],
)
def test_only_the_prose_is_read(source):
    assert texts("html", source) == [S]


def test_long_lists_without_end_tags_are_not_deep():
    assert (
        len(blocks("html", "<ul>" + "<li>item" * 500 + "<table>" + "<tr><td>a<td>b" * 500)) == 1500
    )
