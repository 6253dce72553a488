"""A predicate with gaps, once they are filled, is a statement: `"_ is mortal"(socrates)` is "socrates is mortal"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from arglogic.logic.language.atoms import Atom, has_numbers
from arglogic.logic.language.formula import Formula, atom, atoms_of, substitute
from arglogic.logic.language.legend import GAP, Legend
from arglogic.logic.language.steps import Quantifier
from arglogic.logic.language.symbols import Symbol, symbols_of
from arglogic.logic.language.terms import Term
from arglogic.logic.language.variables import names_in


@lru_cache(maxsize=1 << 14)
def _as_statement(predication: Atom) -> Atom:
    """Any atom but a predicate with gaps stays as it is."""
    if not predication.arguments or predication.predicate[0] != '"' or has_numbers(predication):
        return predication
    text = _filled(predication.predicate, predication.arguments)
    return Atom.named(text) if text else predication


def _filled(name: str, arguments: Sequence[Term]) -> str | None:
    words = [_filled(term.name, term.arguments) if term.arguments else term.text for term in arguments]
    return None if None in words else Legend({}).filled(name, list(map(str, words)))


def with_gaps_filled(formula: Formula) -> Formula:
    """For a formula with no variable, so that a statement is one atom whether or not its text quantifies."""
    return Formula(tuple([_as_statement(step) if isinstance(step, Atom) else step for step in formula.postfix]))


def with_one_spelling(formulas: Sequence[Formula]) -> Sequence[Formula]:
    """The formulas with one atom for each statement, however they divide it into a predicate and names.

    A plain statement is opened only at a name that the formulas have, since "nobody is mortal" names no one.
    """
    atoms = atoms_of(formulas)
    if not any(one.arguments and one.predicate[0] == '"' for one in atoms):
        return formulas
    variables = {step.variable for formula in formulas for step in formula.postfix if isinstance(step, Quantifier)}
    ground = [one for one in atoms if variables.isdisjoint(names_in(one))]
    symbols = symbols_of(formulas)
    names = {s.text: Term(s.name) for s in symbols if not (s.is_predicate or s.arity or s.name in variables)}
    spellings: dict[Atom, Atom] = {}
    for one in sorted(ground, key=lambda one: -len(one.arguments)):
        spellings.setdefault(_as_statement(one), one)
    for one, predicate in product((one for one in ground if not one.arguments), _with_one_gap(symbols)):
        if spellings[one] == one and (name := names.get(_in_the_gap(one, predicate))):
            spellings[one] = Atom(predicate.name, (name,))
    # Under a quantifier, a predication may be needed in its own spelling.
    changing = [one for one in ground if not (variables and one.arguments)]
    changed = {one: Formula((new,)) for one in changing if (new := spellings[_as_statement(one)]) != one}
    return [substitute(formula, changed) for formula in formulas] if changed else formulas


def with_gaps_opened(formula: Formula, beside: Formula) -> Formula:
    """Open the statements that are one of another formula's predicates about a single word."""
    opened = {}
    for one, predicate in product(atoms_of([formula]), _with_one_gap(symbols_of([beside]))):
        if not one.arguments and re.fullmatch(r"(?:the )?\w+", word := _in_the_gap(one, predicate)):
            opened[one] = atom(predicate.text, word)
    return substitute(formula, opened)


def _with_one_gap(symbols: Sequence[Symbol]) -> list[Symbol]:
    return [s for s in symbols if s.is_predicate and s.arity == 1 and re.search(rf"(?<!\w){GAP}(?!\w)", s.text)]


def _in_the_gap(statement: Atom, predicate: Symbol) -> str:
    """The words that turn the predicate into the statement, or nothing."""
    before, _, after = predicate.text.partition(GAP)
    words = statement.text.removeprefix(before).removesuffix(after)
    return words if f"{before}{words}{after}" == statement.text else ""
