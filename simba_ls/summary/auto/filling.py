"""Filling the planned sections with sentences, within the budget and in an order for reading."""

from collections.abc import Sequence

from simba_ls.language.simplification import simplify
from simba_ls.language.words import read_words
from simba_ls.summary.auto.plan import Part
from simba_ls.summary.auto.pools import Pool
from simba_ls.summary.auto.selection import Candidate, Said, select
from simba_ls.summary.budget import Budget
from simba_ls.summary.request import Request

_SIMPLIFIED = 0.9  # the writer's own wording is kept unless cutting clearly pays
_SIMPLIFIED_PER_WORD = 0.15  # sentences offered for simplifying, for each word of the summary


def fill(parts: Sequence[Part], request: Request) -> list[list[Candidate]]:
    """The sentences of each part. One part at least has some."""
    budget, said = request.budget, Said()
    best = min(part.pool.standing for part in parts)
    chosen: list[list[Candidate]] = [[] for _ in parts]
    pools = {
        number: _with_simplified(part, request)
        for number, part in enumerate(parts)
        if part.pool.standing is best
    }
    room = budget.amount

    def add(number: int, candidates: Sequence[Candidate], amount: int) -> None:
        nonlocal room
        allowed = budget._replace(amount=min(amount, room))
        objective = pools[number].objective
        added = select(candidates, chosen[number], objective, allowed, said, request.progress)
        chosen[number] += added
        room -= sum(budget.cost(candidate.text) for candidate in added)

    # What a section leaves over goes to those after it, and then to any that can use it.
    for number, pool in pools.items():
        waiting = sum(parts[later].share for later in pools if later >= number)
        fair = max(1, round(room * parts[number].share / waiting))
        add(number, pool.candidates, _at_least_one(pool, fair, request))
    for number, pool in pools.items() if len(pools) > 1 else ():
        add(number, pool.candidates, room)
    for number, pool in pools.items():
        if all(candidate.source in said for candidate in pool.candidates):
            for follower in _followers(pool, chosen[number], said, budget._replace(amount=room)):
                chosen[number].append(follower)
                room -= budget.cost(follower.text)
    if not any(chosen):
        number, pool = next(iter(pools.items()))
        add(number, pool.leaning, room)
        chosen[number] = chosen[number][:1] or [_over_budget(pool, request)]
    return [_in_reading_order(own, part.pool) for own, part in zip(chosen, parts, strict=True)]


def _at_least_one(pool: Pool, amount: int, request: Request) -> int:
    """A small share is stretched to hold one good sentence rather than one that is merely short."""
    return max(amount, min(request.budget.cost(c.text) for c in pool.candidates[:3]))


def _with_simplified(part: Part, request: Request) -> Pool:
    pool = part.pool
    if not request.settings.summary.simplify:
        return pool
    likely = pool.candidates[: 5 + int(_SIMPLIFIED_PER_WORD * part.share * request.budget.words)]
    texts = simplify([candidate.source for candidate in likely], request.progress)
    shorter = [
        Candidate(c.source, text, read_words(text, c.source.language), _SIMPLIFIED * c.prior)
        for c, text in zip(likely, texts, strict=True)
        if text
    ]
    return pool._replace(candidates=pool.candidates + shorter)


def _followers(
    pool: Pool, chosen: Sequence[Candidate], said: Said, budget: Budget
) -> list[Candidate]:
    """The sentences that fit and that lean on the one before, where that one is in the summary."""
    places = {(c.source.path, c.source.number) for c in chosen}
    followers, room = [], budget.amount
    for candidate in sorted(pool.leaning, key=lambda c: c.source.number):
        source, cost = candidate.source, budget.cost(candidate.text)
        if (source.path, source.number - 1) in places and cost <= room and source not in said:
            followers.append(candidate)
            places.add((source.path, source.number))
            said.add(source)
            room -= cost
    return followers


def _over_budget(pool: Pool, request: Request) -> Candidate:
    one = request.budget._replace(amount=1, in_sentences=True)
    return select(pool.candidates, (), pool.objective, one, Said(), request.progress)[0]


def _in_reading_order(chosen: Sequence[Candidate], pool: Pool) -> list[Candidate]:
    """File by file, each in its own order. News starts with a lead, a manual with its main page."""
    ranks: dict[str, tuple[int, int]] = {}
    for rank, candidate in enumerate(chosen):
        path = candidate.source.path
        key = (candidate.source.number if pool.is_report else path != pool.files[0].path, rank)
        ranks[path] = min(key, ranks.get(path, key))
    return sorted(chosen, key=lambda c: (ranks[c.source.path], c.source.number))
