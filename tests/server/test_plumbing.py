"""URIs, positions, stopping work, and pruning reports."""

import asyncio
import os
import random
import threading

import pytest
from lsprotocol import types

from simba_ls.model import no_progress
from simba_ls.server.background import run_stoppable
from simba_ls.server.positions import Lines
from simba_ls.server.reports import reports_folder, write_report
from simba_ls.server.uris import file_path, file_uri


@pytest.mark.parametrize(
    "uri, path",
    [
        ("file:///d%3A/My%20Notes/a.md", r"D:\My Notes\a.md"),
        ("file:///D:/My%20Notes/a.md", r"D:\My Notes\a.md"),
        ("file:///d:/My Notes/a.md", r"D:\My Notes\a.md"),
        ("file://server/share/%C4%B1%C5%9F%C4%B1k.md", r"\\server\share\ışık.md"),
    ],
)
def test_windows_spellings(uri, path):
    assert file_path(uri, windows=True) == path
    assert file_path(file_uri(path, windows=True), windows=True) == path


@pytest.mark.parametrize(
    "uri, path",
    [
        ("file:///Users/me/My%20Notes/a%23b%3F.md", "/Users/me/My Notes/a#b?.md"),
        ("file://localhost/Users/me/A%CC%81gua.md", "/Users/me/A\u0301gua.md"),
        ("file:/home/me/a;b+c%25.md", "/home/me/a;b+c%.md"),
        ("file:///c:/a.md", "/c:/a.md"),
    ],
)
def test_macos_and_linux_spellings(uri, path):
    assert file_path(uri, windows=False) == path
    assert file_path(file_uri(path, windows=False), windows=False) == path


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "git:/a.md?ref", "file://", "file:///%00"])
def test_other_uris_have_no_path(uri):
    assert file_path(uri) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_and_offsets_agree(encoding):
    chance = random.Random(0)
    pieces = chance.choices(
        ["a", "é", "ı", "🌱", "\f", "\u2028", "\ud83c", "\n", "\r\n", "\r."], k=400
    )
    lines, offset = Lines("".join(pieces), encoding), 0
    for piece in pieces:
        assert lines.offset(lines.position(offset)) == offset
        offset += len(piece)
    assert lines.offset(types.Position(10**6, 0)) == offset


def test_positions_on_a_very_long_line():
    lines = Lines("x\n" + "a🌱é" * 3000, "utf-8")
    for count in (1, 700, 1024, 2999, 3000):
        assert lines.position(2 + 3 * count) == types.Position(1, 7 * count)
        assert lines.offset(types.Position(1, 7 * count)) == 2 + 3 * count


def test_cancelled_work_really_stops():
    started, stopped, idle = threading.Event(), threading.Event(), threading.Event()
    idle.set()

    def endless(progress):
        try:
            while True:
                progress("Working", 0, 0)
                started.set()
        finally:
            stopped.set()

    async def cancel_it():
        task = asyncio.create_task(run_stoppable(endless, no_progress, idle))
        await asyncio.to_thread(started.wait)
        task.cancel()
        return await asyncio.to_thread(stopped.wait, 30)

    assert asyncio.run(cancel_it())


def test_old_reports_are_pruned():
    paths = [write_report("summary", str(number)) for number in range(40)]
    assert len([name for name in os.listdir(reports_folder()) if name.endswith(".md")]) == 30
    assert os.path.exists(paths[-1])
