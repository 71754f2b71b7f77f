import re
from itertools import pairwise

import pytest
from format_support import S, inlines, outline, sentences, texts

from simba_ls.formats import format_of
from simba_ls.language.reading import read_document
from simba_ls.settings import Limits


def test_kinds_of_block():
    source = r"""\documentclass{article}\title{Frost}\author{A}
    \begin{document}\maketitle \section*{Care}\label{care}
    You need: \begin{itemize}[nosep] \item a hoe \item[(b)] a rake \end{itemize}
    \begin{quote} Dig deep. \end{quote}
    \begin{table}[h]\centering\caption[T]{Tools}
    \begin{tabular}{l|p{2cm}} \hline hoe & \multicolumn{1}{c}{weeds} \\ \end{tabular}\end{table}
    The flow is \[ q = k. \]
    \end{document} Notes to self."""
    assert outline("tex", source) == [
        "heading1: Frost",
        "heading2: Care",
        "paragraph>: You need:",
        "list item: a hoe",
        "list item: a rake",
        "quote: Dig deep.",
        "caption>: Tools",
        "cell: hoe",
        "cell: weeds",
        "paragraph>: The flow is",
    ]


def test_a_footnote_is_not_spliced_into_its_sentence():
    source = S.replace(" must", "\\footnote{Bought used. Still works.} must")
    assert outline("tex", source) == [f"paragraph: {S}", "footnote: Bought used. Still works."]


def test_citation_keys_and_comments_are_not_indexed():
    source = r"Clay holds water, cf.~\parencite[p.~4]{soilbook}, in 80\% of plots. % check this"
    assert [s.text for s in sentences("tex", source)] == ["Clay holds water, cf., in 80% of plots."]


def test_references_that_play_a_part_leave_one_opaque_word():
    source = r"\citet{soilbook} proves \cref{a} and \ref{b}, like \ref{b}."
    kinds, words, _ = zip(*inlines("tex", source), strict=True)
    assert set(kinds) == {"code"} and words[1] != words[2] == words[3]
    assert re.fullmatch(r"\[cite-\w{3}\] proves \[ref-.*", texts("tex", source)[0])


def test_a_sentence_goes_on_past_a_formula():
    (text,) = texts("tex", "The flow is\n\\begin{equation}\nq = k,\n\\end{equation}\nwhere it is.")
    assert re.fullmatch(r"The flow is \[formula-\w{3}\] where it is\.", text)


def test_accents_and_signs():
    source = r"\'Agua, a\c{c}\~ao, \i\c s\i k, \.{I}, \u{g}, \'{\i} -- ``\LaTeX{} \& co''\ldots"
    assert texts("tex", source) == ["Água, ação, ışık, İ, ğ, í – “LaTeX & co”…"]


def test_inline_elements_include_their_markup():
    assert inlines("tex", r"\emph{a} {\bf b} \verb|$| \url{c%d} \(e\) \href{u}{f}") == [
        ("style", "a", r"\emph{a}"),
        ("style", "b", r"{\bf b}"),
        ("code", "$", r"\verb|$|"),
        ("code", "c%d", r"\url{c%d}"),
        ("math", "e", r"\(e\)"),
        ("link", "f", r"\href{u}{f}"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "\\newcommand{\\it}{x}\\newcommand{\\thing}{pump}\n" + S.replace("pump", "\\thing{}"),
        "\\newcommand{\\due}[1]{before the #1}\n" + S.replace("before the first", "\\due{first}"),
        "\\newcommand{\\memo}[1]{}\n" + S.replace("pump", "pump\\memo{ask Ana}"),
        S.replace("pump", "\\define{pump}\\indexdef{pump!water}"),
        S.replace("drained", "drai% a comment\n  ned"),
        f"\\begin{{lstlisting}}\n$ drain\n\\end{{lstlisting}}\n{S}",
        f"\\begin{{theorem}}[Frost]\\label{{a}}\n{S}\n\\end{{theorem}}",
        f"\\iffalse Old text. \\fi\n\\begin{{comment}}\nMore.\n\\end{{comment}}\n{S}",
        f"\\begin{{equation}} half\n\n{S}\n\n\\begin{{equation}} a \\end{{equation}}",
        f"\\parindent=0pt\n\\mysetting{{a}}\n\\vspace*{{1em}}\n{S}",
        f"\\newenvironment{{a}}{{Start here}}{{End here}}\n{S}",
    ],
)
def test_only_the_prose_is_read(source):
    assert texts("tex", source) == [S]


def test_half_typed_markup_after_text_in_maths():
    source = f"$\\overset{{\\text {{wet}}}}{{m}}$\n\nAnd \\emph{{so\n\n{S}"
    assert texts("tex", source) == ["And so", S]


def test_macros_that_call_each_other_do_not_grow():
    letters = "abcdefghijklmnopqrstuvwxyz"
    source = "\\def\\ma{ha\\ma}" + "".join(
        f"\\def\\m{after}{{{f'{chr(92)}m{before}' * 9}}}" for before, after in pairwise(letters)
    )
    assert len(texts("tex", source + " Say \\mz.")[0]) < 400


def test_a_language_switch_in_the_preamble_is_not_applied():
    source = (
        "\\documentclass{book}\n\\newcommand{\\ingles}{\\selectlanguage{english}}\n"
        "\\begin{document}\nA bomba deve ser esvaziada antes da primeira geada da estação.\n"
    )
    document = read_document("a.tex", source, format_of("a.tex"), Limits())
    assert (document.language, len(document.sentences)) == ("pt", 1)
