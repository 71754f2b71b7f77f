"""Cuts the grid and simple tables of reStructuredText into cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from simba_ls.formats.builder import BlockBuilder
from simba_ls.model import Block, BlockKind

Cell = list[tuple[int, int]]
"""The source range of each line of a cell."""

_GRID = re.compile(r".*+(?:\n[ \t]*+[+|].*+)*+")
_GRID_PIECE = re.compile(r"(?<=[|+])(?:(?P<rule>[-=]++)(?=\+)|(?:[^|+\n]++|\+(?![-=]))*+(?=[|+]))")
_LINE = re.compile(r".+")
_BORDER = re.compile(r"[ \t]*+=++(?: ++=++)*+ *+|[ \t]*+-++(?: ++-++)*+ *+")
_COLUMN = re.compile(r"=+")
SIMPLE_BOTTOM = re.compile(r"\n[ \t]*+=++(?: ++=++)++ *+(?=\n[ \t]*+(?:\n|\Z)|\Z)")


def grid_cells(text: str, start: int) -> tuple[list[Cell], int]:
    """The cells of the grid table at `start`, and its end."""
    table = _GRID.match(text, start)
    assert table
    cells: list[Cell] = []
    growing: dict[int, Cell] = {}  # by column
    edges: set[int] = set()
    for line in _LINE.finditer(text, start, table.end()):
        left = line.end() - len(line[0].lstrip())
        previous: Cell | None = None
        for piece in _GRID_PIECE.finditer(text, left, line.end()):
            column = piece.start() - left
            if piece["rule"]:
                edges.add(column)
                growing.pop(column, None)
                previous = None
            elif previous and column not in edges:  # a bar within the text
                previous[-1] = (previous[-1][0], piece.end())
            else:
                if column not in growing:
                    cells.append(growing.setdefault(column, []))
                previous = growing[column]
                previous.append(piece.span())
    return cells, table.end()


def simple_cells(text: str, start: int, end: int) -> list[Cell]:
    """The cells of the simple table from `start`, the start of its first line, to `end`."""
    top, *lines = _LINE.finditer(text, start, end)
    columns = [column.start() for column in _COLUMN.finditer(top[0])]
    rows: list[dict[int, Cell]] = []
    for line in lines:
        if _BORDER.fullmatch(line[0]):
            rows.append({})
            continue
        if not rows or line[0][: columns[1]].strip():
            rows.append({})
        reached = columns[: bisect_right(columns, len(line[0]) - 1)]
        # A column whose edge falls inside a word is part of the cell before it.
        edges = [edge for edge in reached if edge == columns[0] or line[0][edge - 1] == " "]
        for left, right in zip(edges, [*edges[1:], len(line[0])], strict=False):
            rows[-1].setdefault(left, []).append((line.start() + left, line.start() + right))
    return [cell for row in rows for cell in row.values()]


def cell_text(text: str, cell: Cell) -> str:
    return "\n".join(text[start:end] for start, end in cell)


def placed(blocks: list[Block], cell: Cell) -> Iterator[Block]:
    """Blocks that were read from `cell_text`, moved to where the cell's lines really are."""
    line_starts = [0, *accumulate(end - start + 1 for start, end in cell)]

    def place(offset: int) -> int:
        line = bisect_right(line_starts, offset) - 1
        return cell[line][0] + offset - line_starts[line]

    for block in blocks:
        builder = BlockBuilder("")
        text_ends = (*block.run_offsets[1:], len(block.text))
        runs = zip(block.run_offsets, text_ends, block.run_starts, block.run_ends, strict=True)
        for first, last, start, end in runs:
            start, end = start + block.start, end + block.start
            while last - first == end - start:  # one run for each line of copied text
                step = line_starts[bisect_right(line_starts, start)] - start
                if step >= last - first:
                    break
                builder.add(block.text[first : first + step], place(start), place(start) + step)
                first, start = first + step, start + step
            builder.add(block.text[first:last], place(start), place(end - 1) + 1)
        for kind, first, last, start, end in block.inlines:
            span = place(block.start + start), place(block.start + end - 1) + 1
            builder.mark(kind, first, *span, text_end=last)
        builder.finish(BlockKind.COMMENT if block.kind is BlockKind.COMMENT else BlockKind.CELL)
        yield from builder.blocks()
