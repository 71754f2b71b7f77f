"""Hover, references, lenses and code actions on a repeat or a conflict."""

from collections.abc import Iterator

from lsprotocol import types

from simba_ls.model import Document, GroupKind, Sentence
from simba_ls.repeats.differences import marked
from simba_ls.repeats.removal import removal
from simba_ls.report.escaping import for_markdown
from simba_ls.report.markdown import source_link
from simba_ls.report.messages import other_copy
from simba_ls.report.phrases import counted
from simba_ls.server.view import Mark, View

_HEADINGS = {
    GroupKind.EXACT: "Repeated word for word",
    GroupKind.REWORDED: "Repeated in other words",
    GroupKind.CONTAINED: "Repeated in part",
    GroupKind.CONFLICT: "Conflicting statements",
}
_MOST_IN_HOVER = 5
_MOST_LENSES = 500


def hover_text(view: View, mark: Mark, offset: int, markdown: bool) -> str:
    """The other copies of the sentence at `offset`, with the words that differ marked."""
    groups, index = mark.passage.groups, mark.copy_index
    group = next((g for g in groups if offset <= g.sentences[index].source_range[1]), groups[-1])
    ours = group.sentences[index]
    others = [sentence for sentence in group.sentences if sentence is not ours]
    others.sort(key=lambda other: other.key == ours.key)
    lines = [f"**{_HEADINGS[group.kind]}**" if markdown else _HEADINGS[group.kind], ""]
    lines += [f"- {_cite(view, other, ours, markdown)}" for other in others[:_MOST_IN_HOVER]]
    if len(others) > _MOST_IN_HOVER:
        lines.append(f"- and {counted(len(others) - _MOST_IN_HOVER, 'more place')}")
    if others[0].key != ours.key:
        lines += ["", f"Here: {_with_differences(ours, others[0], markdown)}"]
    return "\n".join(lines)


def _cite(view: View, other: Sentence, ours: Sentence, markdown: bool) -> str:
    place = source_link(other, view.locator, view.uri) if markdown else view.locator.place(other)
    return f"{place}: {_with_differences(other, ours, markdown)}"


def _with_differences(sentence: Sentence, other: Sentence, markdown: bool) -> str:
    if markdown:
        return marked(sentence, other, for_markdown, lambda text: f"**{for_markdown(text)}**")
    return marked(sentence, other, str, lambda text: f"[{text}]")


def locations(view: View, mark: Mark, with_own: bool = True) -> list[types.Location]:
    indexes = (i for i in range(mark.passage.size) if with_own or i != mark.copy_index)
    copies = map(mark.passage.copy, indexes)
    return [view.location(copy.first.path, copy.source_range) for copy in copies]


def lenses(view: View, document: Document) -> Iterator[types.CodeLens]:
    lines = view.lines(document)
    for mark in [mark for mark in view.marks(document) if not mark.passage.template][:_MOST_LENSES]:
        other = other_copy(mark.passage, mark.copy_index)
        if mark.passage.kind is GroupKind.CONFLICT:
            title = f"Conflicts with {view.locator.place(other)}"
        else:
            title = f"Also in {counted(mark.passage.size - 1, 'place')}"
        yield types.CodeLens(lines.range(mark.start, mark.end), _go_to(view, mark, other, title))


def actions(
    view: View, document: Document, mark: Mark, uri: str, can_edit: bool
) -> Iterator[types.CodeAction]:
    passage = mark.passage
    other = other_copy(passage, mark.copy_index)
    what = "conflict" if passage.kind is GroupKind.CONFLICT else "repeat"
    yield _fix(_go_to(view, mark, other, f"Go to the other copy ({view.locator.place(other)})"))
    limits = view.settings_of(document).limits
    if can_edit and (span := removal(passage, mark.copy_index, document, limits)):
        version = view.editor.buffers[uri].version
        edit = types.TextDocumentEdit(
            types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version),
            [types.TextEdit(view.lines(document).range(*span), "")],
        )
        yield types.CodeAction(
            "Remove this copy",
            types.CodeActionKind.QuickFix,
            edit=types.WorkspaceEdit(document_changes=[edit]),
        )
    ids = [group.id for group in passage.groups]
    title = "Dismiss this template text everywhere" if passage.template else f"Dismiss this {what}"
    yield _fix(types.Command(title, "simba.dismissGroup", arguments=[{"uri": uri, "ids": ids}]))
    if document.path != uri:  # an untitled buffer has no name to remember
        title = "Ignore this file for repeats and conflicts"
        yield _fix(types.Command(title, "simba.ignoreFile", arguments=[{"uri": uri}]))


def _go_to(view: View, mark: Mark, other: Sentence, title: str) -> types.Command:
    # The second argument is where the user is, for editors that would rather peek at all copies.
    here = view.location(mark.copy.first.path, (mark.start, mark.end))
    return types.Command(title, "simba.goToCopy", arguments=[view.location_of(other), here])


def _fix(command: types.Command) -> types.CodeAction:
    return types.CodeAction(command.title, types.CodeActionKind.QuickFix, command=command)
