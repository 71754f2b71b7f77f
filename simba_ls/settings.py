"""The settings that the editor, the command line and the API share, and their file."""

import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeVar

from simba_ls.model import SimbaError

METHODS = ("auto", "simba", "cc", "cc-clustered", "cc-two-stage")
SETTINGS_FILES = ("simba.toml", "pyproject.toml")
_LENGTH_KEYS = ("words", "ratio", "sentences")

_Table = TypeVar("_Table")


def _rule(expected: str, accepts: Callable[[Any], bool]) -> dict[str, Any]:
    return {"expected": expected, "accepts": accepts}


def _is_language(value: Any) -> bool:
    return isinstance(value, str) and value.isascii() and value.islower() and len(value) in (2, 3)


_SWITCH = _rule("true or false", lambda value: isinstance(value, bool))
_COUNT = _rule("a whole number above 0", lambda value: type(value) is int and value > 0)
_SHARE = _rule(
    "a number above 0 and at most 1", lambda value: type(value) in (int, float) and 0 < value <= 1
)
_TEXT = _rule("text", lambda value: isinstance(value, str))
_TEXTS = _rule(
    "a list of strings",
    lambda value: isinstance(value, list | tuple) and all(isinstance(v, str) for v in value),
)
_METHOD = _rule("one of " + ", ".join(METHODS), lambda value: value in METHODS)
_LANGUAGE = _rule("a language code such as en, pt or tr", _is_language)
_LANGUAGES = _rule(
    'a table of globs and language codes, such as "pt/**" = "pt"',
    lambda value: isinstance(value, Mapping) and all(map(_is_language, value.values())),
)


@dataclass(frozen=True)
class SummarySettings:
    # At most one of the three lengths is set; with none, the length suits the workspace.
    words: int | None = field(default=None, metadata=_COUNT)
    ratio: float | None = field(default=None, metadata=_SHARE)
    sentences: int | None = field(default=None, metadata=_COUNT)
    method: str = field(default="auto", metadata=_METHOD)
    focus: str = field(default="", metadata=_TEXT)
    simplify: bool = field(default=True, metadata=_SWITCH)
    lenses: bool = field(default=True, metadata=_SWITCH)


@dataclass(frozen=True)
class RepeatSettings:
    enabled: bool = field(default=True, metadata=_SWITCH)
    ignore: tuple[str, ...] = field(default=(), metadata=_TEXTS)
    lenses: bool = field(default=True, metadata=_SWITCH)


@dataclass(frozen=True)
class TopicSettings:
    stop_words: tuple[str, ...] = field(default=(), metadata=_TEXTS)
    hints: bool = field(default=True, metadata=_SWITCH)
    lenses: bool = field(default=True, metadata=_SWITCH)
    hover: bool = field(default=True, metadata=_SWITCH)


@dataclass(frozen=True)
class Limits:
    file_megabytes: int = field(default=100, metadata=_COUNT)
    workspace_megabytes: int = field(default=200, metadata=_COUNT)
    unzipped_megabytes: int = field(default=500, metadata=_COUNT)
    nesting_depth: int = field(default=100, metadata=_COUNT)


@dataclass(frozen=True)
class Settings:
    exclude: tuple[str, ...] = field(default=(), metadata=_TEXTS)
    language: str | None = field(default=None, metadata=_LANGUAGE)
    languages: Mapping[str, str] = field(default_factory=dict, metadata=_LANGUAGES)
    summary: SummarySettings = SummarySettings()
    repeats: RepeatSettings = RepeatSettings()
    topics: TopicSettings = TopicSettings()
    limits: Limits = Limits()


def updated(table: _Table, values: Any, prefix: str = "") -> _Table:
    """`table` (the settings or a part of them) with `values` checked and laid over it.

    A value of None counts as not given.
    """
    assert is_dataclass(table) and not isinstance(table, type)
    if not isinstance(values, Mapping):
        raise SimbaError(f"{prefix.rstrip('.') or 'settings'} must be a table, not {values!r}")
    rules = {entry.name: entry.metadata for entry in fields(table)}
    changes: dict[str, Any] = {}
    for key, value in values.items():
        if key not in rules:
            raise SimbaError(f"unknown setting {prefix}{key}; the keys are {', '.join(rules)}")
        if value is None:
            continue
        if not rules[key]:
            changes[key] = updated(getattr(table, key), value, f"{prefix}{key}.")
        elif rules[key]["accepts"](value):
            changes[key] = tuple(value) if isinstance(value, list) else value
        else:
            raise SimbaError(f"{prefix}{key} must be {rules[key]['expected']}, not {value!r}")
    if lengths := [prefix + key for key in _LENGTH_KEYS if key in changes]:
        if len(lengths) > 1:
            raise SimbaError(f"give one length, not {' and '.join(lengths)}")
        changes = dict.fromkeys(_LENGTH_KEYS) | changes
    return replace(table, **changes)


def find_project(folder: str) -> tuple[str | None, str | None]:
    """The project that `folder` is in, if any, and its settings file, if any.

    A project is the nearest folder at or above `folder` that has settings or is the top of a
    git repository.
    """
    current = folder
    while True:
        for name in SETTINGS_FILES:
            path = os.path.join(current, name)
            if os.path.isfile(path) and _read_table(path) is not None:
                return current, path
        if os.path.exists(os.path.join(current, ".git")):
            return current, None
        if current == os.path.dirname(current):
            return None, None
        current = os.path.dirname(current)


def updated_from_file(settings: Settings, path: str) -> Settings:
    table = _read_table(path)
    try:
        return updated(settings, table or {})
    except SimbaError as error:
        raise SimbaError(f"{path}: {error}") from None


def _read_table(path: str) -> Any:
    """Our settings in a TOML file, or None if it is another tool's."""
    is_shared = os.path.basename(path) == "pyproject.toml"
    try:
        with open(path, encoding="utf-8-sig", errors="replace" if is_shared else "strict") as file:
            text = file.read()
        if is_shared and "simba" not in text:
            return None
        table = tomllib.loads(text)
    except (OSError, ValueError, RecursionError) as error:
        raise SimbaError(f"{path}: {error}") from None
    tools = table.get("tool")
    return table if not is_shared else tools.get("simba") if isinstance(tools, dict) else None
