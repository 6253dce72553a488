"""Hold formulas against the grammar's, where it is sure of their sentences.

The two must have the same logic under one naming of symbols for all the sentences. One sentence alone could not show
a converse, which is the same formula with its two symbols swapped. Words count only where two atoms have just the same
ones, and then they are one atom. Formulas that divide a sentence differently are not compared.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

from arglogic.logic.language import (
    CAVEATS,
    NOT,
    OR,
    XOR,
    Atom,
    Comparison,
    Formula,
    Kind,
    Quantifier,
    Step,
    atoms_of,
    evaluate,
    quote,
)
from arglogic.nl.english import lexicon, read_statements, words
from arglogic.nl.feedback import in_english
from arglogic.nl.text import Sentence, clean, clipped
from arglogic.nl.translation.lines import Doubt, Line
from arglogic.nl.translation.scenes import quantifiers_of

_MOST_ATOMS = 4
_MOST_NAMINGS = 500
_COLUMNS = (0xAAAA, 0xCCCC, 0xF0F0, 0xFF00)  # a truth table for that many atoms
_ALL_ROWS = 0xFFFF
_NO_CONTENT = words.BE | {"a", "an", "the", "it"}

_Naming: TypeAlias = dict[object, tuple[str, bool]]
"""For each of the grammar's symbols, the model's, and whether that is its opposite."""


class _Pair(NamedTuple):
    line: Line
    by_grammar: Formula
    namings: list[_Naming]


def disagreements(lines: Sequence[Line], meanings: Mapping[str, str], are_rules: bool = False) -> Iterator[Doubt]:
    """A policy's rule may take its condition from a heading, so it is compared only with a conditional."""
    small = [line for line in lines if _is_small(line.formula) and not line.is_unread]
    sure, grammar_meanings = _by_grammar(small)
    pairs = []
    for line, by_grammar in sure.items():
        if are_rules and by_grammar.operator != "implies":
            continue
        rivals = [formula for formula in (line.formula, *line.other_readings) if _is_comparable(formula, by_grammar)]
        if line.formula in rivals:
            namings = [naming for rival in rivals for naming in _namings(rival, by_grammar, meanings)]
            pairs.append(_Pair(line, by_grammar, namings))
    joint: list[_Naming] = [{}]
    # Plain facts leave little choice, so they go first, and a rule that does not fit them gets the blame.
    for line, by_grammar, namings in sorted(pairs, key=lambda pair: len(pair.by_grammar.postfix)):
        fitting = [old | new for old in joint for new in namings if all(old.get(k, v) == v for k, v in new.items())]
        if len(fitting) > _MOST_NAMINGS:
            continue
        if fitting:
            joint = fitting
            continue
        theirs, ours = in_english(line.formula, meanings), in_english(by_grammar, grammar_meanings)
        yield Doubt(line, Kind.DISAGREEMENT, f'the formula says "{clipped(theirs)}", and the grammar "{clipped(ours)}"')


def _is_small(formula: Formula) -> bool:
    plain = _with_thresholds(formula)
    if any(isinstance(step, Comparison) for step in plain.postfix):
        return False
    return 0 < len(atoms_of([plain])) <= _MOST_ATOMS


def _with_thresholds(formula: Formula) -> Formula:
    """Each threshold becomes an atom, so that `fee <= 30` is the denial of `fee > 30`."""
    steps: list[Step] = []
    for step in formula.postfix:
        if isinstance(step, Comparison) and step.relation != "=" and step.right.is_number:
            side = "over" if step.relation in (">", "<=") else "under"
            steps.append(Atom(quote(f"{side} {step.right.amount.value}")))
            steps += [NOT] if step.relation in ("<=", ">=") else []
        else:
            steps.append(step)
    return Formula(tuple(steps))


def _by_grammar(lines: Sequence[Line]) -> tuple[dict[Line, Formula], Mapping[str, str]]:
    """The formulas of the lines that the grammar reads with no caveat, and its meanings."""
    if not lines:
        return {}, {}
    text, start = clean("\n".join(line.words for line in lines)), 0
    sentences = []
    for line in lines:
        sentences.append(Sentence(text.place((start, start + len(line.words)))))
        start += len(line.words) + 1
    reading = read_statements(text, sentences, as_worded=True)
    sure = {}
    for line, sentence in zip(lines, sentences, strict=True):
        own = [statement for statement in reading.statements if statement.sentence == sentence]
        if len(own) == 1 and own[0].formula and all(n.kind not in CAVEATS - {Kind.NEAR_MISS} for n in own[0].notes):
            sure[line] = own[0].formula
    return sure, reading.meanings


def _is_comparable(formula: Formula, by_grammar: Formula) -> bool:
    if not (_is_small(formula) and _is_small(by_grammar)):
        return False
    theirs, ours = (atoms_of([_with_thresholds(one)]) for one in (formula, by_grammar))
    return len(theirs) == len(ours) and len(quantifiers_of(formula)) == len(quantifiers_of(by_grammar))


def _namings(formula: Formula, by_grammar: Formula, meanings: Mapping[str, str]) -> Iterator[_Naming]:
    """Each way to pair off the atoms under which the two formulas have one truth table."""
    if sorted(quantifiers_of(formula)) != sorted(quantifiers_of(by_grammar)):
        return
    formula, by_grammar = _with_thresholds(formula), _with_thresholds(by_grammar)
    theirs, ours = atoms_of([formula]), atoms_of([by_grammar])
    table = _truth_table(formula, dict(zip(theirs, _COLUMNS, strict=False)))
    by_words = {_words(atom, formula, meanings): position for position, atom in enumerate(theirs)}
    same = [by_words.get(_words(atom, by_grammar, {})) if len(by_words) == len(theirs) else None for atom in ours]
    for order in permutations(range(len(theirs))):
        if any(fixed not in (None, position) for fixed, position in zip(same, order, strict=True)):
            continue
        # The model may write "late" as the opposite of "on time".
        for opposites in product(*([False] if fixed is not None else [False, True] for fixed in same)):
            paired = list(zip(ours, order, opposites, strict=True))
            columns = {atom: ~_COLUMNS[position] if flip else _COLUMNS[position] for atom, position, flip in paired}
            if _truth_table(by_grammar, columns) == table:
                yield {
                    _key(atom, theirs[position]): (theirs[position].predicate, flip) for atom, position, flip in paired
                }


def _truth_table(formula: Formula, columns: Mapping[Atom, int]) -> int:
    """With no quantifiers. The grammar cannot tell whether an "or" excludes both, so neither does this."""
    steps = (OR if step is XOR else step for step in formula.postfix if not isinstance(step, Quantifier))
    return evaluate(Formula(tuple(steps)), columns.__getitem__) & _ALL_ROWS


def _words(atom: Atom, formula: Formula, meanings: Mapping[str, str]) -> frozenset[str]:
    variables = {step.variable for step in formula.postfix if isinstance(step, Quantifier)}
    said = re.findall(r"[A-Z]?[a-z0-9]+|[^\W_]+", in_english(Formula((atom,)), meanings))
    return frozenset(lexicon.word_stem(word) for word in map(str.lower, said) if word not in _NO_CONTENT | variables)


def _key(ours: Atom, theirs: Atom) -> object:
    """A predicate has one counterpart, unless the model has put some of its arguments into the name."""
    return ours.predicate if len(ours.arguments) == len(theirs.arguments) else ours
