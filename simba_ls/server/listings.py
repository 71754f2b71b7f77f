"""The custom requests, which give an extension what it needs for its colours and trees."""

import asyncio
from itertools import islice
from typing import Any

from simba_ls.model import Sentence
from simba_ls.repeats.passages import Passage, by_importance, join_passages
from simba_ls.report.messages import headline
from simba_ls.server.session import Session
from simba_ls.server.topic_features import sentences_of
from simba_ls.server.view import View

_MOST_GROUPS = 500
_MOST_PLACES = 30


async def groups(session: Session, params: Any) -> dict[str, Any]:
    """With a `uri`, the findings in that open document; otherwise those of the workspace."""
    if uri := getattr(params, "uri", None):
        return await _in_document(session, uri)
    view = await session.settled()
    return await asyncio.to_thread(_in_workspace, view, getattr(params, "limit", _MOST_GROUPS))


async def topics(session: Session, params: Any) -> dict[str, Any]:
    view, store = await session.first_topics(), session.topics
    listed = (
        {
            "keyword": topic.keyword,
            "score": topic.score,
            "files": topic.file_count,
            "places": [_place(view, s) for s in islice(sentences_of(view, topic, store), 10)],
        }
        for topic in store.topics
    )
    return {"topics": await asyncio.to_thread(list, listed)}


async def _in_document(session: Session, uri: str) -> dict[str, Any]:
    if not (current := await session.current(uri)):
        return {"version": None, "groups": []}
    view, document = current
    lines = view.lines(document)
    # By sentence, not by passage: which neighbours join differs from file to file, and with edits.
    listed = [
        {
            "id": group.id,
            "kind": group.kind.value,
            "template": group.template,
            "passage": mark.passage.groups[0].id,
            "range": lines.range(*group.sentences[mark.copy_index].source_range),
        }
        for mark in view.marks(document)
        for group in mark.passage.groups
    ]
    return {"version": view.editor.buffers[uri].version, "groups": listed}


def _in_workspace(view: View, limit: int) -> dict[str, Any]:
    joined = join_passages(view.snapshot.groups, view.snapshot.documents, within_paragraphs=True)
    passages = by_importance(joined)
    return {"total": len(passages), "groups": [_passage(view, p) for p in passages[:limit]]}


def _passage(view: View, passage: Passage) -> dict[str, Any]:
    copies = map(passage.copy, range(min(passage.size, _MOST_PLACES)))
    return {
        "id": passage.groups[0].id,
        "ids": [group.id for group in passage.groups],
        "kind": passage.kind.value,
        "template": passage.template,
        "detail": headline(passage),
        "count": passage.size,
        "places": [_place(view, copy.first, copy.source_range) for copy in copies],
    }


def _place(view: View, sentence: Sentence, span: tuple[int, int] | None = None) -> dict[str, Any]:
    location = view.location(sentence.path, span or sentence.source_range)
    label = str(view.locator.place(sentence))
    return {"uri": location.uri, "range": location.range, "label": label, "text": sentence.text}
