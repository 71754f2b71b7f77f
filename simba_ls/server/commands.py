"""The commands. Arguments may be a URI, a range and an options object, in any order."""

import asyncio
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from lsprotocol import converters, types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from simba_ls.model import Progress, SimbaError
from simba_ls.repeats.dismissals import dismiss
from simba_ls.report.markdown import summary_markdown, topics_markdown
from simba_ls.report.results import SummaryResult, TopicsResult
from simba_ls.server.background import run_stoppable
from simba_ls.server.reports import write_report
from simba_ls.server.scopes import Scope, document_scope, workspace_scope
from simba_ls.server.session import Session
from simba_ls.server.topic_store import find_topics
from simba_ls.server.uris import file_uri, real_path
from simba_ls.server.view import View
from simba_ls.settings import updated

_Result = TypeVar("_Result")
_NOT_SUMMARY_OPTIONS = ("uri", "range", "show")
_converter = converters.get_converter()


async def execute(session: Session, params: types.ExecuteCommandParams) -> Any:
    arguments = params.arguments or ()
    try:
        match params.command:
            case (
                "simba.summarizeWorkspace" | "simba.summarizeDocument" | "simba.summarizeSelection"
            ):
                return await _summarize(session, params, _options(arguments))
            case "simba.showTopics":
                return await _show_topics(session, params, _options(arguments))
            case "simba.goToCopy":
                return _go_to(session, _options(arguments[:1]))
            case "simba.dismissGroup":
                return await _dismiss_groups(session, _options(arguments))
            case "simba.ignoreFile":
                return await _ignore_file(session, _options(arguments))
    except SimbaError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
    raise JsonRpcInvalidParams(f"unknown command {params.command}")


def _options(arguments: Sequence[Any]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for argument in arguments:
        if isinstance(argument, str):
            options["uri"] = argument
        elif isinstance(argument, dict):
            options |= {"range": argument} if "start" in argument else argument
        elif argument is not None:
            raise SimbaError(f"an argument must be a URI, a range or options, not {argument!r}")
    if not isinstance(options.get("uri", ""), str):
        raise SimbaError("uri must be a string")
    if options.get("range") is not None:
        try:
            options["range"] = _converter.structure(options["range"], types.Range)
        except Exception:
            raise SimbaError("range must have a start and an end position") from None
    return options


async def _summarize(
    session: Session, params: types.ExecuteCommandParams, options: dict[str, Any]
) -> dict[str, Any]:
    uri, selected = options.get("uri"), options.get("range")
    if params.command != "simba.summarizeWorkspace":
        uri = uri or session.last_used
        if not uri or (params.command == "simba.summarizeSelection" and not selected):
            raise SimbaError("there is nothing to summarize: open a document, or select some text")
    buffer = session.buffers.get(uri or "")
    chosen = {key: value for key, value in options.items() if key not in _NOT_SUMMARY_OPTIONS}

    def work(view: View, progress: Progress) -> tuple[dict[str, Any], str]:
        from simba_ls.summary import summarize

        if params.command == "simba.summarizeWorkspace":
            scope = workspace_scope(view, uri)
        else:
            scope = document_scope(view, uri or "", buffer, selected)
        snapshot = scope.view.snapshot
        settings = updated(snapshot.main_project.settings, {"summary": chosen})
        summary = summarize(scope.chosen, settings, progress)
        shown = SummaryResult(summary, snapshot, view.folder)
        content = SummaryResult(summary, snapshot, os.path.realpath(".")).to_dict()
        _add_locations(content, shown, scope)
        return content, summary_markdown(shown, scope.view.uri, scope.title)

    content, markdown = await _run(session, params, "Summarizing", work)
    return content | _report(session, "summary", markdown, options)


def _add_locations(content: dict[str, Any], shown: SummaryResult, scope: Scope) -> None:
    """Editors want URIs and their own positions, where the JSON has paths and code points."""
    content["title"] = scope.title
    for listed, section in zip(content["sections"], shown.sections, strict=True):
        for entry, sentence in zip(listed["sentences"], section.sentences, strict=True):
            sources = (sentence.source, *sentence.conflicts)
            for place, source in zip((entry, *entry["conflicts"]), sources, strict=True):
                place["location"] = scope.view.location_of(source)
                place["label"] = str(shown.place(source))


async def _show_topics(
    session: Session, params: types.ExecuteCommandParams, options: dict[str, Any]
) -> dict[str, Any]:
    def work(view: View, progress: Progress) -> tuple[dict[str, Any], str]:
        topics = find_topics(view.snapshot, progress)
        typical = [replace(topic, sentences=topic.sentences[:20]) for topic in topics]
        content = TopicsResult(typical, view.snapshot, os.path.realpath(".")).to_dict()
        return content, topics_markdown(TopicsResult(topics, view.snapshot, view.folder), view.uri)

    content, markdown = await _run(session, params, "Finding topics", work)
    return content | _report(session, "topics", markdown, options)


async def _run(
    session: Session,
    params: types.ExecuteCommandParams,
    title: str,
    work: Callable[[View, Progress], _Result],
) -> _Result:
    """Wait for the index, then do `work` with progress that the user can cancel."""
    task = asyncio.current_task()
    cancel = task.cancel if task else None
    async with session.client.progress(title, params.work_done_token, cancel) as report:
        view = await session.settled()
        return await run_stoppable(lambda p: work(view, p), report, session.indexer.idle)


def _report(session: Session, kind: str, markdown: str, options: dict[str, Any]) -> dict[str, Any]:
    try:
        path = write_report(kind, markdown)
    except SimbaError as error:
        session.client.tell(str(error), types.MessageType.Error)
        return {"uri": None, "markdown": markdown}
    if options.get("show", True):
        session.client.in_background(
            session.client.show(file_uri(path), f"the report is in {path}")
        )
    return {"uri": file_uri(path), "markdown": markdown}


def _go_to(session: Session, options: dict[str, Any]) -> None:
    uri, selected = options.get("uri"), options.get("range")
    if not uri or not selected:
        raise SimbaError("simba.goToCopy needs a uri and a range")
    otherwise = f"the other copy is in {real_path(uri) or uri}:{selected.start.line + 1}"
    session.client.in_background(session.client.show(uri, otherwise, selected))


async def _dismiss_groups(session: Session, options: dict[str, Any]) -> None:
    snapshot, ids = (await session.settled()).snapshot, options.get("ids")
    groups = [group for group in snapshot.groups if isinstance(ids, list) and group.id in ids]
    if not groups:
        raise SimbaError("that finding is no longer there")
    # In the project that the user is in or, from an untitled buffer, that of another copy.
    paths = [real_path(options.get("uri", "")) or "", *(s.path for s in groups[0].sentences)]
    folders = (snapshot.projects[path].folder for path in paths if path in snapshot.projects)
    if not (folder := next(filter(None, folders), None)):
        raise SimbaError("save one of the copies first: dismissals are kept in its folder")
    dismiss(folder, groups=groups)
    session.reconfigure()


async def _ignore_file(session: Session, options: dict[str, Any]) -> None:
    snapshot = (await session.settled()).snapshot
    path = real_path(options.get("uri") or session.last_used or "")
    if path is None or path not in snapshot.projects:
        raise SimbaError("that file is not in the workspace")
    project = snapshot.projects[path]
    dismiss(project.folder, files=[project.relative(path)])
    session.reconfigure()
