"""Read a text with a person's corrections to what some of its statements say.

A correction takes the place of a statement's formula before the steps are found, so the verdicts and the notes are
those of the corrected text. It may be a formula or plain English. English, and each statement that a formula has in
quotes, is read beside the text's own sentences, so that both get the same atoms.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from arglogic.errors import InputError
from arglogic.logic.language import (
    AND,
    GAP,
    Atom,
    Formula,
    Kind,
    Note,
    Symbol,
    atoms_of,
    connect,
    declarations_of,
    rename,
    spell_predicate,
    substitute,
    symbols_of,
    with_gaps_filled,
    with_gaps_opened,
)
from arglogic.logic.syntax import Argument, Text, parse_texts
from arglogic.nl.english import Reading, Statement, affirmed, read_statements
from arglogic.nl.readers.discourse import Discourse
from arglogic.nl.readers.preparing import Prepared
from arglogic.nl.text import CleanText, Passage, Sentence, clean, lay_out

_Placed: TypeAlias = tuple[Sentence, str]
"""Some English, with the sentence that it corrects."""

_SIGNS = re.compile(r'[&|~∧∨→↔¬∀∃⊃"(=<>]')
_SOMEONE = "Zed"  # fills a predicate's gap, so that the grammar can read it


class CorrectableLine(NamedTuple):
    """A statement of the text."""

    key: str
    """Its sentence, with a number after a line break if it is not the first from there. It outlasts other edits."""
    source: str
    as_read: Formula
    formula: Formula
    error: str = ""
    """Why its correction could not be used."""


class Corrected(NamedTuple):
    discourse: Discourse
    lines: list[CorrectableLine]

    def read(self, _: Passage) -> list[Argument]:
        """As a `Reader` of the passage that was corrected."""
        return self.discourse.arguments()

    def line_of(self, source: str, formula: Formula) -> CorrectableLine | None:
        """None for what is no statement of the text, such as a calculation."""
        filled = with_gaps_filled(formula)
        return next(
            (line for line in self.lines if (line.source, with_gaps_filled(line.formula)) == (source, filled)), None
        )


class _Correction(NamedTuple):
    formula: Formula | None
    """None if it is in English."""
    english: tuple[str, ...]
    """That, or else the statements that the formula has in quotes."""
    notes: tuple[Note, ...] = ()


def with_corrections(passage: Passage, texts: Mapping[str, str]) -> Corrected:
    """`texts` are by the keys of their lines. Raises `InputError` only for the passage itself."""
    original = Discourse.of(passage)
    stated = _stated(original.reading)
    formulas = list(map(_formula, stated.values()))
    corrections, errors = {}, {}
    for key in stated.keys() & texts.keys():
        try:
            corrections[key] = _parsed(texts[key], formulas)
        except InputError as error:
            errors[key] = str(error)
    reading = _corrected(original, corrections, errors) if corrections else original.reading
    now = _stated(reading)
    lines = [
        CorrectableLine(
            key, statement.source, _formula(statement), _formula(now.get(key, statement)), errors.get(key, "")
        )
        for key, statement in stated.items()
    ]
    return Corrected(replace(original, reading=reading), lines)


def _stated(reading: Reading) -> dict[str, Statement]:
    """By key, the statements that have a formula."""
    stated, counts = {}, Counter[str]()
    for statement in (*reading.statements, *reading.background):
        if statement.formula:
            counts[statement.source] += 1
            number = counts[statement.source]
            stated[statement.source if number == 1 else f"{statement.source}\n{number}"] = statement
    return stated


def _formula(statement: Statement) -> Formula:
    assert statement.formula
    return statement.formula


def _parsed(text: str, others: Sequence[Formula]) -> _Correction:
    if not text.strip():
        raise InputError("it is empty", "Write a formula, or say it in plain English.")
    try:
        parsed = parse_texts([Text(text)], "standard", others, declarations_of(others))
    except InputError:
        if _SIGNS.search(text) or " " not in text.strip():
            raise
        return _Correction(None, (text,))
    formula = _with_the_readers_predicates(parsed.formulas[0], symbols_of(others))
    known = set(atoms_of(map(with_gaps_filled, others)))
    quoted = (atom.text for atom in atoms_of([formula]) if not atom.arguments and atom not in known)
    return _Correction(formula, tuple(words for words in quoted if " " in words), tuple(parsed.notes))


def _with_the_readers_predicates(formula: Formula, known: Sequence[Symbol]) -> Formula:
    """The reader spells `"_ is a doctor"` without its article."""
    names = {}
    for symbol in symbols_of([formula]):
        if symbol.is_predicate and symbol.arity == 1 and symbol.text.startswith(f"{GAP} ") and symbol not in known:
            said = affirmed(symbol.text.replace(GAP, _SOMEONE, 1))
            words = Atom(said.name).text
            if not said.negated and words.startswith(f"{_SOMEONE.lower()} "):
                names[symbol] = spell_predicate(words.replace(_SOMEONE.lower(), GAP, 1), 1)
    return rename(formula, names)


def _corrected(original: Discourse, corrections: Mapping[str, _Correction], errors: dict[str, str]) -> Reading:
    """A correction that states nothing is added to `errors`."""
    before = _stated(original.reading)
    english = [(before[key].sentence, text) for key, correction in corrections.items() for text in correction.english]
    reading, meant = _read_beside(original.prepared, english)
    stated = _stated(reading)
    new: dict[Statement, Statement] = {}
    for key, correction in corrections.items():
        of_english = {text: meant[before[key].sentence, text] for text in correction.english}
        if key in stated and all(of_english.values()):
            new[stated[key]] = _restated(stated[key], correction, of_english)
        else:
            errors[key] = "no statement was found in it"

    def updated(statements: Sequence[Statement]) -> list[Statement]:
        return [_opened(new.get(statement, statement), list(new.values())) for statement in statements]

    reading = reading._replace(statements=updated(reading.statements), background=updated(reading.background))
    return _with_lone_symbols_noted(reading, corrections.keys() - errors.keys())


def _read_beside(prepared: Prepared, english: Sequence[_Placed]) -> tuple[Reading, dict[_Placed, list[Statement]]]:
    """The passage's reading with the English in it, and apart from that the statements of each piece of English.

    Each is read just before the sentence that it corrects, so that its pronouns stand for what that one's do.
    """
    whole, spans = prepared.text.text, {}
    for placed in dict.fromkeys(english):
        start = len(whole) + 2
        whole += "\n\n" + clean(placed[1]).text
        spans[placed] = start, len(whole)
    origins = [*prepared.text.origins, *[prepared.text.origins[-1]] * (len(whole) - len(prepared.text.text))]
    text = CleanText(whole, origins)
    added = {sentence: placed for placed, span in spans.items() for sentence in lay_out(text, *span)}
    in_order = []
    for own in prepared.sentences:
        in_order += [sentence for sentence, (corrected, _) in added.items() if corrected == own]
        in_order.append(own)
    reading = read_statements(text, in_order)
    meant: dict[_Placed, list[Statement]] = {placed: [] for placed in spans}
    for statement in reading.statements:
        if statement.sentence in added and statement.formula:
            meant[added[statement.sentence]].append(statement)
    return reading._replace(statements=[one for one in reading.statements if one.sentence not in added]), meant


def _restated(statement: Statement, correction: _Correction, of_english: Mapping[str, list[Statement]]) -> Statement:
    meant = {text: connect(AND, map(_formula, of_english[text])) for text in correction.english}
    if correction.formula is None:
        (formula,) = meant.values()
    else:
        quoted = (atom for atom in atoms_of([correction.formula]) if atom.text in meant)
        formula = substitute(correction.formula, {atom: meant[atom.text] for atom in quoted})
    notes = [note for text in correction.english for part in of_english[text] for note in part.notes]
    return replace(statement, formula=formula, notes=(*correction.notes, *notes), may_qualify=False, is_general=False)


def _opened(statement: Statement, corrected: Sequence[Statement]) -> Statement:
    """The reader leaves "Socrates is human" closed until something is said of all that is human."""
    if not statement.formula:
        return statement
    formula = statement.formula
    for other in corrected:
        formula = with_gaps_opened(formula, _formula(other))
    return replace(statement, formula=formula)


def _with_lone_symbols_noted(reading: Reading, keys: set[str]) -> Reading:
    stated = _stated(reading)
    noted = {}
    for key in keys:
        others = [_formula(other) for other in stated.values() if other is not stated[key]]
        texts = (f"In your correction, {name} is in no other line." for name in _lone(_formula(stated[key]), others))
        noted[stated[key]] = stated[key].with_notes(*(Note(Kind.NEAR_MISS, text) for text in texts))
    return reading._replace(statements=[noted.get(statement, statement) for statement in reading.statements])


def _lone(formula: Formula, others: Sequence[Formula]) -> Iterator[str]:
    elsewhere = set(symbols_of([*others, *map(with_gaps_filled, others)]))
    for symbol in symbols_of([formula]):
        if others and not symbol.is_number and symbol not in elsewhere:
            yield symbol.name
