"""A record of the copies that a project accepts, so that only new ones fail a check."""

from collections import Counter
from collections.abc import Iterable

from simba_ls.model import Group
from simba_ls.repeats.store import load, save


def write_baseline(path: str, groups: Iterable[Group]) -> None:
    # Only wordings and counts: a copy may move, even to another file, but not multiply.
    copies = Counter(sentence.key for group in groups for sentence in group.sentences)
    save(path, {"copies": dict(sorted(copies.items()))})


def beyond_baseline(path: str, groups: Iterable[Group]) -> list[Group]:
    accepted = Counter(load(path, {"copies": {str: int}})["copies"])
    return [
        group
        for group in groups
        if any(n > accepted[key] for key, n in Counter(s.key for s in group.sentences).items())
    ]
