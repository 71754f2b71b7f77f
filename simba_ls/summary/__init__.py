"""Summaries: a pure function of the documents and the settings."""

from collections.abc import Iterator
from importlib import import_module
from itertools import chain

from simba_ls.model import Documents, Progress, Section, Summary, no_progress
from simba_ls.settings import Settings, SummarySettings
from simba_ls.summary.budget import Budget, count_words
from simba_ls.summary.request import Method, Request

_SHORTEST = 40  # words
_PAGE = 600
# Imported on demand: start-up time decides how fast a small job is.
_METHODS = {
    "auto": ("auto", "summarize"),
    "simba": ("simba", "summarize"),
    "cc": ("cover", "summarize"),
    "cc-clustered": ("cover", "summarize_clustered"),
    "cc-two-stage": ("cover", "summarize_two_stage"),
}


def summarize(
    documents: Documents, settings: Settings, progress: Progress = no_progress
) -> Summary:
    documents = {path: document for path, document in documents.items() if document.sentences}
    if not documents:
        return Summary(settings.summary.method, (), notices=("No prose was found.",))
    module, function = _METHODS[settings.summary.method]
    method: Method = getattr(import_module(f"{__name__}.{module}"), function)
    summary = method(Request(documents, _budget(documents, settings.summary), settings, progress))
    return summary._replace(
        sections=tuple(chain.from_iterable(map(_by_language, summary.sections)))
    )


def _by_language(section: Section) -> Iterator[Section]:
    """The papers' methods know one language. Where they chose from several, each gets a section."""
    languages = dict.fromkeys(sentence.source.language for sentence in section.sentences)
    for code in languages:
        own = tuple(sentence for sentence in section.sentences if sentence.source.language == code)
        title = f"{section.title or 'Summary'} ({code})"
        yield section if len(languages) == 1 else Section(own, title)


def _budget(documents: Documents, settings: SummarySettings) -> Budget:
    if settings.sentences:
        return Budget(settings.sentences, in_sentences=True)
    if settings.words:
        return Budget(settings.words)
    sentences = (sentence for document in documents.values() for sentence in document.sentences)
    if settings.ratio:
        total = sum(count_words(s.raw_text) for s in sentences)
        return Budget(max(1, int(total * settings.ratio)))
    # A paragraph for an article, and a page for a book or anything longer.
    total = sum(len(sentence.words) for sentence in sentences)
    return Budget(min(_PAGE, max(_SHORTEST, int(min(total / 4, 5 * total**0.5)))))
