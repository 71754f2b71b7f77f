"""sumy's and summa's summaries of a cluster, for the table in summaries.py.

Both get their own stop words and stemmers. sumy gets our sentences, because its splitter needs
NLTK's downloads. Each one's best sentences fill the budget, and the scorer cuts the last.
"""

import re
import warnings
from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module

from benchmarks.corpora import Cluster
from simba_ls.model import Documents

_LANGUAGES = {"en": "english", "pt": "portuguese"}
_SUMY = {
    "LexRank": "lex_rank",
    "TextRank": "text_rank",
    "Lsa": "lsa",
    "Luhn": "luhn",
    "SumBasic": "sum_basic",
    "KL": "kl",
    "Reduction": "reduction",
}


class _Tokenizer:
    def to_words(self, text: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", text))


def _filled(ranked: Iterable[str], budget: int) -> str:
    chosen = []
    for text in ranked:
        if budget > 0:
            chosen.append(text)
            budget -= len(text.split())
    return "\n".join(chosen)


def _sumy(name: str, documents: Documents, cluster: Cluster) -> str:
    return _filled(_sumy_ranking(name, tuple(documents.values()), cluster.language), cluster.budget)


@cache
def _sumy_ranking(name: str, documents: tuple, language: str) -> list[str]:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.utils import get_stop_words

    kind = getattr(import_module(f"sumy.summarizers.{_SUMY[name]}"), f"{name}Summarizer")
    summarizer = kind(cache(Stemmer(_LANGUAGES[language])))
    summarizer.stop_words = get_stop_words(_LANGUAGES[language])
    if name == "KL":  # it picks sentence by sentence, in cubic time; picks past any budget are moot
        joint = summarizer._joint_freq
        summarizer._joint_freq = lambda own, picked: joint(own, picked) if len(picked) < 400 else {}
    model = ObjectDocumentModel(
        [Paragraph([Sentence(s.text, _Tokenizer()) for s in d.sentences]) for d in documents]
    )
    ranked: list[str] = []

    def keep(best_first):
        """sumy lets a function stand for the number of sentences, and shows it the ranking."""
        ranked.extend(str(info.sentence) for info in best_first)
        return best_first

    with warnings.catch_warnings(action="ignore"):
        summarizer(model, keep)
    return ranked


def _summa(documents: Documents, cluster: Cluster) -> str:
    return _filled(_summa_ranking(tuple(documents.values()), cluster.language), cluster.budget)


@cache
def _summa_ranking(documents: tuple, language: str) -> list[str]:
    from summa.summarizer import summarize

    text = "\n".join(s.text for document in documents for s in document.sentences)
    scored = summarize(text, ratio=1.0, language=_LANGUAGES[language], scores=True)
    return [sentence for sentence, _ in sorted(scored, key=lambda pair: -pair[1])]


SUMMARIZERS = {f"sumy {name}": partial(_sumy, name) for name in _SUMY} | {"summa": _summa}
