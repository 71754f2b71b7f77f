"""Summaries and topics as Markdown, with every sentence linked to its source."""

import os
from collections.abc import Callable, Iterator
from urllib.parse import quote

from simba_ls.model import Section, Sentence
from simba_ls.report.escaping import for_markdown
from simba_ls.report.phrases import counted
from simba_ls.report.places import Locator
from simba_ls.report.results import Result, SummaryResult, TopicsResult

Address = Callable[[str], str]
"""From a document's path to the URL, relative or not, that a link to it has."""


def relative_to(folder: str) -> Address:
    def address(path: str) -> str:
        if os.path.isabs(path) and os.path.splitdrive(path)[0] == os.path.splitdrive(folder)[0]:
            path = os.path.relpath(path, folder)
        return quote(os.fsencode(path.replace(os.sep, "/")))

    return address


def summary_markdown(result: SummaryResult, address: Address, title: str = "Summary") -> str:
    facts = f"{counted(result.words, 'word')} from {counted(result.files, 'file')}"
    lines = [f"# {for_markdown(title)}", "", f"{facts}, by the method `{result.method}`."]
    for section in result.sections:
        lines += _section(section, result, address)
    return "\n".join([*lines, *_notes(result), ""])


def topics_markdown(result: TopicsResult, address: Address) -> str:
    lines = ["# Topics"]
    for topic in result.topics:
        files = counted(topic.file_count, "file")
        lines += ["", f"## {for_markdown(topic.keyword)}", ""]
        lines += [f"Weight {topic.score:.2f}, in {files}.", ""]
        lines += [
            f"- {for_markdown(sentence.text)} {source_link(sentence, result.locator, address)}"
            for sentence in topic.sentences[:3]
        ]
    return "\n".join([*lines, *_notes(result), ""])


def source_link(sentence: Sentence, locator: Locator, address: Address) -> str:
    place = locator.place(sentence)
    fragment = f"#L{place.line}" if place.line else f"#page={place.page}" if place.page else ""
    return link(str(place), address(sentence.path) + fragment)


def link(text: str, url: str) -> str:
    return f"[{for_markdown(text)}]({quote(url, safe='%/:#=@')})"


def _section(section: Section, result: SummaryResult, address: Address) -> Iterator[str]:
    if section.title:
        yield from ("", f"## {for_markdown(section.title)}")
    if section.keywords:
        yield from ("", f"Keywords: {for_markdown(', '.join(section.keywords))}")
    if section.title and section.files:
        files = (link(result.locator.name(path), address(path)) for path in section.files)
        yield from ("", f"Main files: {', '.join(files)}")
    yield ""
    for sentence in section.sentences:
        note = " *(shortened)*" if sentence.simplified else ""
        source = source_link(sentence.source, result.locator, address)
        yield f"- {for_markdown(sentence.text)}{note} {source}"
        for other in sentence.conflicts:
            source = source_link(other, result.locator, address)
            yield f"  - **Sources disagree:** {for_markdown(other.text)} {source}"


def _notes(result: Result) -> Iterator[str]:
    notes = [*result.notices, *(f"Skipped {path}: {reason}" for path, reason in result.skipped)]
    if notes:
        yield from ("", "## Notes", "")
        yield from (f"- {for_markdown(note)}" for note in notes)
