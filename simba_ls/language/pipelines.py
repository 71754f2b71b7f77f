"""spaCy's trained pipelines: finding them, loading them, and parsing with them.

A pipeline that cannot be loaded is left out from then on. After `tag` or `simplify`, show the
user `pipeline_problems()`.
"""

import os
import re
import sys
import threading
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from simba_ls.language.languages import get_language
from simba_ls.language.words import Span, masked_text, word_spans
from simba_ls.model import Progress, Sentence, SimbaError, Word, WordKind

if TYPE_CHECKING:
    from spacy.language import Language as Nlp
    from spacy.tokens import Doc

PIPELINE_NAME = re.compile(r"([a-z]{2,3})_\w+", re.ASCII)
LONGEST_PARSE = 2000  # characters; what is longer is a table or a dump rather than a sentence
_SIZES = {"lg": 0, "md": 1, "sm": 2, "trf": 4}  # transformers need packages that may be absent
_DEEPEST_DATA = 3
_BATCH = 16
_MOST_REMEMBERED = 20_000


class Tag(NamedTuple):
    lemma: str  # folded
    pos: str  # a universal part of speech; "X" for code and maths


class _Pipeline(NamedTuple):
    name: str
    folder: str
    changed: int  # so that a running server notices a new installation


_lock = threading.Lock()  # spaCy's vocabulary grows as it reads, so one thread reads at a time
_loaded: dict[str, tuple[_Pipeline, "Nlp"]] = {}
_problems: dict[_Pipeline, str] = {}
_remembered: dict[tuple[_Pipeline, str], list[Tag]] = {}


def models_folder() -> str:
    """Where `simba models install` puts pipelines."""
    if folder := os.environ.get("SIMBA_MODELS"):
        return os.path.abspath(os.path.expanduser(folder))
    from platformdirs import user_data_dir

    return os.path.join(user_data_dir("simba-ls", appauthor=False), "models")


def installed_pipelines() -> dict[str, str]:
    """The name of the pipeline that each language would use. spaCy is not imported."""
    return {language: pipeline.name for language, pipeline in sorted(_usable().items())}


def pipelines_for(languages: Collection[str]) -> tuple[str, ...]:
    """The names of the pipelines that these languages use."""
    return tuple(name for code, name in installed_pipelines().items() if code in languages)


def pipeline_problems() -> tuple[str, ...]:
    """One line for each installed pipeline that was needed and could not be loaded."""
    return tuple(_problems[found] for found in _find_all() if found in _problems)


def advice(languages: Collection[str]) -> list[str]:
    """One line on what installing a pipeline for these languages would add, if any would."""
    missing = [code for code in ("en", "pt") if code in languages and code not in _usable()]
    if not missing:
        return []
    return [
        f"Optional: `simba models install {' '.join(missing)}` adds a parser, which lets "
        "summaries drop relative clauses and appositions to make room."
    ]


def _usable() -> dict[str, _Pipeline]:
    usable: dict[str, _Pipeline] = {}
    for pipeline in _find_all():
        if pipeline not in _problems:
            usable.setdefault(pipeline.name.partition("_")[0], pipeline)
    return usable


def _find_all() -> Iterator[_Pipeline]:
    """Every pipeline, the preferred ones first."""
    if os.environ.get("SIMBA_PIPELINES", "").lower() == "off":
        return
    # The rest of sys.path can be a workspace: the working directory, or a project in development.
    packages = [
        folder
        for folder in sys.path
        if os.path.isabs(folder) and os.path.basename(folder) in ("site-packages", "dist-packages")
    ]
    for parent in (models_folder(), *packages):
        try:
            names = sorted(filter(PIPELINE_NAME.fullmatch, os.listdir(parent)))
        except OSError:
            continue
        for name in sorted(names, key=lambda name: _SIZES.get(name.rpartition("_")[2], 3)):
            folder = os.path.join(parent, name)
            try:
                yield _Pipeline(name, folder, os.stat(f"{folder}/meta.json").st_ctime_ns)
            except OSError:
                continue


def data_folder(folder: str) -> str | None:
    """The saved pipeline at or below `folder`. Packages and archives keep it some levels down."""
    for parent, folders, files in os.walk(folder):
        if "config.cfg" in files and "meta.json" in files:
            return parent
        folders.sort(reverse=True)  # of two versions, the later
        if parent[len(folder) :].count(os.sep) >= _DEEPEST_DATA:
            folders.clear()
    return None


def load_pipeline(folder: str) -> "Nlp":
    """Load a pipeline's data. The code of its package, if it has one, is never imported."""
    from pathlib import Path

    if (data := data_folder(folder)) is None:
        raise SimbaError("it has no config.cfg and meta.json")
    try:
        with warnings.catch_warnings(action="ignore"):
            from spacy.util import load_model_from_path

            nlp = load_model_from_path(Path(data), exclude=["ner", "senter"])
            nlp("A trial.")
    except Exception as error:  # damage surfaces as whatever the reader of that part raises
        detail = " ".join(str(error).split())[:120]
        raise SimbaError(f"{type(error).__name__}: {detail}".rstrip(": ")) from None
    return nlp


def _nlp_for(language: str) -> "Nlp | None":
    with _lock:
        while pipeline := _usable().get(language):
            if language in _loaded and _loaded[language][0] == pipeline:
                return _loaded[language][1]
            try:
                _loaded[language] = pipeline, load_pipeline(pipeline.folder)
            except SimbaError as error:
                _problems[pipeline] = (
                    f"The pipeline in {pipeline.folder} cannot be loaded and was not used "
                    f"({error}). Replace it with `simba models install {language}`."
                )
    return None


def parse(
    texts: Mapping[int, tuple[str, str]], stage: str, progress: Progress, syntax: bool = True
) -> Iterator[tuple[int, "Doc"]]:
    """The analysis of each numbered (language, text) whose language has a pipeline."""
    done = 0
    for language in sorted({language for language, _ in texts.values()}):
        progress(stage, done, len(texts))
        if (nlp := _nlp_for(language)) is None:
            continue
        numbers = [number for number in texts if texts[number][0] == language]
        for first in range(0, len(numbers), _BATCH):
            progress(stage, done, len(texts))
            batch = numbers[first : first + _BATCH]
            clipped = [texts[number][1][:LONGEST_PARSE] for number in batch]
            with _lock:
                docs = list(nlp.pipe(clipped, disable=[] if syntax else ["parser"]))
            done += len(batch)
            yield from zip(batch, docs, strict=True)


def tag(sentences: Sequence[Sentence], progress: Progress) -> list[list[Tag] | None]:
    """A tag for each of a sentence's `words`, or None where its language has no pipeline."""
    pipelines = _usable()
    tags: list[list[Tag] | None] = [None] * len(sentences)
    texts, spans, keys = {}, {}, {}
    for number, sentence in enumerate(sentences):
        if pipeline := pipelines.get(sentence.language):
            text, spans[number] = _parser_input(sentence)
            keys[number] = pipeline, f"{text}\n{sentence.key}"
            if known := _remembered.get(keys[number]):
                tags[number] = list(known)
            else:
                texts[number] = sentence.language, text
    for number, doc in parse(texts, "Tagging", progress, syntax=False):
        sentence = sentences[number]
        found = [
            _tag_word(word, span, doc, sentence.language)
            for word, span in zip(sentence.words, spans[number], strict=True)
        ]
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[keys[number]], tags[number] = found, list(found)
    return tags


def _parser_input(sentence: Sentence) -> tuple[str, list[Span]]:
    """The sentence with single spaces and its code masked, and where its words are in that."""
    masked, pieces, spans, length, done = masked_text(sentence), [], [], 0, 0
    for start, end in word_spans(sentence):
        start, end = start - sentence.text_start, end - sentence.text_start
        gap = re.sub(r"\s+", " ", masked[done:start])
        pieces += [gap, masked[start:end]]
        spans.append((length + len(gap), length + len(gap) + end - start))
        length, done = spans[-1][1], end
    return "".join(pieces) + " ".join(masked[done:].split()), spans


def _tag_word(word: Word, span: Span, doc: "Doc", language: str) -> Tag:
    tokens = doc.char_span(*span, alignment_mode="expand") if span[1] <= LONGEST_PARSE else None
    if not tokens or word.text not in tokens.text:  # masked, or past the end of the parse
        return Tag(word.folded, "X")
    # spaCy cuts "user's" and "look-ups" up: the first part leads in one, the last in the other.
    token = tokens[-1] if "-" in word.text and tokens[-1].is_alpha else tokens[0]
    if word.kind not in (WordKind.CONTENT, WordKind.STOP) or not token.lemma_:
        return Tag(word.folded, token.pos_ or "X")
    lemma = word.text[: max(0, token.idx - span[0])] + token.lemma_
    return Tag(get_language(language).fold(lemma), token.pos_ or "X")
