"""Repeats and conflicts as text for a terminal, and as GitHub annotations."""

from collections.abc import Iterator

from simba_ls.model import GroupKind
from simba_ls.repeats.differences import marked
from simba_ls.repeats.passages import Passage, by_importance, join_passages
from simba_ls.report.escaping import for_github
from simba_ls.report.messages import explain, headline, other_copy
from simba_ls.report.phrases import counted, shortened
from simba_ls.report.results import RepeatsResult
from simba_ls.report.terminal import BOLD, CYAN, DIM, RED, YELLOW, Paint

_MOST_PLACES = 8


def passages_of(result: RepeatsResult) -> list[Passage]:
    return by_importance(join_passages(result.groups, result.locator.documents))


def finding_lines(result: RepeatsResult, paint: Paint) -> Iterator[str]:
    passages = passages_of(result)
    for passage in passages:
        yield _heading(passage, paint)
        yield from _copies(passage, result, paint)
        yield ""
    conflicts = sum(passage.kind is GroupKind.CONFLICT for passage in passages)
    found = f"{counted(conflicts, 'conflict')} and {counted(len(passages) - conflicts, 'repeat')}"
    yield f"{found if passages else 'No repeats or conflicts'} in {counted(result.files, 'file')}."


def _heading(passage: Passage, paint: Paint) -> str:
    kind = paint(passage.kind, RED if passage.kind is GroupKind.CONFLICT else YELLOW)
    return f"{kind}: {paint(headline(passage))} {paint(f'[{passage.groups[0].id}]', DIM)}"


def _copies(passage: Passage, result: RepeatsResult, paint: Paint) -> Iterator[str]:
    """Each wording once, under the places that have it."""
    by_wording: dict[tuple[str, ...], list[int]] = {}
    for index in range(passage.size):
        keys = tuple(group.sentences[index].key for group in passage.groups)
        by_wording.setdefault(keys, []).append(index)
    for indexes in by_wording.values():
        indexes.sort(key=lambda index: not result.is_checked(passage.copy(index).first))
        for index in indexes[:_MOST_PLACES]:
            yield "  " + paint(str(result.place(passage.copy(index).first)), CYAN)
        if len(indexes) > _MOST_PLACES:
            yield paint(f"  and {counted(len(indexes) - _MOST_PLACES, 'more place')}", DIM)
        first, last = passage.copy(indexes[0])
        if first is last and len(by_wording) > 1:
            other = other_copy(passage, indexes[0])
            yield "    | " + marked(first, other, paint, lambda text: paint(text, BOLD))
        else:
            yield "    | " + paint(shortened(result.locator.place(first, last).text, 400))


def github_lines(result: RepeatsResult) -> Iterator[str]:
    for passage in passages_of(result):
        level = "warning" if passage.kind is GroupKind.CONFLICT else "notice"
        for index in range(passage.size):
            first, last = passage.copy(index)
            if not result.is_checked(first):
                continue
            place = result.locator.place(first, last)
            fields = {"file": place.path, "line": place.line, "endLine": place.end_line}
            if place.line == place.end_line:  # GitHub takes columns only within one line
                fields |= {"col": place.column, "endColumn": place.end_column}
            fields["title"] = f"simba: {passage.kind}"
            properties = ",".join(
                f"{name}={for_github(str(value), is_property=True)}"
                for name, value in fields.items()
                if value is not None
            )
            message = explain(passage, index, other_copy(passage, index), result.locator)
            yield f"::{level} {properties}::{for_github(message)}"
