"""The one mutable thing: a workspace takes changes and gives read-only snapshots.

The command line fills an empty workspace, and the server keeps editing one. Any series of changes
gives what a fresh build gives.
"""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from simba_ls.formats import SUFFIXES, Format, format_of
from simba_ls.language.loading import Job, load_all
from simba_ls.model import Document, Documents, Group, Progress, Skipped, no_progress
from simba_ls.settings import Limits, Settings
from simba_ls.sources.listing import Listing
from simba_ls.sources.project import Project
from simba_ls.sources.walking import Found, look_at

if TYPE_CHECKING:
    from simba_ls.repeats.findings import Findings


class Configure(NamedTuple):
    """Use these roots (folders or files), and read their settings and listings afresh."""

    roots: Sequence[str]
    defaults: Settings = Settings()  # the editor's settings, which a settings file overrides
    overrides: Mapping[str, Any] | None = None  # flags, which override a settings file
    without: Collection[str] = ()  # files to leave out, such as the report being written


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
    problems: tuple[str, ...]  # for the user to put right: a settings file, or too much to read
    notices: tuple[str, ...]
    folders: frozenset[str]  # where a change on disk could matter
    groups: tuple[Group, ...]  # empty unless the workspace finds repeats


class Workspace:
    def __init__(self, find_repeats: bool = False) -> None:
        self._finds_repeats = find_repeats
        self._findings: Findings | None = None
        self._listing = Listing((), Settings(), {}, SUFFIXES)
        self._refusal: list[str] = []
        self._without: Collection[str] = ()
        self._buffers: dict[str, Edit] = {}
        self._saved: set[str] = set()  # the buffers that had a file when they were last edited
        self._plan: dict[str, tuple[Job, Project]] | None = None  # what to read, in order
        self._loaded: dict[str, tuple[Job, Document | Skipped]] = {}

    def apply(self, changes: Iterable[Change], progress: Progress = no_progress) -> Snapshot:
        touched: set[str] | None = set()
        for change in changes:
            if isinstance(change, Edit):
                self._edit(change)
                continue
            self._plan = None
            if isinstance(change, Configure):
                touched = None
                self._configure(change)
            elif touched is not None:
                touched.add(change.path)
            if isinstance(change, Close):
                self._buffers.pop(change.path, None)
                self._saved.discard(change.path)
        if self._plan is None:
            self._listing.refresh(touched, progress)
            self._plan = self._make_plan()
        return self._snapshot(self._plan, progress)

    def _configure(self, change: Configure) -> None:
        self._listing = Listing(change.roots, change.defaults, change.overrides or {}, SUFFIXES)
        self._without = change.without
        if self._findings:
            self._findings.reload()

    def _edit(self, edit: Edit) -> None:
        self._buffers[edit.path] = edit
        self._saved.discard(edit.path)
        if os.path.isabs(edit.path) and os.path.isfile(edit.path):
            self._saved.add(edit.path)
        if (
            self._plan
            and edit.path in self._plan
            and isinstance(self._plan[edit.path][0].source, str)
        ):
            self._plan[edit.path] = _planned(*edit, self._plan[edit.path][1])
        else:
            self._plan = None

    def _make_plan(self) -> dict[str, tuple[Job, Project]]:
        listing, plan, inodes = self._listing, {}, set()
        for path, buffer in sorted(self._buffers.items()):
            file = look_at(path, path) if os.path.isabs(path) else None
            if isinstance(file, Found):
                self._saved.add(path)
            # A buffer whose file was renamed or deleted would repeat its own new name. It counts
            # again when it is next edited.
            is_orphan = path in self._saved and not isinstance(file, Found)
            is_twin = isinstance(file, Found) and file.inode[1] and file.inode in inodes
            if not is_orphan and not is_twin and listing.admits(path):
                plan[path] = _planned(*buffer, listing.project_of(path))
                inodes.update([file.inode] if isinstance(file, Found) else [])
        files = list(listing.files(hidden=inodes))
        self._refusal = _refusal(files, listing.main_project.settings.limits)
        for file in () if self._refusal else files:
            if (format := format_of(file.path)) and file.real_path not in plan:
                project = listing.project_of(file.path)
                plan[file.real_path] = _planned(file.real_path, file, format, project)
        return {path: plan[path] for path in sorted(plan.keys() - self._without)}

    def _snapshot(self, plan: dict[str, tuple[Job, Project]], progress: Progress) -> Snapshot:
        loaded = self._loaded
        for path in loaded.keys() - plan.keys():
            del loaded[path]
        due = [
            job for path, (job, _) in plan.items() if path not in loaded or loaded[path][0] != job
        ]
        previous = {job.path: loaded[job.path][1] for job in due if job.path in loaded}
        for job, result in load_all(due, previous, progress):
            loaded[job.path] = job, result
            self._start_findings()  # here, so that the other cores read during its imports
        results = [loaded[path][1] for path in plan]
        documents = {result.path: result for result in results if isinstance(result, Document)}
        projects = {path: plan[path][1] for path in documents}
        entries = (*results, *self._listing.entries.values())
        findings = self._findings
        groups = findings.update(documents, projects, progress) if findings else ()
        problems = [
            *self._refusal,
            *self._listing.problems,
            *(findings.problems if findings else ()),
        ]
        return Snapshot(
            documents=documents,
            skipped=tuple(sorted(entry for entry in entries if isinstance(entry, Skipped))),
            projects=projects,
            main_project=self._listing.main_project,
            problems=tuple(dict.fromkeys(problems)),
            notices=tuple(findings.notices if findings else ()),
            folders=self._listing.folders,
            groups=groups,
        )

    def _start_findings(self) -> None:
        if self._finds_repeats and self._findings is None:
            from simba_ls.repeats.findings import Findings  # brings scipy, which is slow to import

            self._findings = Findings()


def _refusal(files: Iterable[Found], limits: Limits) -> list[str]:
    """Why these files are too much to hold in memory, if they are: a home folder can be."""
    sizes = ((f.size, format_of(f.path)) for f in files if f.size <= limits.file_megabytes * 2**20)
    # A PDF or DOCX file is mostly pictures and fonts.
    megabytes = sum(size / 10 if form and form.binary else size for size, form in sizes) / 2**20
    if megabytes <= limits.workspace_megabytes:
        return []
    return [
        f"the folder has {megabytes:,.0f} MB of documents, so it is not read; choose a smaller "
        f"one, use exclude, or raise limits.workspace_megabytes ({limits.workspace_megabytes})"
    ]


def _planned(
    path: str, source: Found | str, format: Format, project: Project
) -> tuple[Job, Project]:
    return Job(path, source, format, project.settings.limits, project.language_of(path)), project
