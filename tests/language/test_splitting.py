import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.splitting import gold_sentences, split, splitting_f1
from simba_ls.language.splitting import LONGEST_SENTENCE, split_sentences
from tests.support import corpus

# A bar marks each end of a sentence.
TEXTS = {
    "en": [
        "Pick a hardy crop (e.g. Russian kale) for the north bed.| Water it weekly.",
        "The ferry was late.|Passengers waited indoors.| Times are in ferry.json for v2.1 only.",
        "It stopped at noon.|The crew left.",
        "Pass a collections.Counter object, or edit Cargo.lock by hand.",
        "Mrs. May met Lt. Col. J. R. Ames at 5 p.m. Sunday.| They talked.",
        "It is sold in the U.S.| The U.S. Senate objects.",
        "See Fig. 3 and No. 5 on p. 12.| The answer is no.| Rain is due.",
        "Bring seeds, tools, etc.| Lunch is free.",
        "Bring seeds, tools, etc. and a hat.",
        "We chose plan B.| It failed in 1999.| Nobody minded.",
        "1. Drain the pump.| Then rest.",
        '"Why now?" she asked.| He said, "It froze."| Then he left.',
        '"It froze. We left," he said.| Nobody replied.',
        "The pump (bought used. Still works) is dry.| (It is old.| It leaks.)",
        "The println! macro prints.| Really?| Yes!",
        "It was... odd...| Nobody came.",
        "It froze.[1]| Nobody came.",
        "Install the package first.| pip does the rest.",
        "the room was clean.| staff were nice!| we paid approx. ten dollars.",
        "the battery lasts long .| it is very accurate !| 0 out of 5 stars .",
        "It froze.|\u00a0Dr.\u00a0Ames came.",
    ],
    "pt": [
        "Segundo o art. 12, a Sra. Diretora libera aprox. 3.000 mudas.| O plantio começa em maio.",
        "«Não sei.»| O Prof. A. Silva chegou à Av. Paulista.| É tarde.",
        "Fomos ver o mar.| Estava frio.",
        "A obra parou ontem.|Técnicos saíram cedo.",
    ],
    "tr": [
        "Prof. Dr. Ayşe Kaya 3. Uluslararası Kongre'ye katıldı.| II. Dünya Savaşı bitti.",
        "Elma, armut vb. meyveler aldı.| Çok sevindi.",
        '"Geldim. Gidiyorum." dedi.| İnsanlar şaşırdı.',
        "Ayrıntılar için bkz. Ek 2.| Bu bölüm kısa.",
    ],
    "de": ["Am 3. Oktober kam z. B. Dr. Weber bzw. Frau Roth.| Es regnete."],
    "es": ["¿Vino el Sr. Gómez?| ¡Sí!| Llegó tarde."],
    "fr": ["M. Dupont est là !| Il dit : « Bonjour. »| Mme Roy part."],
    "ru": ["Насос стоит в сарае, см. рис. 2.| Его надо слить."],
    "zh": ["水泵必须排空。|钥匙在门后！|"],
}


@pytest.mark.parametrize(
    ("language", "marked"), [(code, text) for code, texts in TEXTS.items() for text in texts]
)
def test_sentences_end_at_the_bars(language, marked):
    expected = [piece.strip() for piece in marked.split("|") if piece]
    assert split(marked.replace("|", ""), language) == expected


def test_code_is_never_cut_and_may_open_a_sentence():
    text = "Run a. Then b now. go is next."
    assert split_sentences(text, "en", [(4, 13), (19, 21)]) == [(0, 18), (19, 30)]


def test_text_with_no_stop_is_cut_between_words():
    text = "word after word " * 2000
    pieces = split(text, "en")
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert " ".join(pieces) == text.strip()


_PIECES = [*'.!?…,;"“”()«» \n\u00a0。', "Mr", "etc", "3", "The", "pump", "İ", "U.S"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(_PIECES)).map("".join), st.sampled_from(["en", "tr", "zh"]))
def test_sentences_are_in_order_trimmed_and_lose_no_letter(text, language):
    spans = split_sentences(text, language)
    offsets = [offset for span in spans for offset in span]
    assert offsets == sorted(offsets)
    pieces = [text[start:end] for start, end in spans]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert [c for c in "".join(pieces) if c.isalnum()] == [c for c in text if c.isalnum()]


# Some of the Turkish treebank's lines hold two sentences, and splitting them counts as an error.
@pytest.mark.parametrize(("language", "least"), [("en", 0.97), ("pt", 0.97), ("tr", 0.96)])
def test_treebanks(language, least):
    gold = gold_sentences(corpus("treebanks").parent, language)
    assert splitting_f1(gold, lambda text: split(text, language)) >= least
