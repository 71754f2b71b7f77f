"""The command line, as a process."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from simba_ls.settings import METHODS
from tests.support import PROJECT, S, simba, write_files

EXAMPLES = PROJECT / "examples"
PLACE = {"path", "line", "column", "end_line", "end_column", "text"}


def result(*words, **options):
    return json.loads(simba(*words, "--format", "json", **options).stdout)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_summarizes_the_example_within_its_budget(method):
    summary = result("summarize", "--words", 60, "--method", method, cwd=EXAMPLES)
    sentences = [s for section in summary["sections"] for s in section["sentences"]]
    assert (summary["method"], summary["files"], summary["skipped"]) == (method, 8, [])
    assert 0 < summary["words"] == sum(len(s["text"].split()) for s in sentences) <= 60
    for sentence in sentences:
        assert sentence.keys() >= PLACE | {"simplified"}
        line = (EXAMPLES / sentence["path"]).read_text("utf-8").split("\n")[sentence["line"] - 1]
        assert line[sentence["column"] - 1 :].startswith(sentence["text"][:3])


def test_results_go_to_stdout_and_one_line_of_advice_to_stderr():
    done = simba("summarize", "-", stdin=S.encode("utf-16"))
    assert (done.returncode, done.stdout) == (0, f"- {S} (-:1)\n")
    assert done.stderr.count("\n") == 1 and "simba models install en" in done.stderr


def test_with_a_pipeline_there_is_no_advice(pipelines):
    assert simba("summarize", "-", stdin=S.encode()).stderr == ""
    assert pipelines["en"] in simba("models", "list").stdout


def test_a_markdown_report_links_from_where_it_is_written(tmp_path):
    write_files(tmp_path, {"my notes/a (1).md": f"\n{S}", "out/.keep": ""})
    assert simba("summarize", "my notes", "-o", "out/summary.md", cwd=tmp_path).stdout == ""
    report = (tmp_path / "out/summary.md").read_text()
    assert f"- {S} [my notes/a (1).md:2](../my%20notes/a%20%281%29.md#L2)" in report
    assert result("summarize", cwd=tmp_path)["files"] == 2
    simba("summarize", "-o", "out/summary.md", cwd=tmp_path)
    assert (tmp_path / "out/summary.md").read_text() == report


def test_text_stays_text(tmp_path):
    sentence = "The pump \x1b[31m needs <img src=x> and ![a](b) before the first frost."
    write_files(tmp_path, dict.fromkeys(["a.txt", "b\x1b.txt"], sentence + "\n" * 200))
    report = simba("summarize", "--format", "markdown", cwd=tmp_path).stdout
    assert r"\<img src=x\> and !\[a\](b)" in report
    for command in ("summarize", "check", "sentences", "topics"):
        output = simba(command, cwd=tmp_path).stdout
        assert "pump" in output and "\x1b" not in output


def test_topics_have_bars_and_sentences_have_languages():
    assert "█" in simba("topics", cwd=EXAMPLES).stdout
    topics = result("topics", "--limit", 5, cwd=EXAMPLES)["topics"]
    assert len(topics) == 5 and topics[0]["sentences"][0].keys() == PLACE
    text = f"A bomba deve ser esvaziada antes da geada.\n🌱 {S}".encode()
    found = result("sentences", "-", "--language", "pt", stdin=text)["sentences"]
    assert [(s["language"], s["line"], s["end_column"]) for s in found] == [
        ("pt", 1, 43),
        ("pt", 2, len(S) + 3),
    ]


@pytest.mark.parametrize("text", ["", "```\ncode\n```"])
@pytest.mark.parametrize("command", ["summarize", "check", "topics", "sentences"])
def test_no_prose_is_said_and_is_no_error(tmp_path, command, text):
    done = simba(command, "--format", "json", cwd=write_files(tmp_path, {"a.md": text}))
    assert (done.returncode, json.loads(done.stdout)["files"]) == (0, 1)
    assert done.stderr == "simba: No prose was found.\n"


@pytest.mark.parametrize(
    "words, cause",
    [
        (["summarize", "nowhere"], "nowhere: no such file"),
        (["summarize", "--words", "0"], "words must be a whole number above 0"),
        (["summarize", "--ratio", "15"], "ratio must be"),
        (["summarize", "--words", "9", "--ratio", "0.1"], "not allowed with"),
        (["summarize", "--method", "magic"], "invalid choice"),
        (["summarize", "--language", "klingon"], "unknown language"),
        (["summarize", "picture.txt"], "not text"),
        (["summarize", "a.py"], "not a kind of file"),
        (["summarize", "a.md", "-o", "no/where.txt"], "cannot write no/where.txt"),
        (["summarize", "a.md", "-o", "a.md"], "one of the files to read"),
        (["check", "a.md", "--baseline", "none.json"], "none.json"),
        (["dismiss", "123"], "no finding has the id 123"),
        (["models", "install", "tr"], "tr"),
        ([], "required"),
    ],
)
def test_a_mistake_gets_one_clear_line(tmp_path, words, cause):
    write_files(tmp_path, {"a.md": S, "a.py": "", "picture.txt": b"\x89PNG\r\n\x1a\n" + bytes(99)})
    done = simba(*words, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_output_is_utf8_in_any_locale(tmp_path):
    write_files(tmp_path, {"ışık.md": "Água e ışık"})
    done = simba("sentences", cwd=tmp_path, env={"LC_ALL": "C", "PYTHONIOENCODING": "latin-1"})
    assert done.stdout.startswith("ışık.md:1") and "Água e ışık" in done.stdout


@pytest.mark.parametrize("command", ["summarize", "check", "topics"])
def test_the_hash_seed_changes_nothing(command):
    runs = [simba(command, cwd=EXAMPLES, env={"PYTHONHASHSEED": str(seed)}) for seed in range(5)]
    assert runs[0].stdout and len({run.stdout for run in runs}) == 1


def test_opening_a_folder_runs_none_of_its_code(tmp_path):
    trap = "open('ran', 'w')"
    write_files(tmp_path, {"a.md": S, "numpy.py": trap, "chardet.py": trap, "typing.py": trap})
    assert simba("check", cwd=tmp_path).returncode == 0
    assert not (tmp_path / "ran").exists()


def start(*words, **streams):
    command = [sys.executable, "-m", "simba_ls", *map(str, words)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, **streams)


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals, pipes and /dev/full")
class TestInterruptions:
    def test_a_closed_pipe_is_quiet(self):
        process = start("sentences", EXAMPLES, stdout=subprocess.PIPE)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)

    def test_a_full_disk_is_one_line(self):
        with open("/dev/full", "w") as full:
            process = start("sentences", EXAMPLES, stdout=full)
        assert b"No space left" in process.stderr.read()
        assert process.wait() == 2

    def test_ctrl_c_is_quiet(self):
        # A shell that runs the tests in the background has the signal ignored.
        hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        process = start("summarize", "-", stdin=subprocess.PIPE, preexec_fn=hear)
        # More than a pipe holds, so this returns only once the command is reading.
        os.write(process.stdin.fileno(), b"word " * 100_000)
        process.send_signal(signal.SIGINT)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 130)
