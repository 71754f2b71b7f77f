"""Source text to blocks of prose. `FORMATS` is the only list of formats in the project."""

import os
from importlib import import_module
from typing import NamedTuple

from simba_ls.model import Block, Unreadable
from simba_ls.settings import Limits


class Format(NamedTuple):
    name: str  # also the module that has its `read`
    suffixes: tuple[str, ...]
    language_ids: tuple[str, ...] = ()  # what editors call it, for buffers without a file name
    binary: bool = False  # read from bytes, never edited, and cited by page or paragraph

    def read(self, source: str | bytes, limits: Limits) -> list[Block]:
        """The prose blocks in source order. Raises `Unreadable` with the reason."""
        # Imported on demand: start-up time decides how fast a small job is.
        reader = import_module(f"{__name__}.{self.name}")
        try:
            blocks: list[Block] = reader.read(source, limits)
        except RecursionError:  # only with `limits.nesting_depth` raised far above its default
            raise Unreadable("nested deeper than Python can follow") from None
        return blocks


MARKDOWN = Format(
    "markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd"), ("markdown", "mdx", "quarto", "rmd")
)
FORMATS = (
    MARKDOWN,
    Format("plain", (".txt", ".text"), ("plaintext", "text")),
    Format("rst", (".rst", ".rest"), ("restructuredtext", "rst")),
    Format("latex", (".tex", ".ltx"), ("latex", "tex")),
    Format("html", (".html", ".htm", ".xhtml"), ("html",)),
    Format("pdf", (".pdf",), binary=True),
    Format("docx", (".docx",), binary=True),
)
_BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes}
SUFFIXES = tuple(_BY_SUFFIX)


def format_of(path: str) -> Format | None:
    return _BY_SUFFIX.get(os.path.splitext(path)[1].lower())
