"""The one mutable thing: a workspace takes changes and gives read-only snapshots.

The command line fills an empty workspace, and the server keeps editing one. Any series of changes
gives what a fresh build gives.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from simba_ls.formats import SUFFIXES, Format, format_of
from simba_ls.language.loading import Job, load_all
from simba_ls.model import Document, Documents, Group, Progress, SimbaError, Skipped, no_progress
from simba_ls.settings import Settings, updated
from simba_ls.sources.decoding import reason_for
from simba_ls.sources.patterns import is_within
from simba_ls.sources.project import Project
from simba_ls.sources.walking import Found, Walker


class Configure(NamedTuple):
    """Use these roots (folders or files), and read their settings and listings afresh."""

    roots: Sequence[str]
    defaults: Settings = Settings()  # the editor's settings, which a settings file overrides
    overrides: Mapping[str, Any] | None = None  # flags, which override a settings file


class Edit(NamedTuple):
    """Text in memory. It hides the file at `path`, which may also be just a name."""

    path: str
    text: str
    format: Format


class Close(NamedTuple):
    path: str


class Touch(NamedTuple):
    """Something at or below `path` was created, changed or deleted on disk."""

    path: str


Change = Configure | Edit | Close | Touch


@dataclass(frozen=True, eq=False)
class Snapshot:
    documents: Documents
    skipped: tuple[Skipped, ...]
    projects: Mapping[str, Project]  # of each document
    main_project: Project  # of the first root; its settings hold for whatever spans the roots
    problems: tuple[str, ...]  # with settings files, whose projects then run on the defaults
    notices: tuple[str, ...]
    groups: tuple[Group, ...]  # empty unless the workspace finds repeats


class Workspace:
    def __init__(self, find_repeats: bool = False, processes: int = 1) -> None:
        self._findings = None
        if find_repeats:
            from simba_ls.repeats.findings import Findings  # brings scipy, which is slow to import

            self._findings = Findings()
        self._processes = processes
        self._problems: list[str] = []
        self._main_project = Project("", Settings())
        self._walkers: list[Walker] = []  # the innermost first
        self._named_files: dict[str, Project] = {}
        self._on_disk: dict[str, Found | Skipped] = {}  # by the path that reached it
        self._buffers: dict[str, Edit] = {}
        self._buffer_projects: dict[str, Project | None] = {}
        self._loaded: dict[str, tuple[Job, Document | Skipped]] = {}
        self._disk_jobs: dict[str, tuple[Job, Project]] | None = None

    def apply(self, changes: Iterable[Change], progress: Progress = no_progress) -> Snapshot:
        for change in changes:
            match change:
                case Configure():
                    self._configure(change)
                    self._list(None, progress)
                case Touch(path):
                    self._list(path, progress)
                case Edit(path):
                    if path not in self._buffers:
                        self._disk_jobs = None
                    self._buffers[path] = change
                case Close(path):
                    self._buffers.pop(path, None)
                    self._list(path, progress)
        return self._snapshot(progress)

    def _configure(self, change: Configure) -> None:
        self._problems, self._walkers, self._named_files = [], [], {}
        if self._findings:
            self._findings.reload()
        fallback = updated(change.defaults, change.overrides or {})
        projects: dict[str, Project] = {}
        for root in map(os.path.realpath, change.roots):
            folder = root if os.path.isdir(root) else os.path.dirname(root)
            if folder not in projects:
                try:
                    projects[folder] = Project.at(folder, change.defaults, change.overrides)
                except SimbaError as error:
                    self._problems.append(str(error))
                    projects[folder] = Project(folder, fallback)
            if root == folder:
                self._walkers.append(Walker(folder, projects[folder], SUFFIXES))
            else:
                self._named_files[root] = projects[folder]
        self._walkers.sort(key=lambda walker: -len(walker.folder))
        self._main_project = next(iter(projects.values()), Project("", fallback))

    def _list(self, only: str | None, progress: Progress) -> None:
        """Look at the disk again: everywhere, or only at and below one path."""
        self._disk_jobs = None
        self._buffer_projects.clear()
        if only is None:
            self._on_disk.clear()
        elif not isinstance(self._on_disk.pop(only, None), Found):
            self._on_disk = {p: e for p, e in self._on_disk.items() if not is_within(p, only)}
        for walker in self._walkers:
            if only is None or is_within(only, walker.folder) or is_within(walker.folder, only):
                for entry in walker.walk(only, progress):
                    if self._walker_of(entry.path) is walker:
                        self._on_disk[entry.path] = entry
        for path in self._named_files:
            self._on_disk[path] = _look_at(path, path)

    def _walker_of(self, path: str) -> Walker | None:
        return next((walker for walker in self._walkers if is_within(path, walker.folder)), None)

    def _project_of(self, path: str) -> Project:
        walker = self._walker_of(path)
        return walker.project if walker else self._named_files.get(path, self._main_project)

    def _jobs_on_disk(self) -> dict[str, tuple[Job, Project]]:
        """One job for each file, however many links lead to it."""
        jobs = {}
        buffered = (_look_at(path, path) for path in self._buffers if os.path.isabs(path))
        inodes = {entry.inode for entry in buffered if isinstance(entry, Found)}
        for path, entry in sorted(self._on_disk.items(), key=_direct_paths_first):
            if isinstance(entry, Found) and path != entry.real_path:
                # A link hears nothing of what happens to its target.
                entry = self._on_disk[path] = _look_at(path, os.path.realpath(path))
            format = format_of(path)
            if isinstance(entry, Skipped) or format is None or entry.inode in inodes:
                continue
            if entry.inode[1]:  # some network drives number every file 0
                inodes.add(entry.inode)
            project = self._project_of(path)
            jobs[entry.real_path] = _job(entry.real_path, entry, format, project), project
        return jobs

    def _jobs(self) -> dict[str, tuple[Job, Project]]:
        if self._disk_jobs is None:
            self._disk_jobs = self._jobs_on_disk()
        jobs = dict(self._disk_jobs)
        for path, buffer in self._buffers.items():
            if path not in self._buffer_projects:
                walker = self._walker_of(path)
                left_out = walker is not None and not walker.admits(path)
                self._buffer_projects[path] = None if left_out else self._project_of(path)
            if project := self._buffer_projects[path]:
                jobs[path] = _job(path, buffer.text, buffer.format, project), project
        return dict(sorted(jobs.items()))

    def _snapshot(self, progress: Progress) -> Snapshot:
        jobs = self._jobs()
        self._loaded = {path: entry for path, entry in self._loaded.items() if path in jobs}
        due = [job for path, (job, _) in jobs.items() if self._loaded.get(path, (None,))[0] != job]
        previous = {p: result for p, (_, result) in self._loaded.items() if p in self._buffers}
        for job, result in load_all(due, previous, self._processes, progress):
            self._loaded[job.path] = job, result
        results = [self._loaded[path][1] for path in jobs]
        documents = {result.path: result for result in results if isinstance(result, Document)}
        projects = {path: jobs[path][1] for path in documents}
        skipped = [r for r in (*results, *self._on_disk.values()) if isinstance(r, Skipped)]
        skipped += [
            Skipped(path, f"not a kind of file that can be read ({', '.join(SUFFIXES)})")
            for path in self._named_files
            if format_of(path) is None
        ]
        groups = self._findings.update(documents, projects, progress) if self._findings else ()
        problems = [*self._problems, *(self._findings.problems if self._findings else ())]
        return Snapshot(
            documents,
            tuple(sorted(skipped)),
            projects,
            self._main_project,
            tuple(dict.fromkeys(problems)),
            tuple(self._findings.notices if self._findings else ()),
            groups,
        )


def _look_at(path: str, real_path: str) -> Found | Skipped:
    try:
        return Found.at(path, real_path)
    except OSError as error:
        return Skipped(path, reason_for(error))


def _direct_paths_first(item: tuple[str, Found | Skipped]) -> tuple[bool, str]:
    path, entry = item
    return isinstance(entry, Found) and entry.real_path != path, path


def _job(path: str, source: Found | str, format: Format, project: Project) -> Job:
    return Job(path, source, format, project.settings.limits, project.language_of(path))
