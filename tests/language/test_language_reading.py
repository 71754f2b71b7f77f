import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simba_ls.formats import format_of
from simba_ls.language.languages import analysable_languages, check_language, get_language
from simba_ls.language.reading import read_document
from simba_ls.language.words import read_words, word_spans
from simba_ls.model import SimbaError, WordKind
from simba_ls.settings import Limits
from tests.support import S


def read(text, language=None, name="a.md", previous=None):
    return read_document(name, text, format_of(name), Limits(), language, previous)


def keys(text, language=None):
    return [sentence.key for sentence in read(text, language).sentences]


def test_a_wrapped_sentence_is_one_and_its_range_spans_the_lines():
    document = read(S.replace("drained ", "drained\n"))
    (sentence,) = document.sentences
    assert [sentence.key] == keys(S)
    assert [document.position(offset)[0] for offset in sentence.source_range] == [0, 1]


def test_stops_and_symbols_alone_are_no_sentence():
    document = read("It is what it is. . . . It is what it is.\n\n...\n\n→ 🌱")
    assert [sentence.key for sentence in document.sentences] == ["it is what it is"] * 2
    assert {word.kind for word in document.sentences[0].words} == {WordKind.STOP}


@pytest.mark.parametrize("language", [*analysable_languages(), "ja"])
def test_odd_words_do_not_stop_any_language(language):
    odd, normal = read(f"ão õe ı İ ğ 'nın -se\n\n{S}", language).sentences
    assert all(word.stem for word in odd.words)
    assert len(normal.words) == 12


@pytest.mark.parametrize(
    "copy",
    [
        "THE CAFÉ'S FIRST WELL-KNOWN OFFER.",
        unicodedata.normalize("NFD", "The café's first well-known offer."),
        "The café’s ﬁrst well‑known oﬀer.",
        "The\u00a0ca\u00adfé's first\u202fwell-known of\u200bfer.",
        "\u200eThe *café's* `first` “well-known” offer!",
    ],
)
def test_typography_does_not_change_the_key(copy):
    assert keys(copy, "en") == ["the café's first well known offer"]


def test_turkish_dotted_and_dotless_i():
    upper = "İnce İplik ILIK suda yıkanmalı ve gölgede kurutulmalı."
    lower = "ince iplik ılık suda yıkanmalı ve gölgede kurutulmalı."
    assert keys(upper) == keys(lower) == keys(unicodedata.normalize("NFD", upper)) == [lower[:-1]]
    assert read(upper).sentences[0].source_range == (0, len(upper))
    assert keys("I LIKE IT") == ["i like it"]


def test_kinds_of_word():
    words = read_words("The pumps cost -3.5 % in v2.1 (snake_case), GitHub's हिन्दी", "en")
    assert [(word.stem, word.kind) for word in words] == [
        ("the", "stop"),
        ("pump", "content"),
        ("cost", "content"),
        ("-3.5", "number"),
        ("%", "symbol"),
        ("in", "stop"),
        ("v2.1", "identifier"),
        ("snake_case", "identifier"),
        ("GitHub", "identifier"),
        ("हिन्दी", "content"),
    ]


@pytest.mark.parametrize(
    ("language", "families"),
    [
        ("en", "valve valves valve's, policy policies, pump pumped"),
        (
            "pt",
            "irrigação irrigações, função funções, variável variáveis, item itens, "
            "papel papéis, pão pães, mês meses, animal animais, trata trata-se",
        ),
        (
            "tr",
            "vana vanalar vanayı vanası vanaların vanada, kitap kitabı kitaplardan, ev evler, "
            "insan insanlar insanı, kod kodu kodlar, ankara ankara'da, "
            "açılmalı açılıyor açıldı, açılmamalı açılmıyor açılmadı",
        ),
        ("es", "válvula válvulas, riego riegos"),
        ("fr", "vanne vannes, eau l'eau"),
        ("de", "ventil ventile ventilen, haus häuser"),
        ("it", "valvola valvole, acqua dell'acqua"),
    ],
)
def test_inflections_share_a_stem_and_other_words_do_not(language, families):
    stem = get_language(language).stem
    stems = [set(map(stem, family.split())) for family in families.split(",")]
    assert all(len(family) == 1 for family in stems), stems
    assert len(set.union(*stems)) == len(stems)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", S),
        ("en", "KEEP THE GATE CLOSED AT ALL TIMES."),
        ("en", "Oak grows. Elm grows. Ash grows."),
        ("en", "TODO"),
        ("en", "Set α to 5."),
        ("en", "José Gonçalves and Ayşe Yılmaz wrote the first draft of it."),
        ("en", "alpha beta gamma delta epsilon zeta eta theta iota"),
        ("pt", "O plantio começa em maio."),
        ("pt", "A bomba deve ser drenada antes da primeira geada."),
        ("pt", "Não use `if the value is not in the list then do this`."),
        ("tr", "Kedi bütün gün pencerenin önünde uyudu."),
        ("tr", "Faiz kararı gelecek hafta açıklanacak."),
        ("es", "La bomba debe vaciarse antes de la primera helada."),
        ("fr", "La pompe doit être vidée avant les premières gelées."),
        ("de", "Die Pumpe muss vor dem ersten Frost entleert werden."),
        ("it", "La pompa deve essere svuotata prima della prima gelata."),
        ("ru", "Кошка весь день спала у окна."),
        ("sw", "Watoto wanacheza mpira uwanjani kila siku baada ya shule."),
        ("ja", "ポンプは、初霜の前に水を抜いてください。"),
    ],
)
def test_detection_whatever_the_case_and_wrapping(language, text):
    copies = [text, text.upper(), text.replace(" ", "\n", 2), f"{text}\n\n" * 200]
    if language == "tr":
        copies[1] = text.replace("i", "İ").upper()
    assert [read(copy).language for copy in copies] == [language] * 4


def test_a_foreign_abstract_and_comments_are_outvoted():
    body = "O plantio começa em maio, quando a chuva já não é um risco.\n\n" * 60
    comment = f"<!-- simba: {S * 200} -->\n\n"
    assert read(comment + f"{S}\n\n" * 15 + body).language == "pt"


def test_a_language_switch_in_a_macro_definition_is_not_followed():
    thesis = (
        "\\newcommand{\\ingles}{\\selectlanguage{english}}\n\\begin{document}\n"
        "O plantio começa em maio, depois das chuvas.\n\\end{document}\n"
    )
    assert read(thesis, name="a.tex").language == "pt"
    assert read(thesis, "en", name="a.tex").language == "en"


def test_only_a_language_without_data_gets_a_notice():
    document = read("水泵必须在第一场霜冻之前排空。")
    assert "(zh)" in document.notice
    assert not get_language("zh").analysable
    assert read("Кошка весь день спала у окна.").notice is None
    assert all(get_language(code).stop_words for code in analysable_languages())


def test_an_unknown_code_is_refused():
    check_language("ja")
    with pytest.raises(SimbaError, match=r"unknown language 'xx'.* en, pt, tr"):
        check_language("xx")


def test_a_line_of_two_megabytes_loses_no_word():
    document = read("word after word " * 125_000, name="a.txt")
    assert sum(len(sentence.words) for sentence in document.sentences) == 375_000


_PIECES = [*".,-'`*( \n\u00ad\u0301中$", "\n\n", "# ", "5", "Ab", "the", "http://a.b/", "`a. B`", S]
_texts = st.lists(st.sampled_from(_PIECES), max_size=30).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(_texts)
def test_word_spans_point_at_the_words(text):
    for sentence in read(text, "en").sentences:
        found = [" ".join(sentence.block.text[a:b].split()) for a, b in word_spans(sentence)]
        assert found == [word.text for word in sentence.words]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(_texts, _texts, _texts)
def test_an_edit_gives_what_a_fresh_reading_gives(shared, old, new):
    edited = read(shared + new, "en", previous=read(shared + old, "en"))
    fresh = read(shared + new, "en")

    def plain(document):
        return [s._replace(words=[w.text for w in s.words]) for s in document.sentences]

    assert plain(edited) == plain(fresh)


def test_an_edit_keeps_the_words_of_untouched_blocks():
    before = read(f"{S}\n\nOld text.")
    after = read(f"New text.\n\n{S}", previous=before)
    assert after.sentences[1].words is before.sentences[0].words


@pytest.mark.parametrize(
    ("blocks", "silenced"),
    [
        ("A|<!-- simba: ignore-next -->|B|C", "B"),
        ("<!-- simba: ignore-next -->|# A|B|C", "AB"),
        ("A|<!-- simba: off -->|B|C|<!-- SIMBA:ON -->|D", "BC"),
        ("A|<!-- simba: off because it is a form -->|B", "B"),
        ("A|<!-- simba: ignore-file -->|<!-- simba: on -->|B", "AB"),
        ("<!-- simba: offline -->|A|<!-- about simba: off -->|B", ""),
        ("```\n<!-- simba: ignore-file -->\n```|simba: off|A", ""),
    ],
)
def test_comments_silence_blocks(blocks, silenced):
    document = read(blocks.replace("|", "\n\n"))
    assert "".join(s.text for s in document.sentences if s.silenced) == silenced
