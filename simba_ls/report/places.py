"""Where a sentence is, as people and programs cite it."""

import os
from typing import Any, NamedTuple

from simba_ls.model import Documents, Sentence


class Place(NamedTuple):
    """Lines and columns start at 1, columns count code points, and the end is exclusive."""

    path: str
    text: str
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    page: int | None = None
    paragraph: int | None = None

    def __str__(self) -> str:
        if self.line:
            return f"{self.path}:{self.line}"
        return f"{self.path}, " + (
            f"page {self.page}" if self.page else f"paragraph {self.paragraph}"
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            name: value for name, value in zip(self._fields, self, strict=True) if value is not None
        }


class Locator:
    """Names the places in some documents, relative to a folder where they are below it."""

    def __init__(self, documents: Documents, folder: str) -> None:
        self.documents = documents
        self._prefix = os.path.join(folder, "")

    def name(self, path: str) -> str:
        if self._prefix and path.startswith(self._prefix):
            return path[len(self._prefix) :].replace(os.sep, "/")
        return path

    def place(self, first: Sentence, last: Sentence | None = None) -> Place:
        """The place of one sentence, or of all from `first` to `last`."""
        path, block, document = self.name(first.path), first.block, self.documents[first.path]
        start, end = first.source_range
        text = first.text
        if last and last is not first:
            end = max(end, last.source_range[1])
            text = " ".join(s.text for s in document.sentences[first.number : last.number + 1])
        if block.page or block.paragraph:
            return Place(path, text, page=block.page, paragraph=block.paragraph)
        (line, column), (end_line, end_column) = document.position(start), document.position(end)
        return Place(path, text, line + 1, column + 1, end_line + 1, end_column + 1)
