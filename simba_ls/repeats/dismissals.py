"""The groups and files that a project has dismissed, in a small file that can be committed."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from simba_ls.model import Group
from simba_ls.repeats.store import load, save

DISMISSALS_FILE = ".simba-dismissed.json"
_FIELDS = {"groups": [[str]], "files": [str]}


class Dismissals(NamedTuple):
    # A group is stored as its wordings, so it stays dismissed wherever its sentences move, and
    # comes back when a new wording joins it.
    groups: frozenset[frozenset[str]] = frozenset()
    files: frozenset[str] = frozenset()  # relative to the project, with forward slashes

    @classmethod
    def of(cls, folder: str) -> "Dismissals":
        path = os.path.join(folder, DISMISSALS_FILE)
        if not os.path.lexists(path):
            return cls()
        content = load(path, _FIELDS)
        return cls(frozenset(map(frozenset, content["groups"])), frozenset(content["files"]))


def dismiss(folder: str, groups: Iterable[Group] = (), files: Iterable[str] = ()) -> None:
    before = Dismissals.of(folder)
    wordings = {frozenset(sentence.key for sentence in group.sentences) for group in groups}
    content = {
        "groups": sorted(map(sorted, before.groups | wordings)),
        "files": sorted(before.files.union(files)),
    }
    save(os.path.join(folder, DISMISSALS_FILE), content)
