"""Long work, such as a summary, in a thread that can be stopped and that gives way to typing."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from simba_ls.model import Progress

_Result = TypeVar("_Result")
_LONGEST_PAUSE_SECONDS = 0.25  # so that constant typing slows the work but cannot starve it


class _Stopped(BaseException):
    """Not an `Exception`, so that no handler on the way out takes it for a failure."""


async def run_stoppable(
    work: Callable[[Progress], _Result], report: Progress, indexer_idle: threading.Event
) -> _Result:
    """Cancelling this coroutine stops `work` at its next report of progress."""
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[_Result] = loop.create_future()

    def progress(stage: str, done: int, total: int) -> None:
        indexer_idle.wait(_LONGEST_PAUSE_SECONDS)
        if outcome.cancelled():
            raise _Stopped
        report(stage, done, total)

    def settle(method: Callable[..., None], value: object) -> None:
        if not outcome.cancelled():
            method(value)

    def run() -> None:
        try:
            loop.call_soon_threadsafe(settle, outcome.set_result, work(progress))
        except _Stopped:
            pass
        except Exception as error:
            loop.call_soon_threadsafe(settle, outcome.set_exception, error)

    # Not the loop's executor, whose threads are waited for when the server exits.
    threading.Thread(target=run, daemon=True).start()
    return await outcome
