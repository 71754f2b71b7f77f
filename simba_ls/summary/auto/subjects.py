"""A workspace's subjects. Its own folders and chapters come first; content decides the rest."""

import os
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from simba_ls.model import Progress
from simba_ls.summary.auto.front import front_page
from simba_ls.summary.auto.grouping import (
    ALIKE_GROUPS,
    MOST_MERGED,
    SUBSTANTIAL,
    group,
    share_a_theme,
)
from simba_ls.summary.auto.texts import (
    Text,
    Vectors,
    folder_of,
    is_manual,
    name_words,
    size_of,
    weight_of,
)

# The cosines at which two texts are one subject.
_ALIKE_STORIES = 0.07
_ALIKE_TITLED = 0.75  # when there is room for a section on each page
_SMALL_MANUAL = 2500  # words
_NEARLY_ALL = 0.95
_FEW_LOOSE = 12
_FEW_ALIKE = 3
_SLIGHT = 1 / 12  # of the weightiest subject
_CHAPTER = re.compile(r"\D*\d{1,2}(?=[-_.]\d{1,2}\D)")  # the "ch04" of "ch04-02-borrowing.md"


class Subject(NamedTuple):
    texts: Sequence[Text]  # in one language, by path
    folder: str | None = None
    is_chapter: bool = False
    gathers: Sequence["Subject"] = ()  # the lesser subjects that share this one's section

    @property
    def weight(self) -> float:
        return weight_of(self.texts)


def find_subjects(
    texts: Sequence[Text], most: int, vectors: Vectors, progress: Progress
) -> list[Subject]:
    """At most `most` subjects, in the order to show them."""
    whole = Subject(texts)
    manual = is_manual(texts)
    # A large manual's pages all name their product, and are still about different things.
    is_small = len(texts) <= MOST_MERGED and not (manual and size_of(texts) > _SMALL_MANUAL)
    if most < 2 or (is_small and share_a_theme(texts)):
        return [whole]
    subjects = [whole]
    while len(subjects) < most:
        largest = max(subjects, key=lambda subject: subject.weight)
        if largest is not whole and largest.weight < 0.7 * whole.weight:
            break
        parts = _by_folder(largest.texts) or _by_chapter(largest.texts)
        if not parts and (manual or largest is whole):
            parts = _by_content(largest.texts, manual, most, vectors, progress)
            subjects += parts if len(parts) > 1 else [largest]
            subjects.remove(largest)
            break
        if not parts:
            break
        subjects.remove(largest)
        subjects += parts
    return _gathered(subjects, most)


def _by_folder(texts: Sequence[Text]) -> list[Subject]:
    top = folder_of(texts)
    folders: dict[str, list[Text]] = {}
    for text in texts:
        name, is_folder, _ = text.path[len(top) :].lstrip(os.sep).partition(os.sep)
        folders.setdefault(name if is_folder and name_words(name) else "", []).append(text)
    named = [
        Subject(members, folder=os.path.join(top, name))
        for name, members in folders.items()
        if name and len(members) > 1
    ]
    return _with_the_rest(named, texts)


def _by_chapter(texts: Sequence[Text]) -> list[Subject]:
    chapters: dict[str, list[Text]] = {}
    for text in texts:
        if match := _CHAPTER.match(os.path.basename(text.path)):
            chapters.setdefault(match[0], []).append(text)
    named = [Subject(members, is_chapter=True) for members in chapters.values() if members[0].title]
    return _with_the_rest(named, texts)


def _with_the_rest(named: list[Subject], texts: Sequence[Text]) -> list[Subject]:
    """The named parts and one of the loose texts; nothing, if the names divide too little."""
    taken = {text for subject in named for text in subject.texts}
    loose = [text for text in texts if text not in taken]
    parts = list(named)
    if len(loose) > _FEW_LOOSE and (page := front_page(loose)) and page.title:
        parts.append(Subject(loose, folder=folder_of(loose)))
    elif loose:
        parts.append(_unnamed(loose, _FEW_LOOSE))
    return parts if len(parts) > 1 and weight_of(loose) < 0.6 * weight_of(texts) else []


def _by_content(
    texts: Sequence[Text], manual: bool, most: int, vectors: Vectors, progress: Progress
) -> list[Subject]:
    alike = _ALIKE_STORIES
    if manual:
        alike = _ALIKE_TITLED if len(texts) <= most else ALIKE_GROUPS
    groups = group(texts, vectors, alike, progress)
    if max(map(size_of, groups)) > _NEARLY_ALL * size_of(texts):
        return []
    if not manual:
        # One story with a few strays is still one story.
        stories = sum(len(members) > 1 for members in groups)
        notes = sum(members[0].size >= SUBSTANTIAL for members in groups)
        if stories < 2 and (notes < 3 or 3 * max(map(len, groups)) > notes):
            return []
    return [_unnamed(members, _FEW_ALIKE if manual else 1) for members in groups]


def _unnamed(texts: Sequence[Text], few: int) -> Subject:
    """A few pages are better known by their own titles than by keywords."""
    if 1 < len(texts) <= few and any(text.title for text in texts):
        return _joined(sorted((Subject([text]) for text in texts), key=lambda s: -s.weight))
    return Subject(texts)


def _joined(subjects: Sequence[Subject]) -> Subject:
    if len(subjects) == 1:
        return subjects[0]
    texts = sorted((text for subject in subjects for text in subject.texts), key=lambda t: t.path)
    parts = [part for subject in subjects for part in subject.gathers or [subject]]
    return Subject(texts, is_chapter=all(part.is_chapter for part in parts), gathers=parts)


def _gathered(subjects: Sequence[Subject], most: int) -> list[Subject]:
    """No more than `most`: chapters join their neighbours, and lesser subjects join each other."""
    ranked = sorted(subjects, key=lambda subject: -subject.weight)
    chapters = [subject for subject in subjects if subject.is_chapter]
    others = [subject for subject in ranked if not subject.is_chapter]
    if sum(s.weight for s in others) < _SLIGHT * sum(s.weight for s in chapters):
        others = []  # a book's front and back matter
    while len(chapters) > max(1, most - bool(others)):
        sizes = [
            (len(one.gathers or [one]) + len(other.gathers or [other]), one.weight + other.weight)
            for one, other in pairwise(chapters)
        ]
        first = sizes.index(min(sizes))
        chapters[first : first + 2] = [_joined(chapters[first : first + 2])]
    kept = [subject for subject in others if subject.weight >= _SLIGHT * ranked[0].weight]
    if len(chapters) + len(kept) + (len(kept) < len(others)) > most:
        kept = kept[: most - len(chapters) - 1]
    rest = [_joined(others[len(kept) :])] if len(kept) < len(others) else []
    if all(len(subject.texts) == 1 for subject in kept):
        kept.sort(key=lambda subject: subject.texts[0].path)
    return chapters + kept + rest
