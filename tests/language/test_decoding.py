import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simba_ls.model import Unreadable
from simba_ls.settings import Limits
from simba_ls.sources.decoding import decode, read_bytes
from tests.support import S, corpus

PORTUGUESE = "A irrigação começa às três, e não há água no verão.\r\n"
TURKISH = "Işık söndüğünde bahçedeki vanayı kapatmanız gerekiyor.\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((TURKISH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        (TURKISH, "utf-32"),
        (TURKISH, "cp1254"),
        (PORTUGUESE, "cp1252"),
        ("It’s “dry” – and it costs €5.\r", "cp1252"),
        ("Pompę trzeba opróżnić przed pierwszym mrozem.", "cp1250"),
        ("Насос нужно слить до первых заморозков.", "cp1251"),
        ("ポンプは初霜の前に水を抜いてください。", "cp932"),
        ("", "utf-8"),
    ],
)
def test_files_as_people_save_them(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = f"{S}\n" * 10_000 + PORTUGUESE
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    ["é", "→ ✓ ±", "🌱", "Ã©", "│ ─ ┼ " * 50, "+AGE- ~{ab~}", '<meta charset="cp1252"> água', "BM"],
)
def test_short_or_odd_utf8_is_not_taken_for_something_else(text):
    assert decode(text.encode()) == text


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_any_utf8_text_comes_back(text):
    assert decode(text.encode()) == text


def test_every_corpus_file_is_read_as_utf8():
    suffixes = (".md", ".txt", ".rst", ".tex")
    for path in corpus("").rglob("*"):
        if path.suffix in suffixes and path.is_file():
            assert decode(data := path.read_bytes()) == data.decode("utf-8-sig"), path


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text.*image/png"),
        (bytes(range(256)) * 4, "not text"),
        (TURKISH.encode("utf-16")[:-1], "cut off or damaged"),
    ],
)
def test_what_is_not_text_is_refused_with_the_cause(data, reason):
    with pytest.raises(Unreadable, match=reason):
        decode(data)


def test_the_locale_plays_no_part(tmp_path):
    (tmp_path / "a.txt").write_bytes("Água e ışık".encode())
    script = (
        "from simba_ls.settings import Limits; from simba_ls.sources.decoding import *;"
        "print(ascii(decode(read_bytes('a.txt', Limits()))))"
    )
    env = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env)
    assert output.decode().strip() == ascii("Água e ışık")


def test_a_missing_or_oversized_file_names_the_cause(tmp_path):
    with pytest.raises(Unreadable, match="no such file"):
        read_bytes(str(tmp_path / "a.txt"), Limits())
    (tmp_path / "a.txt").write_bytes(b"a" * (2**20 + 1))
    with pytest.raises(Unreadable, match=r"larger than 1 MB \(limits.file_megabytes\)"):
        read_bytes(str(tmp_path / "a.txt"), Limits(file_megabytes=1))
