"""Sharing a list of tasks with forked copies of this process, to use every core."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import IO, Any, TypeVar

_Result = TypeVar("_Result")
_MOST_PROCESSES = 4  # beyond this, taking the results back costs more than is gained
_MOST_BATCHES = 256  # each is named by one byte


def share(
    task: Callable[[int], _Result], count: int, is_large: bool, reducers: Mapping[type, Any] = {}
) -> Iterator[tuple[int, _Result]]:
    """Each number below `count` with its task's result, in no set order.

    Work that is not large is done here, as a fork costs a few milliseconds. `reducers` are as for
    `pickle`.
    """
    # Forking is safe only on Linux, and only without other threads.
    if is_large and count > 1 and sys.platform == "linux" and threading.active_count() == 1:
        helpers = min(len(os.sched_getaffinity(0)), _MOST_PROCESSES) - 1
        return _share(task, count, helpers, reducers)
    return enumerate(map(task, range(count)))


def _share(
    task: Callable[[int], _Result], count: int, helpers: int, reducers: Mapping[type, Any]
) -> Iterator[tuple[int, _Result]]:
    missing = set(range(count))
    with ExitStack() as stack:
        # A pipe is the queue: whoever reads a byte does that batch.
        queue, feed = os.pipe()
        stack.callback(os.close, queue)
        os.write(feed, bytes(range(min(count, _MOST_BATCHES))))
        os.close(feed)

        def results() -> Iterator[tuple[int, _Result]]:
            while batch := os.read(queue, 1):
                yield from ((n, task(n)) for n in range(batch[0], count, _MOST_BATCHES))

        started: list[Iterator[tuple[int, _Result]]] = []
        with suppress(OSError):  # without the memory or the right to fork, we work alone
            started += (_fork(results, reducers, stack) for _ in range(helpers))
        for source in (results(), *started):
            for number, result in source:
                missing.remove(number)
                yield number, result
    yield from ((number, task(number)) for number in sorted(missing))  # those of a copy that died


def _fork(
    results: Callable[[], Iterator[Any]], reducers: Mapping[type, Any], stack: ExitStack
) -> Iterator[Any]:
    file = stack.enter_context(os.fdopen(os.memfd_create("results"), "w+b"))
    if (child := os.fork()) == 0:
        try:
            pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
            pickler.dispatch_table = reducers
            for result in results():
                pickler.dump(result)
            file.flush()
        finally:
            os._exit(0)
    stack.callback(_end, child)
    return _collect(child, file)


def _collect(child: int, file: IO[bytes]) -> Iterator[Any]:
    with suppress(ChildProcessError):
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    file.seek(0)
    unpickler = pickle.Unpickler(file)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield unpickler.load()


def _end(child: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
