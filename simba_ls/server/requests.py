"""The standard requests: each finds the document and asks the features that have something."""

import asyncio
from contextlib import suppress

from lsprotocol import types

from simba_ls.server import overview_features, repeat_features, topic_features
from simba_ls.server.session import Session

_MOST_MARKS_WITH_ACTIONS = 3
_PATIENCE_FOR_TOPICS_SECONDS = 1.5


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    if not (current := await session.current(params.text_document.uri)):
        return None
    view, document = current
    lines = view.lines(document)
    offset = lines.offset(params.position)
    formats = session.client.supports("text_document.hover.content_format")
    markdown = not formats or types.MarkupKind.Markdown in formats
    parts, span = [], (offset, offset)
    for mark in view.marks_at(document, offset, offset)[:1]:
        parts.append(repeat_features.hover_text(view, mark, offset, markdown))
        span = mark.start, mark.end
    wanted = view.settings_of(document).topics.hover
    if wanted and (found := topic_features.topic_at(document, offset, session.topics)):
        parts.append(topic_features.hover_text(view, found[0], session.topics, markdown))
        span = found[1] if len(parts) == 1 else span
    if not parts:
        return None
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, "\n\n---\n\n".join(parts)), lines.range(*span))


async def references(session: Session, params: types.ReferenceParams) -> list[types.Location]:
    if not (current := await session.current(params.text_document.uri)):
        return []
    view, document = current
    offset = view.lines(document).offset(params.position)
    for mark in view.marks_at(document, offset, offset):
        with_own = params.context.include_declaration
        return await asyncio.to_thread(repeat_features.locations, view, mark, with_own)
    if found := topic_features.topic_at(document, offset, session.topics):
        return await asyncio.to_thread(topic_features.references, view, found[0], session.topics)
    return []


async def highlights(
    session: Session, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight] | None:
    # None rather than an empty list, so that the editor falls back on its own word highlights.
    if not (current := await session.current(params.text_document.uri)):
        return None
    view, document = current
    lines = view.lines(document)
    offset = lines.offset(params.position)
    for here in view.marks_at(document, offset, offset):
        copies = (mark for mark in view.marks(document) if mark.passage is here.passage)
        return [types.DocumentHighlight(lines.range(mark.start, mark.end)) for mark in copies]
    return None


async def lenses(session: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    uri = params.text_document.uri
    if not (current := await session.current(uri)):
        return []
    view, document = current
    found = list(overview_features.lenses(view, document, uri, session.topics))
    if view.settings_of(document).repeats.lenses:
        found += repeat_features.lenses(view, document)
    return found


async def actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri = params.text_document.uri
    found: list[types.CodeAction] = []
    if current := await session.current(uri):
        view, document = current
        can_edit = bool(session.client.supports("workspace.workspace_edit.document_changes"))
        marks = view.marks_at(document, *view.lines(document).span(params.range))
        for mark in marks[:_MOST_MARKS_WITH_ACTIONS]:
            # In a thread: whether removal is safe is found by reading the edited text.
            offered = repeat_features.actions(view, document, mark, uri, can_edit)
            found += [a for a in await asyncio.to_thread(list, offered) if a not in found]
    if uri in session.buffers:
        found += overview_features.actions(uri, params.range)
    if only := [getattr(kind, "value", kind) + "." for kind in params.context.only or ()]:
        return [a for a in found if f"{getattr(a.kind, 'value', a.kind)}.".startswith(tuple(only))]
    return found


async def hints(session: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    can_ask_again = session.client.supports("workspace.inlay_hint.refresh_support")
    if not can_ask_again and not session.topics.generation and not session.has_waited_for_topics:
        # Helix would keep an early, empty answer until the next edit.
        session.has_waited_for_topics = True
        with suppress(TimeoutError):
            await asyncio.wait_for(session.first_topics(), _PATIENCE_FOR_TOPICS_SECONDS)
    if not (current := await session.current(params.text_document.uri)):
        return []
    view, document = current
    if not view.settings_of(document).topics.hints:
        return []
    span = view.lines(document).span(params.range)
    return topic_features.hints(view, document, session.topics, span)


async def symbols(
    session: Session, params: types.WorkspaceSymbolParams
) -> list[types.SymbolInformation]:
    if session.view is None:
        return []
    return await asyncio.to_thread(
        topic_features.symbols, session.view, params.query, session.topics
    )
