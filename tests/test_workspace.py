"""Which files are read, under which settings, and what a change makes the workspace redo."""

import json
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import simba_ls
from simba_ls.formats import MARKDOWN
from simba_ls.settings import Settings, updated
from simba_ls.workspace import Configure, Edit, Touch, Workspace
from tests.prose import random_document
from tests.support import PROJECT, S, corpus, simba, write_files


def read(*roots):
    return Workspace().apply([Configure(list(map(str, roots)))])


def names(snapshot, folder):
    return [os.path.relpath(path, folder).replace(os.sep, "/") for path in snapshot.documents]


def test_ignore_files_apply_as_in_git_and_a_bad_line_is_passed_over(tmp_path):
    files = [
        "a.md",
        "keep.md",
        "x.draft.md",
        "build/b.md",
        "sub/c.md",
        "sub/y.draft.md",
        "sub/z.md",
    ]
    rules = {
        ".gitignore": "[oops\n\\\nbuild/\n*.draft.md\nk*\n!keep.md\n",
        "sub/.gitignore": "!y*\n/z.md",
    }
    write_files(tmp_path, dict.fromkeys(files, S) | rules | {".git/HEAD": ""})
    assert names(read(tmp_path), tmp_path) == ["a.md", "keep.md", "sub/c.md", "sub/y.draft.md"]
    assert names(read(tmp_path / "sub"), tmp_path) == ["sub/c.md", "sub/y.draft.md"]
    named = read(tmp_path / "build", tmp_path / "x.draft.md")
    assert names(named, tmp_path) == ["build/b.md", "x.draft.md"]


def test_hidden_folders_and_those_of_tools_are_left_out(tmp_path):
    files = [
        ".obsidian/a.md",
        "node_modules/b.md",
        "env/pyvenv.cfg",
        "env/c.txt",
        "~$d.docx",
        "E.MD",
    ]
    assert names(read(write_files(tmp_path, dict.fromkeys(files, S))), tmp_path) == ["E.MD"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_links_count_once_and_what_cannot_be_read_is_named(tmp_path):
    root = write_files(tmp_path / "root", {"a.md": S, "odd #%\n?.md": S})
    write_files(tmp_path, {"outside/b.md": S})
    for name, target in (
        ("again.md", "a.md"),
        ("up", ".."),
        ("out", "../outside"),
        ("out2", "out"),
    ):
        (root / name).symlink_to(target)
    (root / "broken.md").symlink_to("nowhere.md")
    (root / "loop.md").symlink_to("loop.md")
    os.mkfifo(root / "pipe.md")
    snapshot = read(root)
    assert names(snapshot, tmp_path) == ["outside/b.md", "root/a.md", "root/odd #%\n?.md"]
    assert [(os.path.basename(path), reason) for path, reason in snapshot.skipped] == [
        ("broken.md", "no such file or directory"),
        ("loop.md", "too many levels of symbolic links"),
        ("pipe.md", "not a regular file"),
    ]


def test_one_bad_file_does_not_stop_the_rest(tmp_path):
    bad = {"b.docx": b"PK\x03\x04", "c.pdf": b"%PDF-1.4", "d.txt": b"\x89PNG\r\n\x1a\n" + bytes(99)}
    big = {"e.md": "word " * 300_000, "simba.toml": "limits.file_megabytes = 1"}
    result = simba_ls.summarize(write_files(tmp_path, {"a.md": S} | bad | big))
    assert (result.text, result.files, len(result.skipped)) == (S, 1, 4)
    assert "limits.file_megabytes" in result.skipped[-1].reason


def test_a_folder_past_the_limit_is_refused_but_open_files_are_read(tmp_path):
    texts = {f"{n}.md": "word " * 100_000 for n in range(4)}
    write_files(tmp_path, texts | {"simba.toml": "limits.workspace_megabytes = 1"})
    with pytest.raises(simba_ls.SimbaError, match=r"raise limits\.workspace_megabytes"):
        simba_ls.summarize(tmp_path)
    changes = [Configure([str(tmp_path)]), Edit(str(tmp_path / "0.md"), S, MARKDOWN)]
    assert names(Workspace().apply(changes), tmp_path) == ["0.md"]


def test_a_new_file_is_the_only_one_that_is_read(tmp_path):
    write_files(tmp_path, {f"{n % 30}/{n}.md": f"Note {n}." for n in range(3000)})
    workspace = Workspace(find_repeats=True)
    before = workspace.apply([Configure([str(tmp_path)])]).documents
    write_files(tmp_path, {"7/new.md": S})
    after = workspace.apply([Touch(str(tmp_path / "7/new.md"))]).documents
    assert [p for p, d in after.items() if before.get(p) is not d] == [str(tmp_path / "7/new.md")]


@pytest.mark.parametrize("seed", range(3))
def test_any_series_of_changes_on_disk_equals_a_fresh_build(tmp_path, seed):
    chance = random.Random(seed)
    write_files(tmp_path, {".gitignore": "/c/b/\n2.md"})
    workspace = Workspace(find_repeats=True)
    workspace.apply([Configure([str(tmp_path)])])

    def described(snapshot):
        groups = [[(s.path, s.number) for s in group.sentences] for group in snapshot.groups]
        return {p: d.source for p, d in snapshot.documents.items()}, groups, snapshot.skipped

    for _ in range(60):
        folder = tmp_path.joinpath(*chance.choices("abc", k=chance.randint(1, 2)))
        touched = [file := folder / f"{chance.randrange(3)}.md"]
        if not file.exists():
            write_files(folder, {file.name: random_document(chance, 6)})
        elif (roll := chance.random()) < 0.3:
            file.write_text(random_document(chance, 5))
        elif roll < 0.6 or (target := tmp_path / chance.choice("de")).exists():
            shutil.rmtree(folder)
            touched = [folder]
        else:
            touched = [folder, folder.rename(target)]
        fresh = Workspace(find_repeats=True).apply([Configure([str(tmp_path)])])
        assert described(workspace.apply([Touch(str(p)) for p in touched])) == described(fresh)
    assert fresh.groups


def test_flags_beat_the_settings_file_which_is_found_above(tmp_path):
    settings = '[summary]\nsentences = 1\n[languages]\n"docs/pt/**" = "pt"'
    shutil.copytree(PROJECT / "examples", tmp_path / "docs")
    write_files(tmp_path, {"simba.toml": "\ufeff" + settings, "docs/pt/a.md": S})
    assert len(simba_ls.summarize(tmp_path / "docs").text.splitlines()) == 1
    assert len(simba_ls.summarize(tmp_path / "docs", words=80).text.splitlines()) > 2
    assert simba_ls.read_sentences(tmp_path / "docs/pt").sentences[0].language == "pt"
    assert (
        simba_ls.read_sentences(tmp_path / "docs/pt", language="tr").sentences[0].language == "tr"
    )


def test_the_settings_file_beats_the_editor(tmp_path):
    write_files(tmp_path, {"simba.toml": "summary.ratio = 0.5"})
    editor = updated(Settings(), {"summary": {"words": 9, "method": "cc"}})
    summary = Workspace().apply([Configure([str(tmp_path)], editor)]).main_project.settings.summary
    assert (summary.ratio, summary.words, summary.method) == (0.5, None, "cc")


@pytest.mark.parametrize(
    "settings, message",
    [
        ("exclud = []", "unknown setting exclud"),
        ("exclude = 'drafts'", "exclude must be a list of strings"),
        ("[topics]\nhints = 1", "topics.hints must be true or false"),
        ("summary = 3", "summary must be a table"),
        ("[summary]\nwords = 9\nratio = 0.1", "summary.words and summary.ratio"),
        ("[summary\n", "line 1"),
    ],
)
def test_a_mistake_in_the_settings_names_the_file_and_the_key(tmp_path, settings, message):
    write_files(tmp_path, {"simba.toml": settings})
    with pytest.raises(simba_ls.SimbaError, match=f"simba.toml: .*{message}"):
        simba_ls.find_repeats(tmp_path)


def test_another_tools_broken_project_file_is_not_our_problem(tmp_path):
    write_files(tmp_path, {"pyproject.toml": "[tool\n", "a.md": S})
    assert simba_ls.summarize(tmp_path).text == S


def test_texts_in_memory_take_their_format_from_their_names():
    result = simba_ls.find_repeats(texts={"a.html": f"<nav>Home</nav><p>{S}</p>", "b": f"**{S}**"})
    [group] = result.to_dict()["groups"]
    assert [(s["path"], s["column"]) for s in group["sentences"]] == [("a.html", 19), ("b", 1)]
    assert simba_ls.summarize(texts=S).text == S
    assert simba_ls.find_topics(texts=["The valve leaks.", "Valves wear out."]).topics


@pytest.mark.parametrize("loses_a_copy", [False, True])
def test_work_shared_between_processes_is_all_done(loses_a_copy):
    # In a process of its own, since work is shared only where there are no other threads.
    program = f"""
import os, time
from simba_ls.forking import share
parent = os.getpid()
def task(number):
    time.sleep(0.001)
    if {loses_a_copy} and os.getpid() != parent:
        os._exit(1)
    return number * number
assert sorted(share(task, 600, is_large=True)) == [(n, n * n) for n in range(600)]
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_the_command_line_on_every_core_equals_one_process(tmp_path):
    source = corpus("ws-packaging")
    shared = json.loads(simba("check", source, "--format", "json", cwd=tmp_path).stdout)
    with ThreadPoolExecutor() as pool:  # another thread keeps it to one process
        alone = pool.submit(simba_ls.find_repeats, source).result().to_dict()
    assert shared["groups"] and shared == alone
