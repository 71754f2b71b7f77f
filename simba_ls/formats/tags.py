"""What HTML tags mean for prose, in a web page or inside Markdown."""

import re

from simba_ls.formats.scanning import names
from simba_ls.model import BlockKind, InlineKind

# Values may be quoted, or in braces as in JSX. Nothing backtracks, and a stray "<" ends the try.
TAG = (
    r"<(?P<slash>/?)(?P<tag>[A-Za-z][\w.:-]*+)(?=[\s/>])(?P<attributes>(?:[^<>\"'{=\n]++"
    r"|=\s*+\"[^\"]{0,20000}+\"|=\s*+'[^']{0,20000}+'|\n(?![ \t]*\n)"
    r"|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}|[=\"']){0,400}+)>"
)

BLOCK_KINDS = {
    **{f"h{level}": BlockKind.HEADING for level in range(1, 7)},
    "li": BlockKind.LIST_ITEM,
    "dt": BlockKind.LIST_ITEM,
    "dd": BlockKind.LIST_ITEM,
    "td": BlockKind.CELL,
    "th": BlockKind.CELL,
    "blockquote": BlockKind.QUOTE,
    "aside": BlockKind.NOTE,
    "caption": BlockKind.CAPTION,
    "figcaption": BlockKind.CAPTION,
    "summary": BlockKind.CAPTION,
}
INLINE_KINDS = {
    "a": InlineKind.LINK,
    **dict.fromkeys(("code", "kbd", "samp", "tt", "var"), InlineKind.CODE),
    **dict.fromkeys(
        names(
            "abbr acronym b bdi bdo big cite data del dfn em font i ins label mark nobr q ruby "
            "s small span strike strong sub sup time u"
        ),
        InlineKind.STYLE,
    ),
}
LED_INTO = frozenset(("ul", "ol", "dl", "table", "pre"))
BLOCKS = names(
    "address article body center details dialog div fieldset figure footer form head header hgroup "
    "hr html legend main menu nav p section tbody tfoot thead tr"
).union(BLOCK_KINDS, LED_INTO)
VOID = names("area base br col embed hr img input link meta param source track wbr")
NOT_PROSE = names(
    "audio button canvas iframe math nav noscript object pre rp rt script select style svg "
    "template textarea video"
)

_EXTERNAL = re.compile(r"[A-Za-z][\w+.-]*:|//")


def is_internal(address: str) -> bool:
    """Whether a link stays within the site, as those of a contents list do."""
    return not _EXTERNAL.match(address)


def closing_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}\s*>", re.IGNORECASE | re.ASCII)
