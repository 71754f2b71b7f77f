"""The language server. Only this package knows LSP."""

import os
import sys


def serve() -> int:
    """Serve one editor on stdio, until it says to exit or goes away."""
    # A stray print from any library would corrupt the stream, so the protocol gets its own copy.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # Background threads hand the interpreter back to requests after this long (default: 5 ms).
    sys.setswitchinterval(0.001)

    from simba_ls.server.app import SimbaServer

    SimbaServer().start_io(sys.stdin.buffer, output)
    return 0
