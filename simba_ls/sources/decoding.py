"""A file's bytes, and bytes to text."""

import os

from simba_ls.model import Unreadable
from simba_ls.settings import Limits

# What people's editors save. Left to choose among every code page, the library takes
# Portuguese for Baltic.
_ENCODINGS = [
    "ascii",
    "utf_8",
    "utf_16",
    "utf_32",
    "utf_16_le",
    "utf_16_be",
    "cp1252",
    "cp1254",
    "cp1251",
]


def check_size(size: int, limits: Limits) -> None:
    if size > limits.file_megabytes * 2**20:
        raise Unreadable(f"larger than {limits.file_megabytes} MB (limits.file_megabytes)")


def read_bytes(path: str, limits: Limits) -> bytes:
    try:
        with open(path, "rb") as file:
            check_size(os.fstat(file.fileno()).st_size, limits)
            return file.read()
    except OSError as error:
        raise Unreadable(reason_for(error)) from None


def reason_for(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def decode(data: bytes) -> str:
    """The text, without a byte order mark and with its line ends as they are."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if best is None:
        raise Unreadable("not text, or in an unknown encoding")
    return str(best)
