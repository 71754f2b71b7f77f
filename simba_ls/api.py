"""The Python API. The command line is a thin layer over it."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from simba_ls.formats import MARKDOWN, format_of
from simba_ls.language.languages import check_language
from simba_ls.model import Progress, SimbaError, no_progress
from simba_ls.report.results import RepeatsResult, SentencesResult, SummaryResult, TopicsResult
from simba_ls.settings import find_project
from simba_ls.sources.patterns import is_within
from simba_ls.workspace import Configure, Edit, Snapshot, Workspace

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path] | None
Texts = str | Iterable[str] | Mapping[str, str] | None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A run makes many objects and next to no cycles, so collecting only slows it, by a quarter."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def summarize(
    paths: Paths = None,
    *,
    texts: Texts = None,
    without: Iterable[Path] = (),
    words: int | None = None,
    ratio: float | None = None,
    sentences: int | None = None,
    method: str | None = None,
    focus: str | None = None,
    simplify: bool | None = None,
    language: str | None = None,
    progress: Progress = no_progress,
) -> SummaryResult:
    """Summarize files and folders, and `texts` held in memory.

    `texts` is a string, several, or a mapping from names to strings. A name's suffix gives the
    format; the default is Markdown. With neither `paths` nor `texts`, the working directory is
    read. The files in `without` are not. Options left out come from the settings file. Raises
    `SimbaError`.
    """
    from simba_ls import summary

    options = {"words": words, "ratio": ratio, "sentences": sentences, "method": method}
    options |= {"focus": focus, "simplify": simplify}
    snapshot = _read(_roots(paths, texts), texts, without, language, progress, summary=options)
    made = summary.summarize(snapshot.documents, snapshot.main_project.settings, progress)
    return SummaryResult(made, snapshot, _working_directory())


@_collector_paused()
def find_repeats(
    paths: Paths = None,
    *,
    texts: Texts = None,
    without: Iterable[Path] = (),
    language: str | None = None,
    changed: bool = False,
    baseline: Path | None = None,
    progress: Progress = no_progress,
) -> RepeatsResult:
    """Find repeated and conflicting sentences. The sources are given as for `summarize`.

    With `changed`, `paths` are compared with their whole project, and only groups that touch them
    are reported. Groups that the `baseline` file accepts are left out.
    """
    from simba_ls.repeats.baseline import beyond_baseline

    named = _roots(paths, texts)
    roots = _projects_of(named) if changed else named
    snapshot = _read(roots, texts, without, language, progress, find_repeats=True)
    groups = list(snapshot.groups)
    checked = None
    if changed:
        checked = {
            path
            for path in snapshot.documents
            if not os.path.isabs(path) or any(is_within(path, root) for root in named)
        }
        groups = [group for group in groups if any(s.path in checked for s in group.sentences)]
    if baseline is not None:
        groups = beyond_baseline(os.fspath(baseline), groups)
    return RepeatsResult(groups, snapshot, _working_directory(), checked)


@_collector_paused()
def find_topics(
    paths: Paths = None,
    *,
    texts: Texts = None,
    without: Iterable[Path] = (),
    language: str | None = None,
    limit: int = 30,
    progress: Progress = no_progress,
) -> TopicsResult:
    """Find the strongest `limit` keyword topics. The sources are given as for `summarize`."""
    from simba_ls import topics

    if limit < 1:
        raise SimbaError(f"limit must be a whole number above 0, not {limit}")
    snapshot = _read(_roots(paths, texts), texts, without, language, progress)
    found = topics.find_topics(snapshot.documents, snapshot.main_project.settings, progress, limit)
    return TopicsResult(found, snapshot, _working_directory())


@_collector_paused()
def read_sentences(
    paths: Paths = None,
    *,
    texts: Texts = None,
    without: Iterable[Path] = (),
    language: str | None = None,
    progress: Progress = no_progress,
) -> SentencesResult:
    """What is read as prose, and in which language. The sources are given as for `summarize`."""
    snapshot = _read(_roots(paths, texts), texts, without, language, progress)
    return SentencesResult(snapshot, _working_directory())


def _working_directory() -> str:
    return os.path.realpath(os.getcwd())


def _roots(paths: Paths, texts: Texts) -> list[str]:
    if paths is None:
        paths = ["."] if texts is None else []
    if isinstance(paths, Mapping):
        raise SimbaError("give texts held in memory as texts=")
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in given:
        if not os.path.exists(path):
            raise SimbaError(f"{os.fspath(path)}: no such file or folder")
    return [os.path.realpath(path) for path in given]


def _projects_of(paths: list[str]) -> list[str]:
    """The projects that `paths` are in. Without settings or git, that is the working directory."""
    here = _working_directory()
    folders = {path if os.path.isdir(path) else os.path.dirname(path) for path in paths} or {here}
    return sorted(
        {
            find_project(folder)[0] or (here if is_within(folder, here) else folder)
            for folder in folders
        }
    )


def _read(
    roots: list[str],
    texts: Texts,
    without: Iterable[Path],
    language: str | None,
    progress: Progress,
    find_repeats: bool = False,
    **overrides: Any,
) -> Snapshot:
    if language is not None:
        check_language(language)
        overrides |= {"language": language, "languages": {}}
    if isinstance(texts, str):
        texts = [texts]
    if not isinstance(texts, Mapping):
        texts = {f"text-{number}": text for number, text in enumerate(texts or (), 1)}
    edits = [Edit(name, text, format_of(name) or MARKDOWN) for name, text in texts.items()]
    workspace = Workspace(find_repeats)
    configure = Configure(roots, overrides=overrides, without=set(map(os.path.realpath, without)))
    snapshot = workspace.apply([configure, *edits], progress)
    if snapshot.problems:
        raise SimbaError(snapshot.problems[0])
    if not snapshot.documents and roots and set(roots) <= {path for path, _ in snapshot.skipped}:
        raise SimbaError("{}: {}".format(*snapshot.skipped[0]))
    return snapshot
