"""Findings as diagnostics."""

from itertools import islice

from lsprotocol import types

from simba_ls.model import Document, GroupKind
from simba_ls.report.messages import explain, other_copy
from simba_ls.report.phrases import shortened
from simba_ls.server.view import Mark, View

# One sentence 10,000 times must not make 100 million related places. References lists them all.
_MOST_RELATED = 2000  # in one document
_MOST_RELATED_EACH = 20
_MOST_RELATED_TO_TEMPLATE = 3


class Diagnostics:
    """Works out each open document's diagnostics, unless nothing that they depend on changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, list[types.Diagnostic]]] = {}

    def of(self, view: View, uri: str) -> list[types.Diagnostic]:
        document = view.document_at(uri)
        if document is None:
            return _skipped(view, uri)
        groups = view.groups_in(document)
        basis = document, groups, view.folder, list(view.editor.buffers)
        if uri not in self._known or self._known[uri][0] != basis:
            self._known[uri] = basis, _diagnostics(view, document)
        return self._known[uri][1]

    def keep_only(self, view: View) -> None:
        self._known = {uri: self._known[uri] for uri in self._known.keys() & view.editor.buffers}


def _diagnostics(view: View, document: Document) -> list[types.Diagnostic]:
    marks = view.marks(document)
    most = max(1, min(_MOST_RELATED_EACH, _MOST_RELATED // max(1, len(marks))))
    return [_diagnostic(view, document, mark, most) for mark in marks]


def _diagnostic(view: View, document: Document, mark: Mark, most_related: int) -> types.Diagnostic:
    passage, index = mark.passage, mark.copy_index
    severity = types.DiagnosticSeverity.Information
    if passage.kind is GroupKind.CONFLICT:
        severity = types.DiagnosticSeverity.Warning
    elif passage.template:
        severity = types.DiagnosticSeverity.Hint
        most_related = min(most_related, _MOST_RELATED_TO_TEMPLATE)
    others = (passage.copy(other) for other in range(passage.size) if other != index)
    related = [
        types.DiagnosticRelatedInformation(
            view.location(copy.first.path, copy.source_range), shortened(copy.first.text, 120)
        )
        for copy in islice(others, most_related)
    ]
    return types.Diagnostic(
        range=view.lines(document).range(mark.start, mark.end),
        message=explain(passage, index, other_copy(passage, index), view.locator),
        severity=severity,
        code=passage.kind.value,
        source="simba",
        related_information=related,
        data={"ids": [group.id for group in passage.groups]},
    )


def _skipped(view: View, uri: str) -> list[types.Diagnostic]:
    """An open file that could not be read says so, rather than looking free of repeats."""
    start, path = types.Position(0, 0), view.editor.buffers[uri].path
    return [
        types.Diagnostic(
            types.Range(start, start),
            f"Not checked: {skipped.reason}",
            types.DiagnosticSeverity.Information,
            code="skipped",
            source="simba",
        )
        for skipped in view.snapshot.skipped
        if skipped.path == path
    ]
