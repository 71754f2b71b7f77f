"""Neighbouring repeats, joined into passages."""

from collections.abc import Iterable
from typing import NamedTuple

from simba_ls.model import Documents, Group, GroupKind, Sentence

_LONGEST_GAP = 3  # sentences too short to be findings, which may stand between two that are


class Copy(NamedTuple):
    """One place where a passage stands."""

    first: Sentence
    last: Sentence

    @property
    def source_range(self) -> tuple[int, int]:
        ranges = self.first.source_range + self.last.source_range
        return min(ranges), max(ranges)


class Passage(NamedTuple):
    groups: tuple[Group, ...]  # in reading order; all have as many sentences

    @property
    def kind(self) -> GroupKind:
        return max((group.kind for group in self.groups), key=list(GroupKind).index)

    @property
    def template(self) -> bool:
        return self.groups[0].template

    def copy(self, index: int) -> Copy:
        return Copy(self.groups[0].sentences[index], self.groups[-1].sentences[index])

    @property
    def size(self) -> int:
        """How many copies there are."""
        return len(self.groups[0].sentences)


def join_passages(
    groups: Iterable[Group], documents: Documents, within_paragraphs: bool = False
) -> list[Passage]:
    """`groups`, which are ordered by their first sentences, as passages. A conflict stays alone."""
    passages: list[list[Group]] = []
    for group in groups:
        previous = passages[-1][-1] if passages else None
        if previous and _continues(previous, group, documents, within_paragraphs):
            passages[-1].append(group)
        else:
            passages.append([group])
    return [Passage(tuple(passage)) for passage in passages]


def by_importance(passages: Iterable[Passage]) -> list[Passage]:
    """Conflicts first, template text last."""
    return sorted(passages, key=lambda p: (p.kind is not GroupKind.CONFLICT, p.template))


def _continues(one: Group, other: Group, documents: Documents, within_paragraphs: bool) -> bool:
    if len(one.sentences) != len(other.sentences) or GroupKind.CONFLICT in (one.kind, other.kind):
        return False
    gaps = set()
    for before, after in zip(one.sentences, other.sentences, strict=True):
        if before.path != after.path or not 0 < after.number - before.number <= _LONGEST_GAP + 1:
            return False
        if within_paragraphs and before.block is not after.block:
            return False
        between = documents[before.path].sentences[before.number + 1 : after.number]
        gaps.add(tuple(sentence.key for sentence in between))
    return len(gaps) == 1
