"""Sentence splitting, stems and language detection against the Universal Dependencies treebanks.

python -m benchmarks.splitting CORPORA_FOLDER
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import harmonic_mean, mean

from simba_ls.formats import format_of
from simba_ls.language.detection import detect_language
from simba_ls.language.languages import FULL_DEPTH, get_language
from simba_ls.language.splitting import split_sentences
from simba_ls.settings import Limits

_ENDS_PROPERLY = re.compile(r"""[.!?]["'”’»)\]]?$""")


def _lines(corpora: Path, language: str) -> list[str]:
    (path,) = (corpora / "treebanks").glob(f"{language}-*.conllu")
    return path.read_text("utf-8").split("\n")


def gold_sentences(corpora: Path, language: str) -> list[str]:
    lines = _lines(corpora, language)
    texts = [line.partition("=")[2].strip() for line in lines if line.startswith("# text =")]
    return [text for text in texts if text[0].isupper() and _ENDS_PROPERLY.search(text)]


def split(text: str, language: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text, language)]


def splitting_f1(gold: list[str], splitter: Callable[[str], list[str]]) -> float:
    """F1 over exactly recovered sentences, given six to a paragraph."""
    right = found = 0
    for first in range(0, len(gold), 6):
        expected = gold[first : first + 6]
        pieces = [piece.strip() for piece in splitter(" ".join(expected))]
        right += (Counter(pieces) & Counter(expected)).total()
        found += len(pieces)
    return 2 * right / (found + len(gold))


def nouns(corpora: Path, language: str) -> Iterator[tuple[str, str]]:
    fold = get_language(language).fold
    for line in _lines(corpora, language):
        columns = line.split("\t")
        if len(columns) == 10 and columns[3] == "NOUN" and columns[1].isalpha():
            yield fold(columns[1]), fold(columns[2])


def stem_scores(lemmas: dict[str, str], stem: Callable[[str], str]) -> tuple[float, float]:
    """B-cubed precision and recall of the forms that share a stem, against those of one lemma."""
    pairs = [(stem(form), lemma) for form, lemma in lemmas.items()]
    both, stems, roots = Counter(pairs), Counter(s for s, _ in pairs), Counter(lemmas.values())
    return (
        mean(both[pair] / stems[pair[0]] for pair in pairs),
        mean(both[pair] / roots[pair[1]] for pair in pairs),
    )


def detect(text: str) -> str:
    return detect_language(format_of("a.txt").read(text, Limits()))


def main(corpora: Path) -> None:
    import sentencex
    import Stemmer

    print("| | Splitting F1 | in lower case | sentencex | Stem F1 | Snowball | Detection |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for code in FULL_DEPTH:
        gold, language = gold_sentences(corpora, code), get_language(code)
        lemmas = dict(nouns(corpora, code))
        figures = [
            splitting_f1(gold, lambda text, code=code: split(text, code)),
            splitting_f1(list(map(language.fold, gold)), lambda text, code=code: split(text, code)),
            splitting_f1(gold, lambda text, code=code: list(sentencex.segment(code, text))),
            harmonic_mean(stem_scores(lemmas, language.stem)),
            harmonic_mean(stem_scores(lemmas, Stemmer.Stemmer(code).stemWord)),
            mean(detect(text) == code for text in gold if len(text.split()) >= 5),
        ]
        print(f"| {code} |", " | ".join(f"{figure:.3f}" for figure in figures), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
