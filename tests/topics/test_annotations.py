from simba_ls.settings import Settings
from simba_ls.topics import find_topics
from simba_ls.topics.annotations import main_topics, mentions, paragraph_topics
from tests.support import snapshot_of

THINGS = ["pump", "pump", "hive", "hive", "pump", "valve", "gate", "shed", "drip line", "pump"]


def paragraphs(things):
    return "\n\n".join(
        f"Look at the {thing} on day {day}. The {thing} is fine by {day}."
        for day, thing in enumerate(things)
    )


def read(text, language="en"):
    return snapshot_of({"a.md": text}, language=language).documents["a.md"]


def topics_of(document):
    return find_topics({"a.md": document}, Settings())


TOPICS = topics_of(read(paragraphs(THINGS) + "\n\nThe drip is slow. Stop the drip. See the drip."))


def hints(things):
    document = read(paragraphs(things))
    starts = sorted({sentence.block.start for sentence in document.sentences})
    return [(starts.index(b.start), t.keyword) for b, t in paragraph_topics(document, TOPICS)]


def spans(text, topics=TOPICS, language="en"):
    sentence = read(text, language).sentences[-1]
    return [(t.keyword, sentence.block.text[a:b]) for t, a, b in mentions(sentence, topics)]


def test_a_hint_stands_only_where_the_topic_is_new():
    assert hints(THINGS) == [
        (0, "pump"),
        (2, "hive"),
        (5, "valve"),
        (6, "gate"),
        (7, "shed"),
        (8, "drip line"),
    ]
    assert hints(["pump", *["weather"] * 20, "pump"]) == [(0, "pump"), (21, "pump")]


def test_an_edit_leaves_other_hints_alone():
    edited = [*THINGS[:6], "weather", *THINGS[7:]]
    assert hints(edited) == [hint for hint in hints(THINGS) if hint[0] != 6]


def test_a_passing_mention_is_no_topic():
    document = read("We walked past the hive to the road.")
    assert paragraph_topics(document, TOPICS) == []
    assert main_topics(document.sentences, TOPICS) == []


def test_main_topics_are_the_most_discussed():
    sentences = read(paragraphs(["hive", "valve", "hive", "hive"])).sentences
    assert [topic.keyword for topic in main_topics(sentences, TOPICS)] == ["hive", "valve"]
    assert len(main_topics(sentences, TOPICS, limit=1)) == 1


def test_mentions_have_exact_spans_in_text_that_the_topics_never_saw():
    assert spans("Hello 🌱. Two *Pumps* feed the drip\nlines, not the `pump`.") == [
        ("pump", "Pumps"),
        ("drip line", "drip lines"),
    ]


def test_a_phrase_is_not_mentioned_across_punctuation():
    assert spans("Hear it drip, line by line.") == [("drip", "drip")]


def test_turkish_suffixes_and_portuguese_phrases():
    turkish = topics_of(read("Vana açık kaldı. Vanalar eskidi. Vanayı kapatın.", "tr"))
    assert spans("Su vanalarımızdan aktı.", turkish, "tr") == [("vana", "vanalarımızdan")]
    portuguese = topics_of(read("A bomba de água parou. Limpe a bomba de água.", "pt"))
    assert spans("Há duas bombas de água.", portuguese, "pt") == [
        ("bomba de água", "bombas de água")
    ]


def test_a_topic_is_not_found_in_another_language():
    assert spans("O gate é novo.", language="pt") == []


def test_no_topics_give_no_annotations():
    document = read(paragraphs(THINGS))
    assert paragraph_topics(document, ()) == []
    assert mentions(document.sentences[0], ()) == []
