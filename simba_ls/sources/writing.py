"""Writing a file so that a crash or a full disk never leaves half of it."""

import os
from contextlib import suppress

from simba_ls.model import SimbaError
from simba_ls.sources.decoding import reason_for


def write_atomically(path: str, text: str) -> None:
    """Replace what is at `path`. A link there is replaced too, never written through."""
    folder, name = os.path.split(path)
    temporary = os.path.join(folder, f".{name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "x", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    except OSError as error:
        raise SimbaError(f"cannot write {path}: {reason_for(error)}") from None
    finally:
        with suppress(OSError):
            os.remove(temporary)
