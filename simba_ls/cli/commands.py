"""What each command does. Each imports only what it needs: start-up time counts."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from simba_ls import api
from simba_ls.cli.progress import ProgressBar
from simba_ls.model import SimbaError, Unreadable
from simba_ls.report import terminal
from simba_ls.report.escaping import for_terminal
from simba_ls.report.phrases import counted
from simba_ls.report.results import Result
from simba_ls.settings import find_project
from simba_ls.sources.decoding import decode, reason_for

_FINDINGS = 1
_FORMAT_OF_SUFFIX = {".md": "markdown", ".json": "json", ".sarif": "sarif"}


def run(arguments: Namespace) -> int:
    commands = {
        "summarize": _summarize,
        "check": _check,
        "topics": _topics,
        "sentences": _sentences,
        "dismiss": _dismiss,
        "models": _models,
    }
    return commands[arguments.command](arguments)


def _summarize(arguments: Namespace) -> int:
    names = ("words", "ratio", "sentences", "method", "focus", "simplify")
    options = {name: getattr(arguments, name) for name in names}
    with ProgressBar() as progress:
        result = api.summarize(**_sources(arguments), **options, progress=progress)
    if _format(arguments) == "markdown":
        from simba_ls.report.markdown import relative_to, summary_markdown

        folder = os.path.realpath(os.path.dirname(arguments.output or ""))
        return _show(arguments, result, summary_markdown(result, relative_to(folder)).splitlines())
    return _show(arguments, result, terminal.summary_lines(result, _paint(arguments)))


def _check(arguments: Namespace) -> int:
    from simba_ls.repeats.baseline import write_baseline
    from simba_ls.report import findings

    options = {"changed": arguments.changed, "baseline": arguments.baseline}
    with ProgressBar() as progress:
        result = api.find_repeats(**_sources(arguments), **options, progress=progress)
    if arguments.write_baseline:
        write_baseline(arguments.write_baseline, result.groups)
        _tell_notices(result)
        _tell(f"Recorded {counted(len(result.groups), 'group')} in {arguments.write_baseline}.")
        return 0
    lines: Iterable[str] = findings.finding_lines(result, _paint(arguments))
    if _format(arguments) == "github":
        lines = findings.github_lines(result)
    elif _format(arguments) == "sarif":
        from simba_ls.report.sarif import to_sarif

        lines = [_json(to_sarif(result))]
    _show(arguments, result, lines)
    return _FINDINGS if result.groups else 0


def _topics(arguments: Namespace) -> int:
    with ProgressBar() as progress:
        result = api.find_topics(**_sources(arguments), limit=arguments.limit, progress=progress)
    if not result.topics and not result.notices:
        result.notices.append("No keywords were found.")
    return _show(arguments, result, terminal.topic_lines(result, _paint(arguments)))


def _sentences(arguments: Namespace) -> int:
    with ProgressBar() as progress:
        result = api.read_sentences(**_sources(arguments), progress=progress)
    return _show(arguments, result, terminal.sentence_lines(result, _paint(arguments)))


def _dismiss(arguments: Namespace) -> int:
    from simba_ls.repeats.dismissals import DISMISSALS_FILE, dismiss
    from simba_ls.report.findings import passages_of

    with ProgressBar() as progress:
        result = api.find_repeats(arguments.folder, progress=progress)
    by_id = {group.id: p.groups for p in passages_of(result) for group in p.groups}
    for wanted in arguments.ids:
        if wanted not in by_id:
            raise SimbaError(f"no finding has the id {wanted}; simba check shows the ids")
    folder = os.path.realpath(arguments.folder)
    project = find_project(folder)[0] or folder
    dismiss(project, groups=(group for wanted in arguments.ids for group in by_id[wanted]))
    path = result.locator.name(os.path.join(project, DISMISSALS_FILE))
    _tell(f"Dismissed {counted(len(arguments.ids), 'finding')} in {path}.")
    return 0


def _models(arguments: Namespace) -> int:
    from simba_ls.language.installing import install_pipeline
    from simba_ls.language.pipelines import installed_pipelines

    if arguments.action == "install":
        for wanted in arguments.pipelines:
            with ProgressBar() as progress:
                name = install_pipeline(wanted, progress)
            _tell(f"Installed {name}.")
    elif pipelines := installed_pipelines():
        for code, name in sorted(pipelines.items()):
            print(for_terminal(f"{code}  {name}"))
    else:
        _tell("No trained pipelines are installed. Get them with: simba models install en pt")
    return 0


def _sources(arguments: Namespace) -> dict[str, Any]:
    texts = None
    if "-" in arguments.paths:
        try:
            texts = {"-": decode(sys.stdin.buffer.read())}
        except Unreadable as error:
            raise SimbaError(f"standard input: {error}") from None
    paths = [path for path in arguments.paths if path != "-"] or None
    # Otherwise a second run would read the report of the first.
    output = [os.path.realpath(arguments.output)] if arguments.output else []
    if output and output[0] in map(os.path.realpath, paths or ()):
        raise SimbaError(f"{arguments.output} is one of the files to read; write to another")
    return {"paths": paths, "texts": texts, "without": output, "language": arguments.language}


def _format(arguments: Namespace) -> str:
    suffix = os.path.splitext(arguments.output or "")[1].lower()
    return str(arguments.format or _FORMAT_OF_SUFFIX.get(suffix, "text"))


def _paint(arguments: Namespace) -> terminal.Paint:
    wanted = sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR"))
    return terminal.Paint(wanted and not arguments.output and not os.environ.get("NO_COLOR"))


def _json(content: dict[str, Any]) -> str:
    # Indenting makes Python's encoder five times slower, so only people at a terminal get it.
    indent = 2 if sys.stdout.isatty() else None
    return json.dumps(content, ensure_ascii=False, allow_nan=False, indent=indent)


def _show(arguments: Namespace, result: Result, lines: Iterable[str]) -> int:
    """Write the result: as JSON if that was asked for, else as `lines`."""
    arguments.result = result  # kept until the process ends, which is faster than freeing it
    if _format(arguments) == "json":
        lines = [_json(result.to_dict())]
    text = "".join(f"{line}\n" for line in lines)
    if arguments.output:
        _write(arguments.output, text)
    else:
        sys.stdout.write(text)
        sys.stdout.flush()
    _tell_notices(result)
    return 0


def _write(path: str, text: str) -> None:
    try:
        with open(path, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
    except OSError as error:
        raise SimbaError(f"cannot write {path}: {reason_for(error)}") from None


def _tell_notices(result: Result) -> None:
    for path, reason in result.skipped:
        _tell(f"Skipped {path}: {reason}")
    for notice in result.notices:
        _tell(notice)


def _tell(message: str) -> None:
    print(f"simba: {for_terminal(message)}", file=sys.stderr)
