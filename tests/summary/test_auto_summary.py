import os
import random
import subprocess
import sys
import tracemalloc

import pytest

from simba_ls.model import BlockKind
from simba_ls.settings import Settings, updated
from simba_ls.summary import summarize
from tests.support import PROJECT, S, snapshot_of, write_files

KEY = "The shed key hangs behind the kitchen door."
SUBJECTS = {
    "bees": [
        "A hive is a wooden box in which bees build their comb.",
        "Worker bees gather nectar and store honey in the hive.",
        "The queen lays eggs in the comb at the centre of the hive.",
        "Smoke calms the bees before a keeper opens the hive.",
    ],
    "bread": [
        "Sourdough is a bread that rises with wild yeast and flour.",
        "Kneading gives the dough the strength that bread needs.",
        "A hot oven turns the crust of the bread a deep brown.",
        "Rye flour makes a dense dough and a dark bread.",
    ],
    "sailing": [
        "A keel is a heavy fin that keeps a boat upright in the wind.",
        "The mainsail drives the boat when the wind comes from the side.",
        "Reefing makes the sail smaller as the wind rises around the boat.",
        "An anchor holds the boat against wind and tide overnight.",
    ],
}
PORTUGUESE = (
    "A bomba precisa ser drenada antes da primeira geada do inverno. "
    "O jardineiro guarda as ferramentas no galpão atrás da cozinha."
)
TURKISH = (
    "Pompa kışın ilk donundan önce mutlaka boşaltılmalıdır. "
    "Bu yüzden vanalar açık bırakılır. Bahçıvan aletleri mutfağın arkasındaki kulübede saklar."
)


def summary_of(texts, **options):
    return summarize(snapshot_of(texts).documents, updated(Settings(), {"summary": options}))


def lines(summary):
    return [sentence.text for section in summary.sections for sentence in section.sentences]


def notes(path):
    """Two files on each subject, named by a pattern."""
    return {
        path.format(subject=subject, number=2 * number + half): " ".join(sentences[half::2])
        for number, (subject, sentences) in enumerate(SUBJECTS.items())
        for half in (0, 1)
    }


def invented(count, seed=0):
    rng = random.Random(seed)
    words = ["".join(rng.choices("bdfgklmnprtaeiou", k=7)) for _ in range(5000)]
    return [f"The {' and the '.join(rng.sample(words, 4))} are kept dry." for _ in range(count)]


@pytest.mark.parametrize(
    "text",
    [
        "KEEP THE GATE CLOSED AT ALL TIMES.",
        "Lanterns.",
        "However, see below:",
        "no capital and no full stop",
    ],
)
@pytest.mark.parametrize("length", [{}, {"sentences": 5}, {"words": 1}])
def test_any_prose_is_its_own_summary(text, length):
    assert lines(summary_of({"a.txt": text}, **length)) == [text]


@pytest.mark.parametrize("text", ["", "```\ncode\n```"])
def test_no_prose_is_said(text):
    summary = summary_of({"a.md": text})
    assert (summary.sections, summary.notices) == ((), ("No prose was found.",))


def test_a_heading_is_used_only_when_there_is_nothing_else():
    assert lines(summary_of({"a.md": "# Draining the pump"})) == ["Draining the pump"]
    assert lines(summary_of({"a.md": "# Draining the pump\n\nSoon"})) == ["Soon"]


def test_a_tiny_ratio_gives_one_sentence():
    assert lines(summary_of({"a.txt": f"{S} {KEY}"}, ratio=0.1)) in ([S], [KEY])


def test_stop_words_alone_give_no_keywords_and_no_lone_full_stop():
    summary = summary_of({"a.txt": "It is what it is. . . . It is what it is."})
    assert all(line.startswith("It is what it is") for line in lines(summary))
    assert [(len(s.sentences), s.keywords) for s in summary.sections] == [(1, ())]


def test_one_document_gives_one_untitled_section_in_its_own_order():
    sentences = [*SUBJECTS["bees"], KEY]
    summary = summary_of({"a.txt": " ".join(sentences)}, sentences=5)
    assert lines(summary) == sentences
    assert [section.title for section in summary.sections] == [None]


def test_copies_and_near_copies_are_said_once():
    assert lines(summary_of(dict.fromkeys(["a.md", "b.md", "c.md"], S))) == [S]
    texts = {"a.txt": f"{S} {KEY}", "b.txt": S.replace("must", "should always")}
    assert sum("pump" in line for line in lines(summary_of(texts, words=100))) == 1


def test_thousands_of_near_copies_do_not_crowd_out_the_rest():
    copies = [f"Pump {number} must be drained before the first frost." for number in range(3000)]
    summary = summary_of({"a.txt": "\n\n".join([*copies, KEY])})
    assert len(lines(summary)) == 2 and KEY in lines(summary)


def test_a_template_line_is_left_out():
    prompt = "Write down three things that went well today."
    texts = {
        f"day-{day}.md": f"## Prompt\n\n{prompt}\n\n%% sync data %%\n\n{own}"
        for day, own in enumerate(invented(40))
    }
    chosen = lines(summary_of(texts))
    assert len(chosen) > 3 and prompt not in chosen


def test_versions_of_one_page_are_not_a_template():
    page = "# Bees\n\n" + " ".join(SUBJECTS["bees"])
    texts = {f"v{number}/bees.md": page for number in range(5)} | {"v5/bees.md": f"{page} {KEY}"}
    assert SUBJECTS["bees"][0] in lines(summary_of(texts, words=30))


@pytest.mark.parametrize("seed", range(12))
def test_the_budget_is_a_ceiling(seed):
    rng = random.Random(seed)
    texts = notes(rng.choice(["{subject}/{number}.md", "{number}.txt"])) | {"pt.txt": PORTUGUESE}
    words, count = rng.randint(14, 160), rng.randint(1, 8)
    assert 0 < len(" ".join(lines(summary_of(texts, words=words))).split()) <= words
    assert len(lines(summary_of(texts, sentences=count))) == count


def test_the_default_length_is_a_page_at_most_and_memory_stays_small():
    documents = snapshot_of({"a.txt": "\n\n".join(invented(50_000))}).documents
    tracemalloc.start()
    summary = summarize(documents, Settings())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 550 < len(" ".join(lines(summary)).split()) <= 600
    assert peak < 100e6


def test_a_sentence_that_leans_comes_only_after_its_support():
    leaning = "However, the valves can stay open all winter."
    assert lines(summary_of({"a.txt": f"{S} {leaning}"}, sentences=2)) == [S, leaning]
    assert lines(summary_of({"a.txt": f"{S} See below: {leaning}"}, sentences=3)) == [S]
    assert lines(summary_of({"a.txt": f"{S} {leaning} {KEY}"}, sentences=2)) == [S, KEY]


def test_folders_become_sections_after_the_readme():
    about = "Homestead is a collection of notes on living from a small farm by the sea."
    texts = notes("/w/{subject}/{number}.md") | {"/w/README.md": f"# Homestead\n\n{about}"}
    opening, *sections = summary_of(texts, words=200).sections
    assert (opening.title, opening.sentences[0].text) == ("Homestead", about)
    assert sorted(section.title for section in sections) == ["Bees", "Bread", "Sailing"]
    for section in sections:
        assert section.keywords
        assert {s.text for s in section.sentences} <= set(SUBJECTS[section.title.lower()])
        assert all(f"/{section.title.lower()}/" in path for path in section.files)


def test_a_flat_folder_is_divided_by_content():
    sections = summary_of(notes("{number}.txt"), words=200).sections
    found = [{sentence.text for sentence in section.sentences} for section in sections]
    assert sorted(map(sorted, found)) == sorted(map(sorted, SUBJECTS.values()))
    assert all(section.title for section in sections)


def test_numbered_chapters_keep_their_order_and_titles():
    texts = {
        f"ch{chapter}-{page}-x.md": f"# {subject.title()}\n\n" + " ".join(sentences[page::2])
        for chapter, (subject, sentences) in enumerate(reversed(SUBJECTS.items()))
        for page in (0, 1)
    }
    titles = [section.title for section in summary_of(texts, words=200).sections]
    assert titles == ["Sailing", "Bread", "Bees"]


def test_a_section_has_one_language():
    texts = {"en.txt": f"{S} {KEY}", "pt.txt": PORTUGUESE, "tr.txt": TURKISH}
    sections = summary_of(texts, words=60).sections
    languages = [{s.source.language for s in section.sentences} for section in sections]
    assert sorted(map(sorted, languages)) == [["en"], ["pt"], ["tr"]]


@pytest.mark.parametrize(
    "text",
    [
        "Die Pumpe muss vor dem ersten Frost entleert werden. Der Schlüssel hängt in der Küche.",
        "Насос нужно осушить до первых морозов. Ключ от сарая висит за кухонной дверью.",
        "水泵必须在第一次霜冻之前排空。棚屋的钥匙挂在厨房门后面。",
    ],
)
def test_other_languages_need_no_cues(text):
    assert len(lines(summary_of({"a.txt": text}, sentences=2))) == 2


def test_focus_steers_the_summary():
    summary = summary_of(notes("{number}.txt"), sentences=1, focus="What do anchors do?")
    assert (lines(summary), summary.notices) == ([SUBJECTS["sailing"][3]], ())


def test_the_wording_of_a_question_does_not_steer():
    texts = {"a.md": "A compost heap gets very hot inside.", "b.md": "Bees eat honey in winter."}
    assert lines(summary_of(texts, focus="How do we get through winter?")) == [texts["b.md"]]


@pytest.mark.parametrize("focus", ["volcano", "what is the"])
def test_a_focus_that_matches_nothing_is_said(focus):
    summary = summary_of(notes("{number}.txt"), focus=focus)
    assert lines(summary) == lines(summary_of(notes("{number}.txt")))
    assert focus in summary.notices[0]


def test_a_conflict_is_linked_and_only_one_side_is_stated():
    kept = "Backups are kept for {} days on the main server."
    summary = summary_of({"a.md": kept.format(30), "b.md": kept.format(90)})
    [sentence] = summary.sections[0].sentences
    assert {sentence.text, *(other.text for other in sentence.conflicts)} == {
        kept.format(30),
        kept.format(90),
    }


def test_simplifying_makes_room_and_can_be_switched_off():
    text = S.replace("pump", "pump (the old one beside the gate)")
    [sentence] = summary_of({"a.txt": text}, words=12).sections[0].sentences
    assert (sentence.text, sentence.simplified) == (S, True)
    assert lines(summary_of({"a.txt": text}, words=12, simplify=False)) == [text]


def test_a_pipeline_is_used_and_named(pipelines):
    text = "The pump, which stands beside the gate, must be drained before the first frost."
    summary = summary_of({"a.txt": text}, words=10)
    assert lines(summary) == ["The pump must be drained before the first frost."]
    assert summary.pipelines == (pipelines["en"],)
    assert summary_of({"a.txt": text}, simplify=False).pipelines == ()


def test_an_abstract_beats_a_licence_and_a_checklist():
    page = (
        "# Pump care\n\n## Copyright\n\nThe pump manual belongs to the pump makers.\n\n"
        "## Checklist\n\n- [ ] The pump has been checked by the pump committee.\n\n"
        f"## Abstract\n\n{S}\n\n## Storage\n\n{KEY}"
    )
    [sentence] = summary_of({"a.md": page}, sentences=1).sections[0].sentences
    assert (sentence.text, sentence.source.block.kind) == (S, BlockKind.PARAGRAPH)


def test_progress_can_cancel():
    def cancel(stage, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        summarize(snapshot_of({"a.txt": S}).documents, Settings(), cancel)


@pytest.mark.parametrize(
    "texts",
    [
        {"a.txt": "Oak grows. Elm grows. Ash grows."},
        {f"{n}.txt": " ".join(invented(240)[n::60]) for n in range(60)} | notes("n{number}.md"),
    ],
)
def test_the_hash_seed_changes_nothing(texts, tmp_path):
    write_files(tmp_path, texts)
    command = [sys.executable, "-m", "simba_ls", "summarize", str(tmp_path), "--format", "json"]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, cwd=PROJECT)
        for seed in "01234"
    }
    assert len(outputs) == 1


def test_one_story_needs_no_heavy_import(tmp_path):
    write_files(tmp_path, {"a.txt": f"{S} {KEY}", "b.txt": "The pump froze in the frost."})
    script = (
        "import sys, simba_ls; assert simba_ls.summarize([sys.argv[1]]).text;"
        "print(*{'numpy', 'scipy', 'spacy'} & sys.modules.keys())"
    )
    assert not subprocess.check_output([sys.executable, "-c", script, tmp_path]).strip()


def test_whole_copies_are_not_a_template():
    texts = dict.fromkeys([f"{n}.txt" for n in range(6)], " ".join(SUBJECTS["bees"]))
    assert lines(summary_of(texts, sentences=4)) == SUBJECTS["bees"]


@pytest.mark.parametrize("seed", range(60))
def test_odd_workspaces_keep_the_promises(seed):
    rng = random.Random(seed)
    pieces = [
        *(S, KEY, PORTUGUESE, TURKISH, *invented(6), *SUBJECTS["bees"]),
        *("# Title", "## Copyright", "42", "%", "`x`", "It is.", "- [ ] Task", "See below:"),
    ]
    names = ["README.md", "index.md", "LICENSE.md", "ch1-{n}-a.md", "ch{n}-1-a.md", "{n}.txt"]
    texts = {
        rng.choice(["", "/w/", "/w/a/", "/w/b/", "/w/a/c/"]) + rng.choice(names).format(n=n): (
            "\n\n".join(rng.choices(pieces, k=rng.choice([1, 2, 8])))
        )
        for n in range(rng.choice([1, 3, 10, 70]))
    }
    texts["/w/z.md"] = "Lanterns."
    words = rng.choice([1, 20, 100, 600])
    summary = summary_of(texts, words=words, focus=rng.choice(["", "", "pump", "title"]))
    chosen = lines(summary)
    assert len(set(chosen)) == len(chosen) > 0
    assert len(chosen) == 1 or len(" ".join(chosen).split()) <= words
    for section in summary.sections:
        assert len({sentence.source.language for sentence in section.sentences}) == 1
        assert (section.title is None) == (len(summary.sections) == 1)
