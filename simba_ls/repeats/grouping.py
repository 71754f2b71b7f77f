"""Linked wordings to groups."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import chain, combinations

from simba_ls.model import Group, GroupKind, Sentence
from simba_ls.repeats.statements import can_conflict
from simba_ls.repeats.verdicts import Verdict

TEMPLATE_FILES = 10
# One statement with more different figures than this is a series (a table, a log), not a slip.
MOST_VERSIONS = 3

Places = Mapping[str, Sequence[Sentence]]  # where each wording is
_Links = dict[str, dict[str, GroupKind]]


def group_component(
    keys: Collection[str], places: Places, verdicts: Mapping[str, Mapping[str, Verdict]]
) -> Iterator[Group]:
    """The groups among wordings that are linked to no others."""
    files = {key: {sentence.path for sentence in places[key]} for key in keys}
    links: _Links = {
        key: {
            other: verdict.kind
            for other, verdict in verdicts.get(key, {}).items()
            if (not verdict.across_files_only or files[key] != files[other])
            and (verdict.kind is not GroupKind.CONFLICT or can_conflict(places[key], places[other]))
        }
        for key in keys
    }
    order = sorted(keys, key=lambda key: (-len(places[key]), -len(links[key]), key))
    free = dict(zip(order, range(len(order)), strict=True))
    for members in chain(_conflicts(free, links), _repeats(free, links)):
        sentences = tuple(sorted(chain.from_iterable(places[key] for key in members)))
        if len(sentences) > 1:
            kind = _kind(members, links)
            spread = len(set().union(*(files[key] for key in members)))
            template = kind is not GroupKind.CONFLICT and spread >= TEMPLATE_FILES
            yield Group(_identify(members), kind, sentences, template)


def _conflicts(free: dict[str, int], links: _Links) -> Iterator[list[str]]:
    def opponents(key: str) -> list[str]:
        return [other for other, kind in links[key].items() if kind is GroupKind.CONFLICT]

    for key in list(free):
        if key in free and (others := [other for other in opponents(key) if other in free]):
            # Wordings that oppose the same ones are on this one's side.
            sides = {key, *others}
            sides.update(o for o in opponents(min(others)) if o in free and o in links[key])
            if _count_versions(sorted({*sides, *opponents(key)}), links) <= MOST_VERSIONS:
                for member in sides:
                    del free[member]
                yield sorted(sides)


def _count_versions(keys: list[str], links: _Links) -> int:
    versions: list[str] = []
    for key in keys:
        if all(links[key].get(other) is GroupKind.CONFLICT for other in versions):
            versions.append(key)
    return len(versions)


def _repeats(free: dict[str, int], links: _Links) -> Iterator[list[str]]:
    """Groups in which every pair is a repeat, so that no chain of small differences can form."""
    for key in list(free):
        if free.pop(key, None) is not None:
            members = [key]
            for other in sorted(free.keys() & links[key].keys(), key=free.__getitem__):
                kinds = {links[other].get(member) for member in members}
                if not kinds & {None, GroupKind.CONFLICT}:
                    members.append(other)
                    del free[other]
            yield members


def _kind(members: list[str], links: _Links) -> GroupKind:
    kinds = {links[one].get(other) for one, other in combinations(members, 2)}
    order = (GroupKind.CONFLICT, GroupKind.CONTAINED, GroupKind.REWORDED)
    return next((kind for kind in order if kind in kinds), GroupKind.EXACT)


def _identify(members: list[str]) -> str:
    """An id that stays when a member is moved, rewrapped or copied once more."""
    return blake2b(min(members).encode(errors="replace"), digest_size=6).hexdigest()
