"""Whether a parse shows that words between commas can go, and which commas go with them.

English pipelines label a parse in the ClearNLP style and Portuguese ones in Universal
Dependencies, so each relation has two names.
"""

from typing import TYPE_CHECKING, NamedTuple

from simba_ls.language.words import Span

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_RELATIVE = ("relcl", "acl:relcl")
_SUBJECT = ("nsubj", "nsubjpass", "nsubj:pass")
_SET_OFF = ("prep", "obl", "advcl", "ccomp")  # before its verb, each needs a comma of its own
_NOUN = ("NOUN", "PROPN")


class Aside(NamedTuple):
    start: int  # after the comma and the space
    end: int
    relative: bool  # else it may be an apposition


def removable_span(doc: "Doc", aside: Aside, quantifiers: frozenset[str]) -> Span | None:
    """What to cut from the parsed text to be rid of the aside, if it is one."""
    span = doc.char_span(aside.start, aside.end)
    if span is None or span.start < 2 or not _is_one_clause(doc):
        return None
    root, noun = span.root, span.root.head
    if [token.i for token in _words(root)] != [token.i for token in span if not token.is_punct]:
        return None
    if noun.i >= span.start or noun.pos_ not in _NOUN or _is_quantified(noun, quantifiers):
        return None
    if not (_is_relative(root) if aside.relative else _is_apposition(root)):
        return None
    if span.end >= len(doc) - 1:
        # In "it holds a value, which differs in each test" the clause is the news.
        is_new = aside.relative and any("Definite=Ind" in child.morph for child in noun.lefts)
        return None if is_new else (aside.start - 2, aside.end)
    commas = _commas_to_cut(noun, span.end)
    return (aside.start - 2, aside.end + commas - 1) if commas else None


def _words(root: "Token") -> list["Token"]:
    return [token for token in root.subtree if not token.is_punct]


def _is_one_clause(doc: "Doc") -> bool:
    """A parse in several pieces, or with no subject and verb, is too doubtful to cut by."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1:
        return False
    return roots[0].pos_ in ("VERB", "AUX") or any(t.dep_ == "cop" for t in roots[0].children)


def _is_quantified(noun: "Token", quantifiers: frozenset[str]) -> bool:
    return any(child.lower_ in quantifiers for child in noun.lefts)


def _is_relative(root: "Token") -> bool:
    noun = root.head
    # "Users, who have a key, can enter" is often meant to restrict, commas or not.
    is_generic = (
        noun.pos_ == "NOUN"
        and noun.dep_ in _SUBJECT
        and "Number=Plur" in noun.morph
        and not any(child.dep_ in ("det", "poss", "nummod") for child in noun.lefts)
    )
    # A Portuguese clause in the subjunctive says what kind is wanted.
    return root.dep_ in _RELATIVE and not is_generic and "Mood=Sub" not in root.morph


def _is_apposition(root: "Token") -> bool:
    """A name beside a description. Two names or two descriptions may be a list or an address."""
    noun = root.head
    if root.dep_ != "appos" or noun.dep_ in ("conj", "appos"):
        return False
    if any(child.dep_ in ("conj", "cc", "appos") and child != root for child in noun.children):
        return False
    if any(child.dep_ in ("conj", "cc") for child in root.children):
        return False
    if noun.pos_ == "PROPN":
        return root.pos_ == "NOUN" and root.text.islower()
    # Without its name the description must still say who: "the minister of defence".
    is_specific = any(child.dep_ in ("nmod", "prep", "poss") for child in noun.children)
    is_name = all(token.pos_ == "PROPN" for token in _words(root))
    return is_name and is_specific and noun.dep_ in _SUBJECT


def _commas_to_cut(noun: "Token", comma: int) -> int:
    """2 when the closing comma is the aside's alone, 1 when the sentence needs it, 0 in doubt."""
    doc, phrase = noun.doc, noun
    if _words(noun)[-1].i > comma:
        return 0
    while phrase.head != phrase and _words(phrase.head)[-1].i < comma:
        phrase = phrase.head
    if phrase.head.i < comma:
        return 0
    commas = sum(token.text == "," for token in doc[_words(phrase)[0].i : comma])
    if phrase.dep_ in _SUBJECT and commas == 1:
        following = doc[comma + 1]
        return 2 if following.is_lower and following.pos_ in ("VERB", "AUX", "ADV", "PRON") else 0
    return 1 if phrase.dep_ in _SET_OFF and commas == 1 else 0
