import os
import subprocess
import sys

import pytest

from simba_ls.settings import Settings, updated
from simba_ls.topics import contrast_keywords, find_topics
from simba_ls.workspace import Configure, Workspace
from tests.support import PROJECT, S, corpus, snapshot_of

GARDEN = {
    "pump.md": """# The pump

Check the pump each week. A pump is a machine that lifts water from the well to the beds.
This makes the pump loud. The drip line starts at the pump. Flush the drip line in spring.
Old drip lines crack in the sun. Both pumps need oil.
""",
    "bees.md": """# Hives

The hive stands behind the shed. Open a hive only on warm days. Each hive has one queen.
The queen lays eggs. Old hives leak. We mark the queen with paint.
""",
}


def topics_of(texts, limit=30, stop_words=(), **settings):
    texts = {"a.md": texts} if isinstance(texts, str) else texts
    documents = snapshot_of(texts, **settings).documents
    return find_topics(
        documents, updated(Settings(), {"topics": {"stop_words": stop_words}}), limit=limit
    )


def keywords_of(texts, **options):
    return [topic.keyword for topic in topics_of(texts, **options)]


def test_topics_are_nouns_and_phrases_with_the_strongest_first():
    topics = topics_of(GARDEN)
    assert {topic.keyword for topic in topics[:4]} == {"pump", "hive", "drip line", "queen"}
    assert topics[0].score == 1
    assert [topic.score for topic in topics] == sorted((t.score for t in topics), reverse=True)


def test_a_defining_sentence_is_the_most_typical_and_every_mention_is_listed():
    pump = next(topic for topic in topics_of(GARDEN) if topic.keyword == "pump")
    assert pump.sentences[0].text.startswith("A pump is a machine")
    assert len(pump.sentences) == 6


def test_a_shorter_list_is_the_start_of_a_longer_one():
    assert keywords_of(GARDEN, limit=2) == keywords_of(GARDEN)[:2]


@pytest.mark.parametrize(
    ("language", "text", "keyword", "sentences"),
    [
        ("en", "The valve leaks. It drips. Valves wear out.", "valve", 2),
        ("en", "Charge the battery. Both batteries are old.", "battery", 2),
        ("pt", "A irrigação começa cedo. As irrigações de verão gastam.", "irrigação", 2),
        ("tr", "Vana açık kaldı. Vanalar eskidi. Vanayı kapatın.", "vana", 3),
        ("tr", "Topluluk büyüdü. Bu topluluğun adı var. Topluluğa katıldık.", "topluluk", 3),
        ("tr", "İzmir'de kaldık. Sonra İzmir'den döndük.", "İzmir", 2),
        ("de", "Die Pumpe ist alt. Alle Pumpen sind laut.", "Pumpe", 2),
        ("es", "La bomba es vieja. Las bombas son caras.", "bomba", 2),
        ("fr", "L'eau est froide. Il faut de l'eau.", "eau", 2),
        ("it", "La pompa è vecchia. Le pompe sono care.", "pompa", 2),
    ],
)
def test_inflections_are_one_topic_shown_as_a_real_word(language, text, keyword, sentences):
    first, *others = topics_of(text, language=language)
    assert (first.keyword, len(first.sentences)) == (keyword, sentences)
    assert not any(other.keyword.lower().startswith(keyword[:3].lower()) for other in others)


def test_pronouns_and_verbs_are_no_keywords():
    assert keywords_of("The valve leaks. It drips. Valves wear out.") == ["valve"]


def test_words_that_only_share_a_stem_stay_apart():
    text = "The scheduler is slow. Ask the scheduler. The schedule is full. Read the schedule."
    assert set(keywords_of(text)) == {"scheduler", "schedule"}


@pytest.mark.parametrize("text", ["It is what it is. . . . It is what it is.", "", "`a` `b` 12."])
def test_text_without_nouns_has_no_topics(text):
    assert topics_of(text) == ()


def test_one_small_file_has_keywords():
    text = f"{S} The key is in the shed. Bees need water. Compost is warm. Tomatoes ripen slowly."
    assert "pump" in keywords_of(text)
    assert keywords_of("Lanterns.") == ["Lanterns"]


def test_phrases_never_cross_punctuation():
    assert keywords_of("We sell seeds, seeds for birds, and tools.")[0] == "seeds"
    listed = "Buy the rake, hose and cart. Clean the rake, hose and boots. Lock the rake, hose in."
    assert not any(" " in keyword for keyword in keywords_of(listed))


def test_a_piece_of_a_long_name_is_no_phrase():
    name = "the Royal Water Pump Society"
    keywords = keywords_of(f"We wrote to {name}. She works for {name}. Ask {name}.")
    assert keywords
    assert not any(" " in keyword for keyword in keywords)


def test_a_portuguese_phrase_may_hold_a_preposition():
    text = "A bomba de água parou. Limpe a bomba de água. As bombas de água são novas."
    assert keywords_of(text, language="pt")[0] == "bomba de água"


def test_code_is_no_keyword_but_a_name_is():
    text = "Run the `drain` on GitHub. Stop the `drain` on GitHub. Ask the `drain`."
    assert keywords_of(text) == ["GitHub"]


@pytest.mark.parametrize(
    ("stop_word", "gone"), [("pump", "pump"), ("Hives", "hive"), ("drip lines", "drip line")]
)
def test_stop_words_hold_in_any_inflection(stop_word, gone):
    keywords = keywords_of(GARDEN, stop_words=[stop_word])
    assert gone not in keywords
    assert "queen" in keywords


def test_the_words_of_a_template_give_way():
    form = "## Rollback plan\n\nDescribe the rollback plan for the reviewer.\n\n"
    things = ["pump", "hive", "valve", "hose", "shed", "gate"]
    notes = {f"{t}.md": f"{form}The {t} is old. Mend the {t}. We like the {t}." for t in things}
    assert set(keywords_of(notes, limit=6)) == set(things)


def test_each_language_has_topics_and_a_shared_name_is_one():
    topics = topics_of(
        {
            "en.md": "The pump is in Lisboa. We mend the pump in Lisboa. It is an old pump.",
            "pt.md": "A horta é em Lisboa. Nós não regamos a horta de Lisboa. É uma horta.",
        },
        languages={"en.md": "en", "pt.md": "pt"},
    )
    by_keyword = {topic.keyword: topic for topic in topics}
    assert len(by_keyword) == len(topics)
    assert (by_keyword["pump"].language, by_keyword["horta"].language) == ("en", "pt")
    assert {sentence.language for sentence in by_keyword["Lisboa"].sentences} == {"en", "pt"}


def test_contrast_keywords_name_each_part():
    documents = snapshot_of({**GARDEN, "empty.md": ""}).documents
    parts = [[documents["pump.md"]], [documents["empty.md"]], [documents["bees.md"]]]
    found = contrast_keywords(parts, Settings(), limit=2)
    assert list(map(set, found)) == [{"pump", "drip line"}, set(), {"hive", "queen"}]


def test_results_do_not_depend_on_the_hash_seed_and_need_no_heavy_import():
    program = """
import sys
from simba_ls.formats import MARKDOWN
from simba_ls.settings import Settings, updated
from simba_ls.summary import summarize
from simba_ls.topics import find_topics
from simba_ls.workspace import Configure, Edit, Workspace

edit = Edit("a.md", "Oak grows. Elm grows. Ash grows.", MARKDOWN)
documents = Workspace().apply([Configure([], Settings(language="en")), edit]).documents
print([(t.keyword, t.score) for t in find_topics(documents, Settings())])
for method in ("simba", "cc", "cc-clustered", "cc-two-stage"):
    settings = updated(Settings(), {"summary": {"method": method, "sentences": 1}})
    print(summarize(documents, settings).sections[0].sentences[0].text)
assert not {"scipy", "spacy"} & sys.modules.keys()
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=PROJECT, env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "01234"
    }
    assert len(outputs) == 1
    assert b"Oak" in outputs.pop().splitlines()[0]


def test_a_pipeline_settles_what_the_neighbours_leave_in_doubt(pipelines, monkeypatch):
    text = "Farmers mix grain daily. Wet grain rots quickly. Trucks haul grain north."
    assert "grain" in keywords_of(text, language="en")
    monkeypatch.setenv("SIMBA_PIPELINES", "off")
    assert "grain" not in keywords_of(text, language="en")


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("ws-rust-book", "trait, lifetime, closure, ownership", "example, way, Listing, code"),
        ("ws-rust-book-pt", "trait, tempo de vida, ownership", "exemplo, Listagem, código"),
        ("ws-osguide-tr", "açık kaynak, lisans, topluluk", "şey, zaman, şekilde"),
    ],
)
def test_real_workspaces(name, wanted, unwanted):
    documents = Workspace().apply([Configure([str(corpus(name))])]).documents
    keywords = {topic.keyword for topic in find_topics(documents, Settings(), limit=20)}
    assert set(wanted.split(", ")) <= keywords
    assert not set(unwanted.split(", ")) & keywords
