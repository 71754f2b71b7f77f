"""A progress bar on stderr, for runs long enough to need one."""

import sys
import time
from types import TracebackType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 0.7
_SECONDS_BETWEEN_FRAMES = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._next_frame = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else None
        self._bar: rich.progress.Progress | None = None
        self._stage: str | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._next_frame is None or time.monotonic() < self._next_frame:
            return
        self._next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
        bar = self._bar = self._bar or _start()
        if stage != self._stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(stage, total=total or None)
            self._stage = stage
        bar.update(bar.task_ids[0], completed=done, refresh=True)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        if self._bar:
            self._bar.stop()


def _start() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )
    bar.start()
    return bar
