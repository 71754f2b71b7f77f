"""Which files below a folder are documents."""

import os
import stat
from collections.abc import Collection, Iterator
from typing import NamedTuple

from simba_ls.model import Progress, Skipped, no_progress
from simba_ls.sources.decoding import reason_for
from simba_ls.sources.patterns import Patterns, is_within
from simba_ls.sources.project import Project

_TOOL_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages"})
_TOOL_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG")  # of a Python environment, and of any cache


class Found(NamedTuple):
    path: str  # as it was reached
    real_path: str
    inode: tuple[int, int]
    version: tuple[int, int]  # changes when the content does
    size: int


def look_at(path: str, real_path: str) -> Found | Skipped:
    try:
        status = os.stat(real_path)
    except OSError as error:
        return Skipped(path, reason_for(error))
    if not stat.S_ISREG(status.st_mode):  # reading a pipe would wait for ever
        return Skipped(path, "not a regular file")
    version = (status.st_mtime_ns, status.st_ctime_ns)
    return Found(path, real_path, (status.st_dev, status.st_ino), version, status.st_size)


class Walker:
    """Walks one folder as git would: hidden, ignored and excluded entries are left out."""

    def __init__(self, folder: str, project: Project, suffixes: Collection[str]) -> None:
        self.folder = folder
        self.project = project
        self.folders: set[str] = set()  # all that the walks so far have found
        self._suffixes = tuple(suffixes)

    def walk(
        self, only: str | None = None, progress: Progress = no_progress
    ) -> Iterator[Found | Skipped]:
        """The documents in the folder; with `only`, just those at or below that path."""
        start = only if only and is_within(only, self.folder) else self.folder
        if start in self.folders:
            self.folders = {folder for folder in self.folders if not is_within(folder, start)}
        if start != self.folder and not self._reaches(start, os.path.isdir(start)):
            return
        if start != self.folder and not os.path.lexists(start):
            return
        pending = [(start, os.path.realpath(start), self._ignores_above(start))]
        linked_folders = {self.folder}
        count = 0
        while pending:
            path, real_path, ignores = pending.pop()
            progress("Finding files", count := count + 1, 0)
            try:
                if not os.path.isdir(real_path):
                    if path.lower().endswith(self._suffixes):
                        yield look_at(path, real_path)
                elif self._first_visit(path, real_path, linked_folders):
                    self.folders.add(path)
                    pending += self._children(path, real_path, ignores + _ignore_file(path))
            except OSError as error:
                yield Skipped(path, reason_for(error))

    def admits(self, path: str) -> bool:
        """Whether the rules let a file at `path` in, whether or not there is one."""
        return is_within(path, self.folder) and self._reaches(path, is_folder=False)

    def _first_visit(self, path: str, real_path: str, seen: set[str]) -> bool:
        # A link into a folder that is walked anyway adds nothing, and a link upwards is a loop.
        if not os.path.islink(path):
            return True
        if any(is_within(real_path, other) or is_within(other, real_path) for other in seen):
            return False
        seen.add(real_path)
        return True

    def _children(
        self, folder: str, real_folder: str, ignores: list[Patterns]
    ) -> Iterator[tuple[str, str, list[Patterns]]]:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name, reverse=True)
        for entry in entries:
            is_link = entry.is_symlink()
            is_folder = os.path.isdir(entry.path) if is_link else entry.is_dir()
            wanted = is_folder or entry.name.lower().endswith(self._suffixes)
            if wanted and self._allows(entry.path, is_folder, ignores):
                real_path = os.path.join(real_folder, entry.name)
                yield entry.path, os.path.realpath(real_path) if is_link else real_path, ignores

    def _allows(self, path: str, is_folder: bool, ignores: list[Patterns]) -> bool:
        name = os.path.basename(path).lower()
        if name.startswith((".", "~$")) or name in _TOOL_FOLDERS:
            return False
        if is_folder and any(os.path.exists(os.path.join(path, mark)) for mark in _TOOL_MARKS):
            return False
        if self.project.excluded.match(path, is_folder):
            return False
        verdicts = (patterns.match(path, is_folder) for patterns in reversed(ignores))
        return not next((verdict for verdict in verdicts if verdict is not None), False)

    def _reaches(self, path: str, is_folder: bool) -> bool:
        ignores = self._ignores_above(self.folder)
        for step in _steps(self.folder, path):
            ignores = ignores + _ignore_file(os.path.dirname(step))
            if not self._allows(step, is_folder or step != path, ignores):
                return False
        return True

    def _ignores_above(self, path: str) -> list[Patterns]:
        """The ignore files of the folders from the project's top down to `path`'s parent."""
        ignores: list[Patterns] = []
        for step in _steps(self.project.folder, path):
            ignores += _ignore_file(os.path.dirname(step))
            if is_within(self.folder, step):
                # The user named this folder, so a rule that ignores all of it does not count.
                ignores = [patterns for patterns in ignores if not patterns.match(step, True)]
        return ignores


def _steps(top: str, path: str) -> list[str]:
    """Each path from just below `top` down to `path`."""
    steps = []
    while path != top and is_within(path, top):
        steps.append(path)
        path = os.path.dirname(path)
    return steps[::-1]


def _ignore_file(folder: str) -> list[Patterns]:
    path = os.path.join(folder, ".gitignore")
    if not os.path.isfile(path):
        return []
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return [Patterns(folder, file.read().splitlines())]
    except OSError:
        return []  # git, too, goes on without an ignore file that it cannot read
