"""The pages that say what a workspace, or one of its folders, is."""

import os
from collections.abc import Sequence

from simba_ls.summary.auto.cues import cues_of
from simba_ls.summary.auto.manuals import defines
from simba_ls.summary.auto.standalone import Standing, standing
from simba_ls.summary.auto.texts import Text, Vectors, folder_of

_MANY = 8
_OPENING_SENTENCES = 20


def front_page(texts: Sequence[Text], folder: str | None = None) -> Text | None:
    """The README, index or introduction that is directly in the folder that holds the texts."""
    if folder is None:
        folder = folder_of(texts)
    names = (*cues_of("en").front_pages, *cues_of(texts[0].language).front_pages)
    pages = [
        (names.index(name), text)
        for text in texts
        if (name := " ".join(text.name)) in names and os.path.dirname(text.path) == folder
    ]
    pages.sort(key=lambda page: page[0])
    return next((text for _, text in pages if _says_something(text)), None)


def _says_something(text: Text) -> bool:
    opening = text.document.sentences[:_OPENING_SENTENCES]
    return any(standing(sentence, in_manual=True) is Standing.ALONE for sentence in opening)


def defining_page(texts: Sequence[Text], vectors: Vectors) -> Text | None:
    """The first of many pages, if it opens by defining a word that nearly all of them use."""
    if len(texts) < _MANY:
        return None
    first = texts[0]
    common = {term: 1.0 for term in first.terms if vectors.holders[term] >= 0.7 * len(texts)}
    opening = first.document.sentences[:_OPENING_SENTENCES]
    return first if any(defines(sentence, common) == 1 for sentence in opening) else None
