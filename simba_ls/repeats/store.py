"""The versioned JSON files that users keep: dismissals and baselines."""

import json
from collections.abc import Mapping
from typing import Any

from simba_ls.model import SimbaError
from simba_ls.sources.writing import write_atomically

VERSION = 1


def load(path: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Read a file whose `fields` each have a shape such as `[str]` or `{str: int}`."""
    try:
        with open(path, "rb") as file:
            content = json.load(file)
    except OSError as error:
        raise SimbaError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise SimbaError(f"{path}: not valid JSON ({error})") from None
    version = content.get("version") if isinstance(content, dict) else None
    if version != VERSION:
        raise SimbaError(f"{path}: this simba reads format version {VERSION}, not {version!r}")
    for name, shape in fields.items():
        if not _has_shape(content.get(name), shape):
            raise SimbaError(f'{path}: "{name}" is missing or malformed')
    return dict(content)


def save(path: str, content: Mapping[str, Any]) -> None:
    write_atomically(
        path, json.dumps({"version": VERSION, **content}, ensure_ascii=False, indent=2) + "\n"
    )


def _has_shape(value: Any, shape: Any) -> bool:
    if isinstance(shape, list):
        return isinstance(value, list) and all(_has_shape(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(_has_shape(v, shape[str]) for v in value.values())
    return isinstance(value, shape)
