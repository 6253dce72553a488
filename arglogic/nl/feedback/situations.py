"""Models and countermodels in words."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from arglogic.logic.language import NUMBER, THING, Atom, Legend, Symbol, Term
from arglogic.logic.solving import Situation
from arglogic.nl.feedback.readback import as_fact, term_in_english

if TYPE_CHECKING:
    from arglogic.logic.solving import Structure
    from arglogic.proofs import Fault

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_LISTED = 30
_ANY = "\0"  # stands for a subject, until it is known whether a meaning starts with it


def situation(model: Situation, meanings: Mapping[str, str]) -> str:
    """An assignment is a clause: "the street is wet, and it does not rain". A structure is whole sentences."""
    if isinstance(model, dict):
        return _facts(model, meanings) or "anything is the case"
    sentences = [re.sub(r"^the ", "The ", sentence) for sentence in _described(model, meanings)]
    listed = " ".join(sentences[:_MOST_LISTED])
    return f"{listed} (The rest is left out.)" if len(sentences) > _MOST_LISTED else listed


def when(model: Situation, meanings: Mapping[str, str]) -> str:
    """The end of a sentence such as "It is true …"."""
    words = situation(model, meanings)
    return f"when {words}." if isinstance(model, dict) else f"in this situation. {words}"


def fault_in_words(fault: "Fault") -> str:
    if fault.countermodel is None:
        return fault.cause
    return f"{fault.cause} It is false, and the lines that it may use are true, {when(fault.countermodel, {})}"


def _facts(model: Mapping[str, bool], meanings: Mapping[str, str]) -> str:
    legend = Legend(meanings)
    facts = [as_fact(Atom.named(name), model[name], legend) for name in sorted(model, key=lambda name: not model[name])]
    return ", and ".join(filter(None, (", ".join(facts[:-1]), *facts[-1:])))


def _described(structure: "Structure", meanings: Mapping[str, str]) -> Iterator[str]:
    legend = Legend(meanings)
    entries = structure.signature.entries if structure.signature else {}

    def word(name: str, row: Sequence[str] = ()) -> str:
        return term_in_english(Term(name, tuple(map(Term, row))), legend)

    size = len(structure.domain)
    if not structure.signature or any(THING in (*entry.arguments, entry.result) for entry in entries.values()):
        count = _COUNTS[size] if size < len(_COUNTS) else f"{size:,}"
        yield f"Take {count} thing{'s' if size > 1 else ''}, {_listed([word(thing) for thing in structure.domain])}."
    if structure.numbers:
        yield f"Take {_listed([f'{variable} to be {value}' for variable, value in structure.numbers.items()])}."
    classes: dict[str, list[str]] = {}
    relations = []
    for (name, arity), rows in _by_arity(structure).items():
        said = legend.filled(name, [_ANY]) if arity == 1 else None
        if (symbol := Symbol(name, arity, True)) in entries and set(entries[symbol].arguments) != {THING}:
            relations += _cases(structure, symbol, legend)
        elif arity == 1 and (said is None or said.startswith(f"{_ANY} ")):
            classes[said[2:] if said else f"is {_with_article(name)}"] = [word(thing) for (thing,) in rows]
        else:
            relations.append(_relation(name, arity, [[word(thing) for thing in row] for row in rows], size, legend))
    yield from _classes(classes, [word(thing) for thing in structure.domain])
    yield from _named(structure, word)
    yield from relations
    if structure.statements:
        yield f"Here {_facts({Term(name).text: value for name, value in structure.statements.items()}, meanings)}."
    for name, table in structure.functions.items():
        if name == "/":
            cases = _listed([f"{row[0]} / 0 is taken to be {value}" for row, value in table.items()])
            yield f"This divides by zero, which has no set result: {cases}."
        elif table:
            yield _listed([_has_value(word(name, row), word(value)) for row, value in table.items()]) + "."


def _named(structure: "Structure", word: Callable[[str], str]) -> Iterator[str]:
    """What each name stands for, unless it is the thing of that name."""
    values = []
    for name, value in structure.names.items():
        if value not in structure.domain or value[0] in "-0123456789":
            values.append(_has_value(word(name), word(value)))
        elif name != value:
            yield _has_value(word(name), f"the same thing as {word(value)}") + "."
    if values:
        yield f"{_listed(values)}."


def _cases(structure: "Structure", predicate: Symbol, legend: Legend) -> list[str]:
    """For a predicate of numbers, dates or choices, whose rows may not be all that it is true of."""
    from arglogic.logic.solving import written

    assert structure.signature
    sorts, facts = structure.signature[predicate].arguments, []
    for row, is_true in structure.interpretation.tables[predicate].items():
        atom = Atom(predicate.name, tuple(Term(written(value, sort)) for value, sort in zip(row, sorts, strict=True)))
        facts.append(as_fact(atom, bool(is_true), legend))
    return [f"Here {_listed(facts)}."] if facts else []


def _has_value(term: str, value: str) -> str:
    return term.replace(NUMBER, value, 1) if NUMBER in term else f"{term} is {value}"


def _by_arity(structure: "Structure") -> dict[tuple[str, int], list[tuple[str, ...]]]:
    tables: dict[tuple[str, int], list[tuple[str, ...]]] = {key: [] for key in structure.arities}
    for name, rows in structure.predicates.items():
        for row in rows:
            tables[name, len(row)].append(row)
    return tables


def _classes(classes: Mapping[str, list[str]], things: list[str]) -> Iterator[str]:
    """`classes` has the members for each verb phrase, such as "is a Dog". Those with the same members go together."""
    phrases: dict[tuple[str, ...], list[str]] = {}
    for phrase, members in classes.items():
        phrases.setdefault(tuple(thing for thing in things if thing in members), []).append(phrase)
    for shared, together in sorted(phrases.items(), key=lambda item: not item[0]):
        if not shared:
            yield f"Nothing {_listed(_without_repeated_is(together), 'or')}."
        elif len(shared) == len(things):
            yield f"{'It' if len(things) == 1 else 'Everything'} {_listed(_without_repeated_is(together))}."
        else:
            subject = f"Each of {_listed(shared)}, and nothing else," if shared[1:] else f"Only {shared[0]}"
            yield from (f"{subject} {phrase}." for phrase in together)


def _without_repeated_is(phrases: list[str]) -> list[str]:
    all_have_it = all(phrase.startswith("is ") for phrase in phrases)
    return [phrase.removeprefix("is ") if n and all_have_it else phrase for n, phrase in enumerate(phrases)]


def _relation(name: str, arity: int, rows: list[list[str]], size: int, legend: Legend) -> str:
    variables = list("xyz"[:arity]) if arity <= 3 else [f"x{place}" for place in range(1, arity + 1)]
    general = legend.filled(name, variables)
    if not rows:
        return f"There is no case in which {general}." if general else f"{name} never holds."
    cases = _listed([legend.filled(name, row) or f"{name}({', '.join(row)})" for row in rows])
    only = len(rows) < size**arity
    if general:
        return f"The only case{'s are' if rows[1:] else ' is'} that {cases}." if only else f"Here {cases}."
    said = f"{cases} {'holds' if len(rows) == 1 else 'hold'}"
    return f"{said}, and no other case of {name}." if only else f"{said}."


def _with_article(name: str) -> str:
    return name if len(name) == 1 else f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"


def _listed(words: Sequence[str], last: str = "and") -> str:
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 1], f"{len(words) - _MOST_LISTED + 1:,} more"]
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), words[-1])))
