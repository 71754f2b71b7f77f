"""The other tools, each as the smallest program that does the job: `peers.py NAME PATH`."""

import re
import sys
from pathlib import Path

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\n")


def _text(path: Path) -> str:
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    return "\n\n".join(file.read_text("utf-8") for file in files)


def summa(path: Path) -> None:
    from summa.summarizer import summarize

    print(summarize(_text(path), words=200))


class _Tokenizer:
    """sumy's own needs NLTK's downloads. This one is faster, which only helps sumy."""

    language = "english"
    to_sentences = staticmethod(_SENTENCE_END.split)
    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def luhn(path: Path) -> None:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.utils import get_stop_words

    summarizer = LuhnSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    print(*summarizer(PlaintextParser.from_string(_text(path), _Tokenizer()).document, 10))


def datasketch(path: Path) -> None:
    from datasketch import MinHash, MinHashLSH

    sentences = (set(re.findall(r"\w+", s.lower())) for s in _SENTENCE_END.split(_text(path)))
    tokens = [[word.encode() for word in words] for words in sentences if len(words) >= 6]
    index, pairs = MinHashLSH(threshold=0.7, num_perm=128), 0
    for number, sketch in enumerate(MinHash.generator(tokens, num_perm=128)):
        pairs += len(index.query(sketch))
        index.insert(number, sketch)
    print(pairs)


def pygls() -> None:
    from pygls.lsp.server import LanguageServer

    LanguageServer("empty", "0").start_io()


if __name__ == "__main__":
    globals()[sys.argv[1]](*map(Path, sys.argv[2:]))
