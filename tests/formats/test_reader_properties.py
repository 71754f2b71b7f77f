"""What holds for every reader of text, on any input."""

import random

import pytest
from format_support import SAMPLES, S, blocks, outline, sentences, texts

from benchmarks.fuzz_readers import check_blocks
from simba_ls.model import BlockKind, Unreadable

each_format = pytest.mark.parametrize("suffix", SAMPLES)


@each_format
def test_every_prefix_and_suffix_reads(suffix):
    sample = SAMPLES[suffix]
    for cut in range(len(sample) + 1):
        for source in (sample[:cut], sample[cut:]):
            check_blocks(blocks(suffix, source), source)


@each_format
def test_mutations_read(suffix):
    rng = random.Random(suffix)
    sample = SAMPLES[suffix]
    for _ in range(1000):
        source = sample
        for _ in range(rng.randint(1, 8)):
            at, other = rng.randrange(len(source)), rng.randrange(len(sample))
            odd = rng.choice("\r\t\0\x01\x02\f\x85\xa0\u2028\ud800İ\n ")
            piece = rng.choice(["", odd, sample[other : other + rng.randint(1, 20)]])
            source = source[:at] + piece + source[at + rng.randint(0, 6) :]
        check_blocks(blocks(suffix, source), source)


@each_format
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_nothing(suffix, line_end):
    assert outline(suffix, SAMPLES[suffix].replace("\n", line_end)) == outline(
        suffix, SAMPLES[suffix]
    )


@each_format
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_words_map_back_to_the_source(suffix, line_end):
    source = SAMPLES[suffix].replace("\n", line_end)
    found = 0
    for block in blocks(suffix, source):
        for word in ("Drain", "pump", "weeds", "🌱", "wraps"):
            if (at := block.text.find(word)) >= 0:
                start, end = block.source_range(at, at + len(word))
                assert word in source[start:end] and end - start <= len(word) + 9
                found += 1
    assert found >= 3


@each_format
def test_typing_a_document_never_hides_the_text_below(suffix):
    sample = SAMPLES[suffix].partition("\\end{document}")[0]
    below = f"\n\n<p>{S}</p>\n" if suffix == "html" else f"\n\n{S}\n"
    for cut in range(len(sample)):
        assert any(S in text for text in texts(suffix, sample[:cut] + below)), sample[:cut][-60:]


@pytest.mark.parametrize(
    "suffix, source",
    [
        ("md", "The *pump* must be [drained](a.md) before the\nfirst `frost`[^1] of the season."),
        (
            "rst",
            "The *pump* must be `drained <a>`_ before the\nfirst ``frost`` of the season [1]_.",
        ),
        (
            "tex",
            "The \\emph{pump} must be \\href{a}{drained} before~the\n"
            "first \\texttt{frost} of the season~\\citep{k}.",
        ),
        (
            "html",
            "The <i>pump</i> must be drained before&nbsp;the first <tt>frost</tt> of the season.",
        ),
    ],
)
def test_the_same_sentence_has_the_same_words_in_every_format(suffix, source):
    assert [s.key for s in sentences(suffix, source)] == [s.key for s in sentences("txt", S)]


@pytest.mark.parametrize(
    "suffix, comment",
    [
        ("md", "<!-- {} -->"),
        ("md", "%% {} %%"),
        ("mdx", "{{/* {} */}}"),
        ("rst", ".. {}"),
        ("rst", "..\n   {}"),
        ("tex", "% {}"),
        ("html", "<!-- {} -->"),
    ],
)
def test_only_comments_that_name_us_are_kept(suffix, comment):
    source = f"{comment.format('simba: off')}\n\n{comment.format('check this')}\n\n{S}\n"
    assert outline(suffix, source) == ["comment: simba: off", f"paragraph: {S}"]


@pytest.mark.parametrize("suffix", ["md", "html", "rst", "txt"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_front_matter_is_not_prose(suffix, line_end):
    header = "---\nlayout: the wide page with a sidebar on the left\n---\n\n"
    source = (header + S).replace("\n", line_end)
    (sentence,) = sentences(suffix, source)
    assert sentence.source_range == (source.index(S), len(source))
    assert sentence.key == sentences(suffix, S)[0].key


@pytest.mark.parametrize(
    "suffix, opener, closer",
    [
        ("md", "> ", ""),
        ("md", "- ", ""),
        ("rst", "- ", ""),
        ("tex", "\\emph{", "}"),
        ("tex", "\\begin{itemize}", ""),
        ("html", "<div>", "</div>"),
    ],
)
def test_deep_nesting_is_refused_until_the_limit_is_raised(suffix, opener, closer):
    source = opener * 120 + S + closer * 120
    with pytest.raises(Unreadable, match=r"limits\.nesting_depth"):
        blocks(suffix, source)
    assert [block.text for block in blocks(suffix, source, nesting_depth=130)] == [S]


def test_nesting_beyond_the_interpreter_is_a_refusal():
    with pytest.raises(Unreadable, match="nested"):
        blocks("tex", "\\emph{" * 5000 + S + "}" * 5000, nesting_depth=10**6)


@each_format
def test_a_huge_line_is_one_block(suffix):
    (block,) = blocks(suffix, "word " * 400_000)
    assert block.kind is BlockKind.PARAGRAPH and block.text.count("word") == 400_000


@each_format
@pytest.mark.parametrize(
    "opener", ["[", "{", "<a ", "*a ", "```a\n", "$a ", "\\label{", "{{", "\ud800"]
)
def test_masses_of_unclosed_markup_leave_the_rest_readable(suffix, opener):
    assert S in texts(suffix, "a " + opener * 50_000 + f"\n\n{S}\n")[-1]
