"""How two wordings differ, for people to read."""

from collections import Counter
from collections.abc import Callable

from simba_ls.language.words import word_spans
from simba_ls.model import Group, Sentence
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.comparison import Comparison
from simba_ls.repeats.verdicts import judge


def marked(
    sentence: Sentence, other: Sentence, plain: Callable[[str], str], mark: Callable[[str], str]
) -> str:
    """The sentence, with what `other` lacks put through `mark` and the rest through `plain`."""
    spans = list(word_spans(sentence))
    text, done, pieces = sentence.block.text, sentence.text_start, []
    for run in _runs(_own_words(sentence, other)):
        start, end = spans[run[0]][0], spans[run[-1]][1]
        pieces += [plain(text[done:start]), mark(text[start:end])]
        done = end
    return " ".join("".join([*pieces, plain(text[done : sentence.text_end])]).split())


def counterpart(sentence: Sentence, group: Group) -> Sentence:
    """The member that best explains why `sentence` is in the group."""
    wordings = {s.key: s for s in reversed(group.sentences) if s.key != sentence.key}
    others = sorted(wordings.values())
    alike = (s for s in others if (verdict := judge(sentence, s)) and verdict.kind is group.kind)
    copies = (s for s in group.sentences if s is not sentence)
    return next(alike, None) or next(iter(others), None) or next(copies)


def conflicting_words(one: Sentence, other: Sentence) -> tuple[str, str]:
    """The words in which two conflicting sentences disagree: "30 days" and "90 days"."""
    claims = Claim(one), Claim(other)
    chosen: list[list[int]] = []
    for claim, opposed, numbers in zip(
        claims, reversed(claims), Comparison(*claims).own_numbers, strict=True
    ):
        own = _own_words(claim.sentence, opposed.sentence)
        words = {i for i in own if claim.terms[i] or i in claim.negations}
        for number in numbers:
            words.update(number.words, [number.words.stop] if number.counted else [])
        chosen.append(sorted(words))
    if not any(chosen):
        chosen = [_own_words(one, other), _own_words(other, one)]
    for side, opposed_side in ((0, 1), (1, 0)):
        if chosen[side] and not chosen[opposed_side]:
            chosen[side], chosen[opposed_side] = _in_context(
                chosen[side][0], claims[side], claims[opposed_side]
            )
    return _quote(one, chosen[0]), _quote(other, chosen[1])


def _in_context(negation: int, negated: Claim, plain: Claim) -> tuple[list[int], list[int]]:
    """A negation has nothing to stand against, so show both with the words around it."""
    around = list(range(max(0, negation - 1), min(len(negated.words), negation + 2)))
    same = {negated.sequence[i] for i in around}
    nearest = sorted(range(len(plain.words)), key=lambda i: abs(i - negation))
    found = {plain.sequence[i]: i for i in reversed(nearest) if plain.sequence[i] in same}
    anchors = sorted(found.values()) or nearest[:1]
    return around, list(range(anchors[0], min(anchors[-1], anchors[0] + 3) + 1))


def _own_words(sentence: Sentence, other: Sentence) -> list[int]:
    spare = Counter(word.folded for word in other.words)
    own = []
    for index, word in enumerate(sentence.words):
        spare[word.folded] -= 1
        if spare[word.folded] < 0:
            own.append(index)
    return own


def _runs(indexes: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in indexes:
        if runs and runs[-1][-1] == index - 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def _quote(sentence: Sentence, indexes: list[int]) -> str:
    spans = list(word_spans(sentence))
    pieces = (sentence.block.text[spans[run[0]][0] : spans[run[-1]][1]] for run in _runs(indexes))
    return " … ".join(" ".join(piece.split()) for piece in pieces)
