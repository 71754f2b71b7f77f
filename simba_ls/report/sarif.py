"""Repeats and conflicts in SARIF 2.1.0."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from simba_ls.model import GroupKind
from simba_ls.repeats.passages import Passage
from simba_ls.report.findings import passages_of
from simba_ls.report.messages import explain, other_copy
from simba_ls.report.places import Place
from simba_ls.report.results import RepeatsResult
from simba_ls.version import VERSION

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_RULES = {
    GroupKind.EXACT: "The same words stand in another place.",
    GroupKind.REWORDED: "The same statement stands in another place, in nearly the same words.",
    GroupKind.CONTAINED: "One sentence says all that another does, and more.",
    GroupKind.CONFLICT: "The same statement has another quantity or the opposite polarity.",
}
_MOST_RELATED = 100  # the most that GitHub shows for one result


def to_sarif(result: RepeatsResult) -> dict[str, Any]:
    rules = [{"id": kind, "shortDescription": {"text": text}} for kind, text in _RULES.items()]
    notifications = [
        {"level": "warning", "message": _message(f"{path}: skipped: {reason}")}
        for path, reason in result.skipped
    ]
    run = {
        "tool": {"driver": {"name": "simba", "version": VERSION, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(passage, result) for passage in passages_of(result)],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(passage: Passage, result: RepeatsResult) -> dict[str, Any]:
    indexes = range(passage.size)
    primary = max(index for index in indexes if result.is_checked(passage.copy(index).first))
    others = [index for index in indexes if index != primary][:_MOST_RELATED]
    message = explain(passage, primary, other_copy(passage, primary), result.locator)
    return {
        "ruleId": passage.kind,
        "level": "warning" if passage.kind is GroupKind.CONFLICT else "note",
        "message": _message(message),
        "locations": [_location(result.locator.place(*passage.copy(primary)))],
        "relatedLocations": [
            {"id": index} | _location(result.locator.place(*passage.copy(index)))
            for index in others
        ],
        "partialFingerprints": {"simbaGroup/v1": passage.groups[0].id},
    }


def _message(text: str) -> dict[str, str]:
    # Brackets would make a link, and braces a placeholder (sections 3.11.5 and 3.11.6).
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": text.translate(str.maketrans(escapes))}


def _location(place: Place) -> dict[str, Any]:
    uri = Path(place.path).as_uri() if os.path.isabs(place.path) else quote(os.fsencode(place.path))
    location: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if place.line:
        location["region"] = {
            "startLine": place.line,
            "startColumn": place.column,
            "endLine": place.end_line,
            "endColumn": place.end_column,
        }
    return {"physicalLocation": location}
