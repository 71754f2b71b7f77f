"""`simba check` in CI: its formats, baselines, dismissals and changed files."""

import json
import os
import re
from pathlib import Path

import jsonschema
import pytest

import simba_ls
from simba_ls.formats import SUFFIXES
from tests.support import PROJECT, S, missing, simba, write_files

KEPT = "Backups are kept for {} days on the main server."
FIVE = (
    f"{S} Seedlings need sieved compost mixed with leaf mould. Drip lines carry water to every "
    "root. Honey is harvested in August from the four hives. The shed key hangs behind the door."
)


def groups(folder, *words):
    done = simba("check", "--format", "json", *words, cwd=folder)
    found = json.loads(done.stdout)["groups"]
    assert done.returncode == (1 if found else 0)
    return [[f"{s['path']}:{s['line']}" for s in group["sentences"]] for group in found]


def test_every_copy_is_in_one_group(tmp_path):
    write_files(tmp_path, {f"{n}.md": S for n in range(6)})
    assert groups(tmp_path) == [[f"{n}.md:1" for n in range(6)]]


def test_repeats_within_one_file_and_across_formats(tmp_path):
    filler = "".join(f"Note {n}.\n\n" for n in range(7))
    texts = {"a.md": f"{S}\n\n{filler}{S}", "b.rst": f"*{S}*", "c.tex": S, "d.HTML": f"<p>{S}"}
    assert groups(write_files(tmp_path, texts)) == [
        ["a.md:1", "a.md:17", "b.rst:1", "c.tex:1", "d.HTML:1"]
    ]


def test_a_long_thesis_is_checked_from_end_to_end(tmp_path):
    chapters = "".join(f"Reading {n} was {n * 7}.\n\n" for n in range(28_000))
    write_files(tmp_path, {"thesis.tex": f"{S}\n\n{chapters}{S}", "line.txt": "word " * 400_000})
    assert ["thesis.tex:1", "thesis.tex:56003"] in groups(tmp_path)


def test_a_copied_paragraph_is_one_passage_in_text_and_five_groups_in_json(tmp_path):
    write_files(tmp_path, {"a.md": FIVE, "b.md": FIVE})
    assert len(groups(tmp_path)) == 5
    text = simba("check", cwd=tmp_path).stdout
    assert "5 sentences in 2 places" in text and "0 conflicts and 1 repeat in 2 files" in text
    assert "\x1b[" in simba("check", cwd=tmp_path, env={"FORCE_COLOR": "1"}).stdout


def test_a_chain_of_small_differences_is_not_one_group():
    tail = "the hoses must be stored indoors during the cold months"
    texts = {"a": S, "b": f"{S[:-1]}, and {tail}.", "c": tail.capitalize() + "."}
    [group] = simba_ls.find_repeats(texts=texts).groups
    assert len(group.sentences) == 2


def test_an_outdated_copy_joins_the_copies_that_it_contradicts():
    [group] = simba_ls.find_repeats(texts=[KEPT.format(days) for days in (30, 30, 90)]).groups
    assert (group.kind, len(group.sentences)) == ("conflict", 3)
    assert simba_ls.find_repeats(texts=[KEPT.format(days) for days in range(2, 9)]).groups == []


def test_github_annotations_are_escaped(tmp_path):
    write_files(tmp_path, {"a,b%.md": KEPT.format(30), "c.md": KEPT.format(90)})
    assert simba("check", "--format", "github", cwd=tmp_path).stdout.splitlines() == [
        "::warning file=a%2Cb%25.md,line=1,endLine=1,col=1,endColumn=49,title=simba%3A conflict"
        "::Conflicts with c.md:1: “30 days” here, “90 days” there.",
        "::warning file=c.md,line=1,endLine=1,col=1,endColumn=49,title=simba%3A conflict"
        "::Conflicts with a,b%25.md:1: “90 days” here, “30 days” there.",
    ]


def test_sarif_is_valid(tmp_path):
    texts = {"my notes/a.md": f"{S} {KEPT.format(30)}", "b.md": f"{KEPT.format(9)} {S}"}
    write_files(tmp_path, texts | {"c.pdf": "damaged"})
    sarif = json.loads(simba("check", "--format", "sarif", cwd=tmp_path).stdout)
    results = sarif["runs"][0]["results"]
    assert [(r["ruleId"], r["level"]) for r in results] == [
        ("conflict", "warning"),
        ("exact", "note"),
    ]
    location = results[0]["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == "my%20notes/a.md"
    schema = Path(os.environ.get("SIMBA_TEST_TOOLS", ""), "sarif-schema.json")
    if not schema.exists():
        missing("needs SARIF's schema as sarif-schema.json in SIMBA_TEST_TOOLS")
    jsonschema.validate(sarif, json.loads(schema.read_text("utf-8")))


def test_a_baseline_passes_a_move_and_fails_a_further_copy(tmp_path):
    write_files(tmp_path, {"a.md": S, "b.md": S})
    assert simba("check", "--write-baseline", "known.json", cwd=tmp_path).returncode == 0
    write_files(tmp_path, {"b.md": "\n" * 10 + S.replace(" be ", "\nbe ")})
    assert groups(tmp_path, "--baseline", "known.json") == []
    write_files(tmp_path, {"c.md": S})
    assert groups(tmp_path, "--baseline", "known.json") == [["a.md:1", "b.md:11", "c.md:1"]]


def test_a_dismissal_survives_moves_but_not_a_new_contradiction(tmp_path):
    write_files(tmp_path, {"a.md": S, "b.md": S})
    [identifier] = re.findall(r"\[(\w+)\]", simba("check", cwd=tmp_path).stdout)
    assert simba("dismiss", identifier, cwd=tmp_path).returncode == 0
    os.remove(tmp_path / "b.md")
    write_files(tmp_path, {"moved/c.md": S.replace(" be ", "\nbe ")})
    assert groups(tmp_path) == []
    write_files(tmp_path, {"d.md": S.replace("must", "must not")})
    assert len(groups(tmp_path)) == 1


def test_stored_files_of_format_version_1_open(tmp_path):
    wording = "the pump must be drained before the first frost of the season"
    stored = {
        "one/.simba-dismissed.json": {"version": 1, "groups": [[wording]], "files": []},
        "two/.simba-dismissed.json": {"version": 1, "groups": [], "files": ["b.md"]},
        "three/known.json": {"version": 1, "copies": {wording: 2}},
    }
    write_files(tmp_path, {name: json.dumps(content) for name, content in stored.items()})
    for folder, words in (("one", []), ("two", []), ("three", ["--baseline", "known.json"])):
        assert groups(write_files(tmp_path / folder, {"a.md": S, "b.md": S}), *words) == []


@pytest.mark.parametrize(
    "content, cause",
    [
        ("<<<<<<< HEAD", "not valid JSON"),
        ('{"version": 9}', "version"),
        ('{"version": 1}', "groups"),
    ],
)
def test_a_damaged_dismissals_file_is_named_and_kept(tmp_path, content, cause):
    write_files(tmp_path, {"a.md": S, ".simba-dismissed.json": content})
    done = simba("check", cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr
    assert (tmp_path / ".simba-dismissed.json").read_text() == content


@pytest.mark.parametrize("marker", [{}, {".git/HEAD": ""}])
def test_changed_files_are_compared_with_the_whole_project(tmp_path, marker):
    old = {"a.md": S, "x.md": KEPT.format(30), "y.md": KEPT.format(30)}
    write_files(tmp_path, old | marker | {"new/b.md": S})
    assert groups(tmp_path, "--changed", "new/b.md") == [["a.md:1", "new/b.md:1"]]
    [line] = simba(
        "check", "--changed", "new/b.md", "--format", "github", cwd=tmp_path
    ).stdout.splitlines()
    assert line.startswith("::notice file=new/b.md,")


def test_the_commit_hook_takes_every_format():
    hook = (PROJECT / ".pre-commit-hooks.yaml").read_text()
    pattern = re.search(r"files: '(.*)'", hook)[1]
    assert all(re.search(pattern, f"a{suffix.upper()}") for suffix in SUFFIXES)


@pytest.mark.parametrize(
    "text, lines",
    [
        ("<!-- simba: ignore-next -->\n\n{S}\n\n{S}", [5]),
        ("<!-- simba: off -->\n\n{S}\n\n{S}\n\n<!-- simba: on -->\n\n{S}", [9]),
        ("{S}\n\n{S}\n\n<!-- simba: ignore-file -->", None),
    ],
)
def test_comments_silence_findings(tmp_path, text, lines):
    write_files(tmp_path, {"a.md": text.format(S=S), "b.md": S})
    assert groups(tmp_path) == ([[*(f"a.md:{n}" for n in lines), "b.md:1"]] if lines else [])


def test_a_mistyped_comment_gets_a_notice():
    [notice] = simba_ls.find_repeats(texts={"a.md": f"<!-- simba: ignore -->\n\n{S}"}).notices
    assert notice.startswith("a.md: the comment 'simba: ignore' does nothing")
