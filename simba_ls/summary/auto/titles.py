"""A readable title and keywords for each subject."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from simba_ls.model import BlockKind, Document, Progress
from simba_ls.settings import Settings
from simba_ls.summary.auto.front import front_page
from simba_ls.summary.auto.subjects import Subject
from simba_ls.summary.auto.texts import Text, spread

_WORDS_SAMPLED = 120_000  # between all the subjects
_LONGEST_TITLE = 90


def keywords_of(
    subjects: Sequence[Subject], settings: Settings, progress: Progress
) -> list[tuple[str, ...]]:
    from simba_ls.topics import contrast_keywords  # brings numpy, which one subject does without

    most = _WORDS_SAMPLED // len(subjects)
    return contrast_keywords([_sample(s.texts, most) for s in subjects], settings, progress)


def _sample(texts: Sequence[Text], most_words: int) -> list[Document]:
    """The openings of texts from all over the subject."""
    texts = spread([text for text in texts if not text.is_aside] or texts, 50)
    documents = []
    for text in texts:
        kept, size = [], 0
        for sentence in text.document.sentences:
            if size > most_words / len(texts):
                break
            if not text.is_template(sentence):
                kept.append(sentence)
                size += len(sentence.words)
        documents.append(replace(text.document, sentences=tuple(kept)))
    return documents


def title_of(subject: Subject, keywords: Sequence[str]) -> str:
    if subject.gathers:
        names = [name for part in subject.gathers[:6] if (name := _own_name(part))]
        while len(names) > 2 and len("; ".join(names)) > _LONGEST_TITLE:
            names.pop()
        if len(names) > 1:
            return "; ".join(names if len(names) == len(subject.gathers) else [*names, "…"])
    name = _own_name(subject) or ", ".join(keywords[:3]) or os.path.basename(subject.texts[0].path)
    return _capitalized(name, subject.texts[0].language)


def _own_name(subject: Subject) -> str | None:
    first = subject.texts[0]
    if subject.folder:
        page = front_page(subject.texts, subject.folder)
        return (page and page.title) or _spelled(os.path.basename(subject.folder), subject.texts)
    if subject.is_chapter or len(subject.texts) == 1:
        return first.title
    return None


def _spelled(name: str, texts: Sequence[Text]) -> str:
    """A folder's name as words, with the capitals that its texts give them: "API reference"."""
    parts = re.findall(r"[^\W_]+", re.sub(r"^\d+[-_. ]+", "", name))
    wanted = {part.lower() for part in parts}
    spellings = Counter(
        word.text
        for text in spread(texts, 30)
        for sentence in text.document.sentences[:150]
        if sentence.block.kind is not BlockKind.HEADING
        for word in sentence.words[1:]
        if word.folded in wanted
    )
    usual = {text.lower(): text for text, _ in reversed(spellings.most_common())}
    return _capitalized(" ".join(usual.get(part, part) for part in parts), texts[0].language)


def _capitalized(name: str, language: str) -> str:
    if not name.split(" ")[0].islower():
        return name
    return ("İ" if language == "tr" and name[0] == "i" else name[0].upper()) + name[1:]
