"""The one line that explains a finding, in the editor and in CI alike."""

from simba_ls.model import GroupKind, Sentence
from simba_ls.repeats.differences import conflicting_words, counterpart
from simba_ls.repeats.passages import Passage
from simba_ls.report.phrases import counted
from simba_ls.report.places import Locator


def other_copy(passage: Passage, index: int) -> Sentence:
    group = passage.groups[0]
    if group.kind is GroupKind.EXACT:
        return group.sentences[0 if index else 1]
    return counterpart(group.sentences[index], group)


def explain(passage: Passage, index: int, other: Sentence, locator: Locator) -> str:
    """What one copy of a passage is to `other`, which is its `other_copy`."""
    ours, where = passage.copy(index).first, locator.place(other)
    if passage.kind is GroupKind.CONFLICT:
        here, there = conflicting_words(ours, other)
        return f"Conflicts with {where}: “{here}” here, “{there}” there."
    count = len(passage.groups)
    what = f"these {count} sentences" if count > 1 else "this sentence"
    more = f" and {counted(passage.size - 2, 'more place')}" if passage.size > 2 else ""
    if passage.template:
        return f"Template text: also in {where}{more}."
    if passage.kind is GroupKind.EXACT:
        return f"Repeated: {what} {'are' if count > 1 else 'is'} also in {where}{more}."
    if passage.kind is GroupKind.REWORDED or count > 1:
        return f"Said in nearly the same words in {where}{more}."
    if len(ours.words) < len(other.words):
        return f"Said, with more, in {where}{more}."
    return f"Part of {what} is also in {where}{more}."


def headline(passage: Passage) -> str:
    """What a passage is as a whole."""
    if passage.kind is GroupKind.CONFLICT:
        words = conflicting_words(passage.copy(0).first, other_copy(passage, 0))
        return "“{}” against “{}”".format(*words)
    what = "template text, " if passage.template else ""
    return f"{what}{counted(len(passage.groups), 'sentence')} in {passage.size} places"
