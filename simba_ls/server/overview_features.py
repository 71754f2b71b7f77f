"""The lenses and code actions that summarize, or name the topics of, a file or a part of it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from lsprotocol import types

from simba_ls.model import BlockKind, Document, Sentence
from simba_ls.server.topic_store import TopicStore
from simba_ls.server.view import View

_LONG_SECTION_WORDS = 400
_SOURCE_ACTION = "source.summarize"


def lenses(view: View, document: Document, uri: str, store: TopicStore) -> Iterator[types.CodeLens]:
    settings, lines = view.settings_of(document), view.lines(document)
    if not document.sentences:
        return
    top = lines.range(0, 0)
    if settings.summary.lenses:
        yield types.CodeLens(top, _summarize("Document", "Summarize this file", uri))
        yield types.CodeLens(top, _summarize("Workspace", "Summarize the workspace"))
    if settings.topics.lenses:
        yield from _topic_lens(top, document.sentences, store)
    for section in _long_sections(document.sentences):
        start, heading_end = section[0].source_range
        heading = lines.range(start, heading_end)
        if settings.summary.lenses:
            whole = lines.range(start, section[-1].source_range[1])
            yield types.CodeLens(
                heading, _summarize("Selection", "Summarize this section", uri, whole)
            )
        if settings.topics.lenses:
            yield from _topic_lens(heading, section, store)


def actions(uri: str, selected: types.Range) -> Iterator[types.CodeAction]:
    # These apply everywhere, so they are source actions, for which editors show no light bulb.
    commands = [
        (_summarize("Document", "Summarize this file", uri), _SOURCE_ACTION),
        (_summarize("Workspace", "Summarize the workspace"), _SOURCE_ACTION),
        (types.Command("Show the workspace's topics", "simba.showTopics"), "source.topics"),
    ]
    if selected.start != selected.end:
        commands.insert(0, (_summarize("Selection", "Summarize the selection", uri, selected), ""))
    for command, kind in commands:
        yield types.CodeAction(command.title, kind or None, command=command)


def _summarize(scope: str, title: str, *arguments: Any) -> types.Command:
    return types.Command(title, f"simba.summarize{scope}", arguments=list(arguments))


def _topic_lens(
    where: types.Range, sentences: Sequence[Sentence], store: TopicStore
) -> Iterator[types.CodeLens]:
    if store.topics:
        from simba_ls.topics.annotations import main_topics

        if keywords := ", ".join(topic.keyword for topic in main_topics(sentences, store.topics)):
            yield types.CodeLens(where, types.Command(f"Topics: {keywords}", "simba.showTopics"))


def _long_sections(sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    """Each long section, from its heading, except one that is nearly the whole file."""
    words_before = [0, *accumulate(len(sentence.words) for sentence in sentences)]
    ends: dict[int, int] = {}
    still_open: list[Sentence] = []
    for heading in (s for s in sentences if s.block.kind is BlockKind.HEADING):
        while still_open and still_open[-1].block.level >= heading.block.level:
            ends[still_open.pop().number] = heading.number
        still_open.append(heading)
        ends[heading.number] = len(sentences)
    for start, end in ends.items():
        if _LONG_SECTION_WORDS <= words_before[end] - words_before[start] < 0.95 * words_before[-1]:
            yield sentences[start:end]
