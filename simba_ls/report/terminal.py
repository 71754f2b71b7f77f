"""Summaries, topics and sentences as text for a terminal."""

from collections.abc import Iterator

from simba_ls.report.escaping import for_terminal
from simba_ls.report.phrases import counted, shortened
from simba_ls.report.results import SentencesResult, SummaryResult, TopicsResult

BOLD, DIM, RED, YELLOW, CYAN = "1", "2", "1;31", "33", "36"
_BAR = 20


class Paint:
    """Makes text safe for a terminal, and colours it if that is wanted."""

    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def __call__(self, text: str, style: str = "") -> str:
        text = for_terminal(text)
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour and style else text


def summary_lines(result: SummaryResult, paint: Paint) -> Iterator[str]:
    for number, section in enumerate(result.sections):
        if number:
            yield ""
        if section.title:
            yield paint(section.title, BOLD)
            if section.keywords:
                yield paint("Keywords: " + ", ".join(section.keywords), DIM)
            if section.files:
                yield paint("Files: " + ", ".join(map(result.locator.name, section.files)), DIM)
        for sentence in section.sentences:
            note = ", shortened" if sentence.simplified else ""
            source = paint(f"({result.place(sentence.source)}{note})", DIM)
            yield f"- {paint(sentence.text)} {source}"
            for place in map(result.place, sentence.conflicts):
                yield f"  {paint('Sources disagree:', YELLOW)} {paint(f'{place.text} ({place})')}"


def topic_lines(result: TopicsResult, paint: Paint) -> Iterator[str]:
    width = max((len(topic.keyword) for topic in result.topics), default=0)
    for topic in result.topics:
        bar = ("█" * max(1, round(topic.score * _BAR))).ljust(_BAR)
        files = counted(topic.file_count, "file")
        keyword = paint(topic.keyword.ljust(width), BOLD)
        yield f"{keyword}  {paint(bar, CYAN)}  {topic.score:.2f}  {files}"
        for place in map(result.place, topic.sentences[:1]):
            yield paint(f"  - {shortened(place.text, 110)} ({place})", DIM)


def sentence_lines(result: SentencesResult, paint: Paint) -> Iterator[str]:
    for sentence in result.sentences:
        place = result.place(sentence)
        yield f"{paint(f'{place} [{sentence.language}]', DIM)} {paint(place.text)}"
