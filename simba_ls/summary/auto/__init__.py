"""The default summary: a section for each subject, of sentences that stand alone.

`plan` finds the subjects and their candidates, which `reports` rates in news and `manuals` in
documentation; `filling` chooses among them.
"""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from simba_ls.language.pipelines import pipeline_problems, pipelines_for
from simba_ls.model import Section, Summary, SummarySentence
from simba_ls.repeats.conflicts import conflicts_of
from simba_ls.summary.auto.filling import fill
from simba_ls.summary.auto.focus import relevant
from simba_ls.summary.auto.plan import Part, focused_plan, plan
from simba_ls.summary.auto.selection import Candidate
from simba_ls.summary.auto.texts import read_texts
from simba_ls.summary.auto.titles import labels_of
from simba_ls.summary.request import Request

_MAIN_FILES = 3


def summarize(request: Request) -> Summary:
    texts = read_texts(request.documents, request.progress)
    focus, notices = request.settings.summary.focus.strip(), []
    if focus and (found := relevant(texts, focus, request.progress)):
        parts = focused_plan(found, request)
    else:
        parts = plan(texts, request)
        if focus:
            notices.append(
                f"Nothing matches the focus {focus!r}, so this summary is a general one."
            )
    sections = _sections(parts, fill(parts, request), request)
    pipelines: tuple[str, ...] = ()
    if request.settings.summary.simplify:
        languages = {section.sentences[0].source.language for section in sections}
        pipelines = pipelines_for(languages)
        notices += pipeline_problems()
    return Summary("auto", sections, pipelines, tuple(notices))


def _sections(
    parts: Sequence[Part], chosen: Sequence[Sequence[Candidate]], request: Request
) -> tuple[Section, ...]:
    filled = [(part, own) for part, own in zip(parts, chosen, strict=True) if own]
    sources = [candidate.source for _, own in filled for candidate in own]
    conflicts = iter(conflicts_of(sources, request.documents, request.progress))
    groups = [list(group) for _, group in groupby(filled, key=lambda pair: pair[0].section)]
    labels = labels_of([[part for part, _ in group] for group in groups], request)
    sections = []
    for group, (title, keywords) in zip(groups, labels, strict=True):
        candidates = [candidate for _, own in group for candidate in own]
        sentences = tuple(
            SummarySentence(c.source, c.text, c.text != c.source.text, next(conflicts))
            for c in candidates
        )
        # The most typical file of each subject, then the next most typical.
        ranks = zip_longest(*(part.pool.files[:_MAIN_FILES] for part, _ in group))
        files = [text.path for rank in ranks for text in rank if text][:_MAIN_FILES]
        sections.append(Section(sentences, title, keywords, tuple(files)))
    return tuple(sections)
