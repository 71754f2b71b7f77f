"""The `simba` command."""

import gc
import io
import os
import sys
from argparse import Namespace
from contextlib import suppress
from typing import NoReturn

from simba_ls.cli.arguments import parse_arguments
from simba_ls.model import SimbaError
from simba_ls.report.escaping import for_terminal

_ERROR, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main() -> NoReturn:
    # We multiply no dense matrices, and starting BLAS's threads is a third of numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = Namespace()
    status = _run(arguments)
    with suppress(OSError):
        sys.stderr.flush()
    # Freeing millions of objects one by one would take a tenth of a large run.
    os._exit(status)


def _run(arguments: Namespace) -> int:
    try:
        parse_arguments(sys.argv[1:], arguments)
        if arguments.command == "serve":
            from simba_ls.server import serve

            return serve()
        gc.disable()  # a run makes many objects and next to no cycles
        from simba_ls.cli.commands import run

        status = run(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except (SimbaError, OSError) as error:
        print(f"simba: error: {for_terminal(str(error))}", file=sys.stderr)
        return _ERROR
