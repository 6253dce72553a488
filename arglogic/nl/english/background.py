"""What a passage takes for granted: that the order is an order, that Ann is not Bob, and that Ann has friends."""

from dataclasses import replace
from itertools import combinations

from arglogic.logic.language import TOP, Formula, Kind, Note
from arglogic.nl.english.atoms import Atoms
from arglogic.nl.english.entities import Scope
from arglogic.nl.english.meaning import Meanings
from arglogic.nl.english.mentions import Postulate, is_name, note_at
from arglogic.nl.english.phrases import Relative
from arglogic.nl.english.quantifiers import all_of
from arglogic.nl.text import as_sentence

MOST_NAMES = 30
"""Of those that are all taken to differ from each other. Past it there is a caveat."""


def descriptions(meanings: Meanings, count: int) -> list[Postulate]:
    """`count` is the number of the passage's statements."""
    usage, found = meanings.usage, []
    for entity, noun, number in list(meanings.described.values()):
        head, has_relative = usage.head(noun), any(isinstance(modifier, Relative) for modifier in noun.modifiers)
        if not noun.plural and (head in usage.live or head in usage.generic or has_relative):
            meanings.statement, start = min(number, count - 1), len(meanings.notes)
            formula = all_of(list(meanings.describe(replace(noun, owner=None), entity, Scope())))
            found.append(_postulate(meanings, formula, as_sentence(f"{entity.text} fits that description"), start))
    return [postulate for postulate in found if postulate.formula != TOP]


def groups(meanings: Meanings, count: int) -> list[Postulate]:
    """To speak of "all of Ann's friends" is to suppose that she has some."""
    found = []
    for noun, number in list(meanings.groups):
        meanings.statement, start = min(number, count - 1), len(meanings.notes)
        formula = meanings.quantify(noun, "some", Scope(), lambda *_: TOP)
        found.append(_postulate(meanings, formula, f'There is at least one of "{meanings.quote(noun)}".', start))
    return found


def _postulate(meanings: Meanings, formula: Formula, source: str, start: int) -> Postulate:
    """The doubts since `start` are about the postulate, and not about the sentence that it comes from."""
    doubts = [note.text for _, note in meanings.notes[start:] if note.kind is Kind.UNSAFE]
    del meanings.notes[start:]
    return Postulate(formula, source, meanings.statement, doubt=as_sentence("; ".join(doubts)) if doubts else "")


def distinct_names(atoms: Atoms) -> tuple[list[Postulate], list[tuple[int, Note]]]:
    """That two names are two things matters only where an identity has a variable."""
    identities = [mention for mention in atoms.mentions if mention.verb == "="]
    general = [mention for mention in identities if any(slot.varies for slot in mention.slots)]
    if not general:
        return [], []
    in_doubt = {slot.key for each in identities if not any(s.varies for s in each.slots) for slot in each.slots}
    slots = (slot for mention in atoms.mentions for slot in mention.slots)
    names = {slot.key: slot for slot in slots if is_name(slot) and slot.key not in in_doubt}
    singled_out = {slot.key for mention in general for slot in mention.slots if slot.key in names}
    pairs = [(first, second) for first in sorted(singled_out) for second in names if first != second]
    counts = any(all(slot.varies for slot in mention.slots) for mention in general)
    pairs += combinations(list(names)[:MOST_NAMES], 2) if counts else ()
    postulates = [
        Postulate(
            Formula.compare(atoms.term(names[first]), "!=", atoms.term(names[second])),
            f"{names[first].text} is not {names[second].text}.",
            0,
        )
        for first, second in dict.fromkeys(tuple(sorted(pair)) for pair in pairs)
    ]
    text = f"only the first {MOST_NAMES} names are taken to stand for different things"
    is_cut_short = counts and len(names) > MOST_NAMES
    return postulates, [note_at(general[0].statement, Kind.CLOSED, text, general[0].at)] if is_cut_short else []
