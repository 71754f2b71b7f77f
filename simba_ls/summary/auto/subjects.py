"""A workspace's subjects. Its own folders and chapters come first; content decides the rest."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from simba_ls.model import Progress
from simba_ls.summary.auto.grouping import MOST_MERGED, SUBSTANTIAL, group, share_a_theme
from simba_ls.summary.auto.texts import Text, Vectors, is_manual, name_words, weight_of

# The cosines at which two groups of texts are one subject.
_ALIKE_STORIES = 0.07
_ALIKE_PAGES = 0.3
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
    """At most `most` subjects that have all the texts between them, in the order to show them."""
    whole = Subject(texts)
    manual = is_manual(texts)
    if most < 2 or (not manual and len(texts) <= MOST_MERGED and share_a_theme(texts)):
        return [whole]
    subjects = [whole]
    while len(subjects) < most:
        largest = max(subjects, key=lambda subject: subject.weight)
        if largest is not whole and largest.weight < 0.7 * whole.weight:
            break
        parts = _by_folder(largest.texts) or _by_chapter(largest.texts)
        if not parts and (manual or largest is whole):
            parts = _by_content(largest.texts, manual, vectors, progress)
            subjects += parts if len(parts) > 1 else [largest]
            subjects.remove(largest)
            break
        if not parts:
            break
        subjects.remove(largest)
        subjects += parts
    return _gathered(subjects, most)


def _by_folder(texts: Sequence[Text]) -> list[Subject]:
    top = os.path.dirname(os.path.commonprefix([text.path for text in texts]))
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
    parts = [*named, Subject(loose)] if loose else named
    return parts if len(parts) > 1 and weight_of(loose) < 0.6 * weight_of(texts) else []


def _by_content(
    texts: Sequence[Text], manual: bool, vectors: Vectors, progress: Progress
) -> list[Subject]:
    many = len(texts) > MOST_MERGED  # the centres of large groups are closer
    groups = group(texts, vectors, _ALIKE_PAGES if manual or many else _ALIKE_STORIES, progress)
    if not manual:
        # One story with a few strays is still one story.
        stories = sum(len(members) > 1 for members in groups)
        notes = sum(members[0].size >= SUBSTANTIAL for members in groups)
        if stories < 2 and (notes < 3 or 3 * max(map(len, groups)) > notes):
            return []
    return [Subject(members) for members in groups]


def _gathered(subjects: Sequence[Subject], most: int) -> list[Subject]:
    """The weightiest subjects, and one more for all the others."""
    ranked = sorted(subjects, key=lambda subject: -subject.weight)
    slight = ranked[0].weight / 12
    kept = [subject for subject in ranked if subject.weight >= slight]
    if len(ranked) <= most and len(ranked) - len(kept) < 2:
        kept = ranked
    else:
        kept = kept[: most - 1]
    others = ranked[len(kept) :]
    if any(subject.is_chapter for subject in kept) or all(len(s.texts) == 1 for s in kept):
        kept = sorted(kept, key=lambda subject: (not subject.is_chapter, subject.texts[0].path))
    if not others:
        return kept
    texts = sorted((text for subject in others for text in subject.texts), key=lambda t: t.path)
    return [*kept, Subject(texts, gathers=others)]
