"""Users' text stays text wherever we write it."""

import re

# Control characters drive a terminal, and direction overrides make a line read as another.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~${}#]|^[-+=]|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


def for_terminal(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def for_markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", for_terminal(text)))


def for_github(text: str, is_property: bool = False) -> str:
    """A value in a GitHub Actions workflow command."""
    text = for_terminal(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
    return text.replace(":", "%3A").replace(",", "%2C") if is_property else text
