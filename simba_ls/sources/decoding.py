"""A file's bytes, and bytes to text."""

import os

from simba_ls.model import Unreadable
from simba_ls.settings import Limits

# What people's editors save. Left to choose among every code page, the library takes a line of
# English with one curly quote for a Mac or DOS file.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1258), 932, 949)),
    "gb18030",
)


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
    from chardet import detect

    found = detect(
        data,
        max_bytes=len(data) + 1,  # the first accent may be on the last page
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        prefer_superset=True,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise Unreadable(f"not text, or in an unknown encoding ({found['mime_type']})")
    try:
        return data.decode(found["encoding"])
    except UnicodeError:
        raise Unreadable(f"cut off or damaged: not valid {found['encoding']}") from None
