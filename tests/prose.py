"""Random sentences from few parts, so that many repeat, contain or contradict each other."""

_THINGS = ["The pump", "The filter", "The long hose", "Every valve", "The solar timer"]
_DUTIES = ["must be drained", "must not be drained", "is rinsed", "is checked by a member"]
_TIMES = ["every 14 days", "every 30 days", "before the first frost", "after heavy rain"]
_PLACES = ["in the north garden", "behind the wooden shed", "during the growing season"]
_TAILS = ["", "", "", ", and the log book is signed", ", which keeps the pressure steady"]


def random_sentence(chance):
    thing, duty, time, place, tail = map(chance.choice, (_THINGS, _DUTIES, _TIMES, _PLACES, _TAILS))
    if chance.random() < 0.3:
        return f"{place.capitalize()}, {thing.lower()} {duty} {time}{tail}."
    return f"{thing} {duty} {time} {place}{tail}."


def random_document(chance, paragraphs):
    return "\n\n".join(
        " ".join(random_sentence(chance) for _ in range(chance.randint(1, 2)))
        for _ in range(paragraphs)
    )
