"""Hints, hover, references and symbols for keyword topics."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

from lsprotocol import types

from simba_ls.model import Document, Sentence, Topic
from simba_ls.report.escaping import for_markdown
from simba_ls.report.markdown import source_link
from simba_ls.report.phrases import counted
from simba_ls.server.topic_store import TopicStore
from simba_ls.server.view import View

_MOST_REFERENCES = 2000
_MOST_SYMBOLS = 300
_FILES_IN_HOVER = 4

Span = tuple[int, int]


def hints(view: View, document: Document, store: TopicStore, span: Span) -> list[types.InlayHint]:
    if not store.topics:
        return []
    from simba_ls.topics.annotations import paragraph_topics

    lines = view.lines(document)
    # At the end of the paragraph, so that the writer's text is not pushed aside.
    return [
        types.InlayHint(lines.position(block.end), f"topic: {topic.keyword}", padding_left=True)
        for block, topic in paragraph_topics(document, store.topics)
        if span[0] <= block.end and block.start <= span[1]
    ]


def topic_at(document: Document, offset: int, store: TopicStore) -> tuple[Topic, Span] | None:
    for sentence in document.sentences:
        if sentence.block.start <= offset <= sentence.block.end:
            for topic, span in _mentions(sentence, store):
                if span[0] <= offset <= span[1]:
                    return topic, span
    return None


def hover_text(view: View, topic: Topic, store: TopicStore, markdown: bool) -> str:
    text = for_markdown if markdown else str
    files = Counter(s.path for s in topic.sentences if s.path in view.snapshot.documents)
    main = ", ".join(view.locator.name(path) for path, _ in files.most_common(_FILES_IN_HOVER))
    title = f"**Topic: {text(topic.keyword)}**" if markdown else f"Topic: {topic.keyword}"
    more = ", …" if len(files) > _FILES_IN_HOVER else ""
    parts = [
        f"{title} (weight {topic.score:.2f})",
        f"In {counted(len(files), 'file')}: {text(main)}{more}",
    ]
    for typical in islice(sentences_of(view, topic, store), 1):
        place = view.locator.place(typical)
        source = source_link(typical, view.locator, view.uri) if markdown else f"({place})"
        parts.append(f"> {text(typical.text)} {source}")
    return "\n\n".join(parts)


def sentences_of(view: View, topic: Topic, store: TopicStore) -> Iterator[Sentence]:
    """The topic's sentences where they are now, the most typical first."""
    moved: dict[str, dict[str, Sentence]] = {}
    for sentence in topic.sentences:
        document = view.snapshot.documents.get(sentence.path)
        if document is store.documents.get(sentence.path):
            yield sentence
        elif document:
            if document.path not in moved:
                moved[document.path] = {s.key: s for s in document.sentences}
            if same := moved[document.path].get(sentence.key):
                yield same


def references(view: View, topic: Topic, store: TopicStore) -> list[types.Location]:
    """Where the keyword stands: in all of each open or changed file, and in its typical places."""
    documents = view.snapshot.documents
    opened = {buffer.path for buffer in view.editor.buffers.values()}
    whole = {p for p, d in documents.items() if p in opened or d is not store.documents.get(p)}
    unchanged = documents.keys() - whole
    sentences = [s for s in topic.sentences[:_MOST_REFERENCES] if s.path in unchanged]
    sentences += [sentence for path in whole for sentence in documents[path].sentences]
    return [
        view.location(sentence.path, span)
        for sentence in sorted(sentences)
        for found, span in _mentions(sentence, store)
        if found is topic
    ]


def symbols(view: View, query: str, store: TopicStore) -> list[types.SymbolInformation]:
    """A topic in each file that has it; with no query, each topic at its most typical place."""
    found: list[types.SymbolInformation] = []
    for topic in store.topics:
        if query.casefold() in topic.keyword.casefold():
            seen: set[str] = set()
            for path, sentences in groupby(sentences_of(view, topic, store), attrgetter("path")):
                if len(found) >= _MOST_SYMBOLS or (seen and not query):
                    break
                if path not in seen:
                    seen.add(path)
                    found.append(
                        types.SymbolInformation(
                            name=topic.keyword,
                            kind=types.SymbolKind.Key,
                            location=view.location_of(next(sentences)),
                            container_name="topic",
                        )
                    )
    return found


def _mentions(sentence: Sentence, store: TopicStore) -> Iterator[tuple[Topic, Span]]:
    if store.topics:
        from simba_ls.topics.annotations import mentions

        for topic, start, end in mentions(sentence, store.topics):
            yield topic, sentence.block.source_range(start, end)
