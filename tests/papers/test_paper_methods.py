import random
import tracemalloc
from functools import cache

import pytest

from simba_ls.model import no_progress
from simba_ls.settings import Settings, updated
from simba_ls.summary import summarize
from simba_ls.summary.double_clustering import EXTRA, rank
from simba_ls.workspace import Configure, Workspace
from tests.support import S, corpus, snapshot_of

every_method = pytest.mark.parametrize("method", ["simba", "cc", "cc-clustered", "cc-two-stage"])
KEY = "The shed key hangs behind the kitchen door."
FIVE = (
    f"{S} {KEY} Bees visit the pump in summer. The hive has a young queen. Frost kills the beans."
)


def documents_of(texts):
    return snapshot_of(
        {"a.md": texts} if isinstance(texts, str) else texts, language="en"
    ).documents


def summary_of(documents, method, progress=no_progress, **options):
    settings = updated(Settings(), {"summary": {"method": method, **options}})
    return summarize(documents, settings, progress)


def lines(summary):
    return [sentence.text for section in summary.sections for sentence in section.sentences]


def lines_of(texts, method, **options):
    return lines(summary_of(documents_of(texts), method, **options))


def ranking_of(text):
    return rank(documents_of(text)["a.md"].sentences, Settings(), no_progress)


@every_method
@pytest.mark.parametrize("text", ["KEEP THE GATE CLOSED AT ALL TIMES.", "Lanterns.", "It is."])
def test_one_sentence_is_its_own_summary(method, text):
    assert lines_of(text, method, sentences=5) == [text]


@every_method
@pytest.mark.parametrize("text", ["", "```\ncode\n```"])
def test_no_prose_gives_a_notice(method, text):
    summary = summary_of(documents_of(text), method)
    assert (summary.sections, summary.notices) == ((), ("No prose was found.",))


@every_method
def test_too_small_a_budget_gives_one_sentence(method):
    assert lines_of(f"{S} {KEY}", method, ratio=0.1) in ([S], [KEY])
    assert lines_of({"a.md": S, "b.md": KEY}, method, words=1) in ([S], [KEY])


@every_method
def test_stop_words_alone_give_no_lone_full_stop(method):
    assert lines_of("It is what it is. . . . It is what it is.", method) in (
        ["It is what it is."],
        ["It is what it is. . . ."],
    )


@every_method
def test_headings_count_only_when_there_is_nothing_else(method):
    assert lines_of("# The pump and the frost\n\nIt leaks.", method) == ["It leaks."]
    assert lines_of("# The pump and the frost", method) == ["The pump and the frost"]


@every_method
def test_one_file_is_a_collection(method):
    assert len(lines_of(FIVE, method, sentences=2)) == 2


@every_method
def test_identical_sentences_appear_once(method):
    assert lines_of({"a.md": S, "b.md": S, "c.md": S}, method, sentences=3) == [S]
    assert lines_of("\n\n".join([S] * 10_000), method, sentences=3) == [S]


@pytest.mark.parametrize("method", ["cc", "cc-clustered", "cc-two-stage"])
def test_unrelated_sentences_all_fit(method):
    texts = {"a.md": S, "b.md": KEY, "c.md": "A young queen rules the hive of the bees."}
    assert sorted(lines_of(texts, method, sentences=3)) == sorted(texts.values())


@every_method
@pytest.mark.parametrize("seed", range(15))
def test_a_budget_is_a_ceiling(method, seed):
    rng = random.Random(seed)
    words = FIVE.lower().replace(".", "").split()

    def text():
        sentences = (rng.choices(words, k=rng.randint(1, 15)) for _ in range(rng.randint(1, 12)))
        return " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)

    documents = documents_of({f"{n}.md": text() for n in range(rng.randint(1, 6))})
    budget = rng.randint(1, 150)
    found = lines(summary_of(documents, method, words=budget))
    assert len(found) == len(set(found)) >= 1
    assert len(found) == 1 or len(" ".join(found).split()) <= budget
    assert 1 <= len(lines(summary_of(documents, method, sentences=3))) <= 3


@every_method
def test_progress_can_cancel(method):
    def cancel(stage, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        summary_of(documents_of(FIVE), method, cancel)


@cache
def many_sentences():
    rng = random.Random(0)
    words = ["".join(rng.choices("bdgklmnprt", k=3)) + "on" for _ in range(300)]
    sentences = (f"The {' '.join(rng.choices(words, k=7))} is here." for _ in range(50_000))
    return documents_of("\n\n".join(sentences))


@every_method
def test_fifty_thousand_sentences_take_little_memory(method):
    documents = many_sentences()
    tracemalloc.start()
    try:
        found = lines(summary_of(documents, method, words=200))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(found) == 20
    assert peak < 200e6


@cache
def workspace(name):
    return Workspace().apply([Configure([str(corpus(name))])]).documents


@every_method
@pytest.mark.parametrize("name", ["ws-rust-book", "ws-rust-book-pt", "ws-osguide-tr"])
def test_real_workspaces_fill_the_budget(method, name):
    assert (
        280 <= len(" ".join(lines(summary_of(workspace(name), method, words=300))).split()) <= 300
    )


def test_clusters_become_titled_sections():
    pump = "The pump lifts water from the well. A filter guards the pump and the well. "
    hive = "The queen rules the hive in spring. Bees feed the queen inside the hive. "
    texts = {"p1.md": pump + S, "p2.md": pump, "h1.md": hive + "A hive needs shade.", "h2.md": hive}
    sections = summary_of(documents_of(texts), "cc-clustered", sentences=2).sections
    assert sorted(sorted(section.files) for section in sections) == [
        ["h1.md", "h2.md"],
        ["p1.md", "p2.md"],
    ]
    for section in sections:
        assert ("pump" if "p1.md" in section.files else "hive") in section.title
        assert section.sentences[0].source.path in section.files


def test_of_similar_sentences_the_best_stands_for_all_and_is_rewarded_if_it_came_later():
    weaker, others = S.replace(" of the season", ""), f"{KEY} The season is short."
    later, first = ranking_of(f"{weaker} {S} {others}"), ranking_of(f"{S} {weaker} {others}")
    for ranking in (later, first):
        assert ranking.centroids == 3
        assert weaker not in [sentence.text for sentence in ranking.sentences]
        assert ranking.sentences[0].text == S
    assert later.scores[0] == pytest.approx(first.scores[0] + EXTRA)


def test_keyword_clusters_reward_their_members_and_their_centroid():
    ranking = ranking_of("We saw the pump. They got the pump. You took the pump.")
    # The main scores are equal, and the best is worth three rewards.
    assert ranking.scores == pytest.approx([5 * EXTRA, 4 * EXTRA, 4 * EXTRA])
    assert ranking.keywords == ("pump",)


def test_later_passes_gather_what_the_first_keywords_missed():
    first = "See the pump, the drain, the hose, the tank and the pipe."
    first += " The pipe, the tank, the hose, the drain and the pump are what we have."
    first += " A hose is by a pump, a pipe by a drain, and so is a tank."
    ranking = ranking_of(f"{first} We saw the fox. They got a fox. It is an owl. It is so.")
    texts = [sentence.text for sentence in ranking.sentences]
    assert "fox" not in ranking.keywords
    assert texts[3:] == ["We saw the fox.", "They got a fox."]


ASIDE = "The old pump (a gift from the town council) feeds the north beds."
LONG = "The council owns the north beds and the old pump house, and all of the sheds in the town."
SHORT = "The council built the pump house there."


def test_simplifying_makes_room_for_more():
    documents = documents_of(
        {
            "a.md": f"{ASIDE} {SHORT}",
            "b.md": LONG,
        }
    )
    simplified = summary_of(documents, "simba", words=14).sections[0].sentences
    assert [(sentence.text, sentence.simplified) for sentence in simplified] == [
        ("The old pump feeds the north beds.", True),
        (SHORT, False),
    ]
    assert lines(summary_of(documents, "simba", words=14, simplify=False)) == [ASIDE]


def test_the_result_names_the_pipeline_that_it_used(pipelines):
    assert summary_of(documents_of(FIVE), "simba").pipelines == (pipelines["en"],)
    assert summary_of(documents_of(FIVE), "cc").pipelines == ()


def test_true_lemmas_come_from_a_pipeline(pipelines, monkeypatch):
    text = "The mice ate the seeds and went home. The mouse eats the seed and goes home."
    assert ranking_of(text).centroids == 1
    monkeypatch.setenv("SIMBA_PIPELINES", "off")
    assert ranking_of(text).centroids == 2
    assert summary_of(documents_of(text), "simba").pipelines == ()


def test_a_large_collection_is_not_tagged(pipelines):
    assert summary_of(many_sentences(), "simba", words=50, simplify=False).pipelines == ()


@pytest.mark.parametrize("method", ["cc", "cc-clustered", "cc-two-stage"])
def test_a_section_has_one_language(method):
    texts = {
        "a.md": "The garden pump must be drained before the first frost of the season.",
        "b.md": "A mangueira da horta deve ser guardada no galpão antes do inverno.",
    }
    snapshot = snapshot_of(texts, summary={"method": method, "sentences": 2})
    sections = summarize(snapshot.documents, snapshot.main_project.settings).sections
    languages = [[sentence.source.language for sentence in s.sentences] for s in sections]
    assert sorted(languages) == [["en"], ["pt"]]
