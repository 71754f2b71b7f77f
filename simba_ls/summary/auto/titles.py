"""A readable title and keywords for each subject."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from simba_ls.model import BlockKind, Document
from simba_ls.summary.auto.cues import cues_of
from simba_ls.summary.auto.front import front_page
from simba_ls.summary.auto.plan import Part
from simba_ls.summary.auto.subjects import Subject
from simba_ls.summary.auto.texts import Text, spread
from simba_ls.summary.request import Request

_WORDS_SAMPLED = 60_000  # between all the sections
_SHORTEST_OPENING = 70  # words
_LONGEST_TITLE = 90
_MOST_KEYWORDS = 5


def labels_of(
    sections: Sequence[Sequence[Part]], request: Request
) -> list[tuple[str | None, tuple[str, ...]]]:
    """The title and the keywords of each section. A lone section needs neither."""
    if len(sections) == 1:
        return [(None, ())]
    labels: list[tuple[str | None, tuple[str, ...]]] = []
    first = sections[0][0]
    if first.is_opening:
        [overall] = _keywords([first.section.texts], _WORDS_SAMPLED // 5, request)
        labels.append((_opening_title(first.subject.texts[0], first.section), overall))
        sections = sections[1:]
    # The more typical half of a subject's files, which its sentences come from too.
    files = [part.pool.files for parts in sections for part in parts]
    found = iter(
        _keywords([own[: max(10, len(own) // 2)] for own in files], _WORDS_SAMPLED, request)
    )
    for parts in sections:
        own = [next(found) for _ in parts]
        keywords = dict.fromkeys(word for rank in zip_longest(*own) for word in rank if word)
        labels.append((_title(parts, own), tuple(keywords)[:_MOST_KEYWORDS]))
    return labels


def _keywords(
    subjects: Sequence[Sequence[Text]], words: int, request: Request
) -> list[tuple[str, ...]]:
    from simba_ls.topics import contrast_keywords  # brings numpy, which one subject does without

    samples = [_sample(texts, words // len(subjects)) for texts in subjects]
    return contrast_keywords(samples, request.settings, request.progress)


def _sample(texts: Sequence[Text], most_words: int) -> list[Document]:
    """The openings of texts from all over the subject, so that no one text names it."""
    texts = [text for text in texts if not text.is_aside] or texts
    texts = spread(texts, 1 + most_words // _SHORTEST_OPENING)
    return [
        replace(text.document, sentences=tuple(text.opening(most_words / len(texts))))
        for text in texts
    ]


def _opening_title(page: Text, workspace: Subject) -> str | None:
    is_named = page.title and page is front_page(workspace.texts)
    return page.title if is_named else cues_of(page.language).overview_title or page.title


def _title(parts: Sequence[Part], keywords: Sequence[Sequence[str]]) -> str:
    """The names of the section's subjects. One that has no name is known by its keywords."""
    names = []
    for part, words in zip(parts, keywords, strict=True):
        first = part.subject.texts[0]
        distinct = _distinct(words)[: 3 if len(parts) == 1 else 1]
        name = _own_name(part.subject) or _capitalized(", ".join(distinct), first.language)
        names.append(name or os.path.basename(first.path))
    if len("; ".join(names)) > _LONGEST_TITLE:
        names = [_without_label(name) for name in names]
    while len(names) > 4 and len("; ".join(names)) > _LONGEST_TITLE:
        names.pop()
    return "; ".join([*names, "…"] if len(names) < len(parts[0].section.gathers) else names)


def _without_label(title: str) -> str:
    """What follows the colon in "Part 2: Pumps" or "Final project: a web server"."""
    return title.partition(": ")[2] or title


def _distinct(keywords: Sequence[str]) -> list[str]:
    """The keywords that have no word of an earlier one."""
    kept, seen = [], set[str]()
    for keyword in keywords:
        if seen.isdisjoint(words := keyword.lower().split()):
            kept.append(keyword)
            seen.update(words)
    return kept


def _own_name(subject: Subject) -> str | None:
    first = subject.texts[0]
    if subject.folder:
        page = front_page(subject.texts, subject.folder)
        return (page and page.title) or _spelled(os.path.basename(subject.folder), subject.texts)
    if subject.is_chapter or len(subject.texts) == 1:
        return first.title
    return None


def _spelled(name: str, texts: Sequence[Text]) -> str:
    """A folder's name as words, with the capitals that its texts give them: "API reference"."""
    parts = re.findall(r"[^\W_]+", re.sub(r"^\d+[-_. ]+", "", name))
    wanted = {part.lower() for part in parts}
    spellings = Counter(
        word.text
        for text in spread(texts, 30)
        for sentence in text.document.sentences[:150]
        if sentence.block.kind is not BlockKind.HEADING
        for word in sentence.words[1:]
        if word.folded in wanted
    )
    usual = {text.lower(): text for text, _ in reversed(spellings.most_common())}
    return _capitalized(" ".join(usual.get(part, part) for part in parts), texts[0].language)


def _capitalized(name: str, language: str) -> str:
    if not name.split(" ")[0].islower():
        return name
    return ("İ" if language == "tr" and name[0] == "i" else name[0].upper()) + name[1:]
