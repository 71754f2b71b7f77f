"""The files that a set of roots holds, and the project of each."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from simba_ls.model import Progress, SimbaError, Skipped
from simba_ls.settings import Settings, updated
from simba_ls.sources.patterns import is_within
from simba_ls.sources.project import Project
from simba_ls.sources.walking import Found, Walker, look_at

_MOST_SINGLE_LOOKS = 100  # beyond this, as in a branch switch, one walk of everything is faster


class Listing:
    def __init__(
        self,
        roots: Sequence[str],
        defaults: Settings,
        overrides: Mapping[str, Any],
        suffixes: Collection[str],
    ) -> None:
        self.problems: list[str] = []  # with settings files, whose projects run on the defaults
        self.entries: dict[str, Found | Skipped] = {}  # by the path that reached each
        self._defaults, self._overrides = defaults, overrides
        self._fallback = updated(defaults, overrides)
        self._projects: dict[str, Project] = {}
        self._suffixes = tuple(suffixes)
        paths = list(dict.fromkeys(map(os.path.realpath, roots)))
        folders = sorted(filter(os.path.isdir, paths), key=len, reverse=True)  # innermost first
        self._walkers = [Walker(folder, self._project_at(folder), suffixes) for folder in folders]
        self._named_files = set(paths) - set(folders)
        self.main_project = self.project_of(paths[0]) if paths else Project("", self._fallback)

    def refresh(self, touched: Collection[str] | None, progress: Progress) -> None:
        """Look at the disk again: everywhere, or only at and below the touched paths."""
        if touched is None or len(touched) > _MOST_SINGLE_LOOKS:
            self.entries = {}
            self._walk(None, progress)
        else:
            for path in touched:
                if not isinstance(self.entries.pop(path, None), Found) or os.path.isdir(path):
                    self.entries = {p: e for p, e in self.entries.items() if not is_within(p, path)}
                self._walk(path, progress)
        for path, entry in self.entries.items():
            if isinstance(entry, Skipped) or entry.real_path != path:
                self._follow_link(path)
        for path in self._named_files:
            self.entries[path] = look_at(path, path)
            if not path.lower().endswith(self._suffixes):
                known = ", ".join(self._suffixes)
                self.entries[path] = Skipped(path, f"not a kind of file that is read ({known})")

    def files(self, hidden: Collection[tuple[int, int]]) -> Iterator[Found]:
        """Each file once, however many links lead to it, except those with a `hidden` inode."""
        seen = set(hidden)
        found = (entry for entry in self.entries.values() if isinstance(entry, Found))
        for file in sorted(found, key=lambda file: (file.real_path != file.path, file.path)):
            if file.inode not in seen or not file.inode[1]:  # some network drives number all 0
                seen.add(file.inode)
                yield file

    @property
    def folders(self) -> frozenset[str]:
        """Where a change could matter."""
        tops = (project.folder for project in self._projects.values())
        return frozenset(tops).union(*(walker.folders for walker in self._walkers))

    def project_of(self, path: str) -> Project:
        if walker := self._walker_of(path):
            return walker.project
        return self._project_at(os.path.dirname(path)) if os.path.isabs(path) else self.main_project

    def admits(self, path: str) -> bool:
        """False for a path in a root that the root's rules leave out."""
        walker = self._walker_of(path)
        return walker is None or walker.admits(path)

    def _walk(self, only: str | None, progress: Progress) -> None:
        for walker in self._walkers:
            if only is None or is_within(only, walker.folder) or is_within(walker.folder, only):
                for entry in walker.walk(only, progress):
                    if len(self._walkers) == 1 or self._walker_of(entry.path) is walker:
                        self.entries[entry.path] = entry

    def _follow_link(self, path: str) -> None:
        # A link hears nothing of what happens to its target.
        if path.lower().endswith(self._suffixes) and (real_path := os.path.realpath(path)) != path:
            self.entries[path] = look_at(path, real_path)

    def _walker_of(self, path: str) -> Walker | None:
        return next((walker for walker in self._walkers if is_within(path, walker.folder)), None)

    def _project_at(self, folder: str) -> Project:
        if folder not in self._projects:
            try:
                self._projects[folder] = Project.at(folder, self._defaults, self._overrides)
            except SimbaError as error:
                self.problems.append(str(error))
                self._projects[folder] = Project(folder, self._fallback)
        return self._projects[folder]
