"""Uses of symbols that the grammar allows, but that are likely to be slips."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from arglogic.logic.language import (
    THING,
    Comparison,
    Formula,
    Kind,
    Note,
    Quantifier,
    Symbol,
    Term,
    atoms_of,
    free_names,
    is_known,
    names_in,
    steps_of,
    symbols_of,
    terms_of,
    typed,
    unit_named,
    with_scopes,
)


def likely_slips(premises: Sequence[Formula], conclusion: Formula) -> Iterator[Note]:
    """Caveats for a first-order argument."""
    places = {f"premise {number}": premise for number, premise in enumerate(premises, 1)}
    places["the conclusion"] = conclusion
    yield from _about_variables(places)
    yield from _about_uses(list(places.values()))


def _about_variables(places: Mapping[str, Formula]) -> Iterator[Note]:
    bound: dict[str, str] = {}
    for place, formula in places.items():
        used = {name for step, scopes in with_scopes(formula.postfix) for name in names_in(step) if scopes[name]}
        for variable in {step.variable: None for step in formula.postfix if isinstance(step, Quantifier)}:
            bound.setdefault(variable, place)
            if variable not in used:
                yield Note(
                    Kind.UNBOUND, f"In {place}, the variable {variable} does not occur in its quantifier's scope."
                )
    letters = {*bound, *(name for formula in places.values() for name in free_names(formula.postfix))}
    for name in (atom.name for atom in atoms_of(places.values())):
        if name in bound:
            yield Note(Kind.SYMBOLS, f"The variable {name} is used as a statement.")
        elif _has_arguments_run_in(name, letters, set(bound)):
            advice = "If it has arguments run into it, use --notation textbook."
            yield Note(Kind.SYMBOLS, f"{name.partition('(')[0]} is read as one name. {advice}")
    for place, formula in places.items():
        for name in free_names(formula.postfix):
            if first := bound.pop(name, None):
                where = "also outside that quantifier's scope" if first == place else f"free in {place}"
                text = f"{name} is bound in {first}, and {where}. Where it is free, it is read as a name of one thing."
                yield Note(Kind.UNBOUND if first == place else Kind.SYMBOLS, text)


def _about_uses(formulas: Sequence[Formula]) -> Iterator[Note]:
    uses = defaultdict(list)
    for symbol in symbols_of(formulas):
        uses[symbol.name].append(_use(symbol))
    for name, (first, *others) in uses.items():
        if others:
            yield Note(
                Kind.SYMBOLS, f"{name} is used as {first} and as {others[0]}. These are read as unrelated symbols."
            )
    steps = steps_of(formulas)
    terms = {part: None for step in steps for term in terms_of(step) for part in term.walk()}
    # Only an identity with a variable can limit how many things there are.
    if any(term.is_number for term in terms) and any(map(_identifies_a_variable, formulas)):
        converted = steps_of(typed(formulas).formulas)
        if any(t.is_number and t.sort == THING for step in converted for term in terms_of(step) for t in term.walk()):
            yield Note(Kind.ASSUMED, "Numbers are among the things that the quantifiers range over.")
    yield from (Note(Kind.SYMBOLS, text) for text in _about_amounts(list(terms)))


def _identifies_a_variable(formula: Formula) -> bool:
    return any(
        isinstance(step, Comparison) and step.relation == "=" and any(scopes[side.name] for side in step.arguments)
        for step, scopes in with_scopes(formula.postfix)
    )


def _about_amounts(terms: Sequence[Term]) -> Iterator[str]:
    declared = {base for term in terms for base, _ in unit_named(term.sort.unit).dimension}
    for term in terms:
        unit = term.amount.unit if term.is_number else ""
        if unit and not (is_known(unit) or declared.issuperset(base for base, _ in unit_named(unit).dimension)):
            yield f"In {term}, '{unit}' is taken for a unit. Declare a symbol in that unit, or write * to multiply."
        shares = [part for part in term.arguments[1:] if part.name.endswith("%")]
        if term.name in ("+", "-") and shares and not term.arguments[0].is_number:
            share, whole = shares[0], term.arguments[0]
            yield f"In {term}, {share} is just a number. For a share of {whole}, write {share} * {whole}."


def _has_arguments_run_in(name: str, letters: set[str], variables: set[str]) -> bool:
    """As `Fa` has beside `a = b`, and `Rxf(x)` under `∀x`."""
    if applied := re.match(r"[A-Z]([a-z]{1,2})[f-h]\(", name):
        return variables.issuperset(applied[1])
    return bool(re.fullmatch("[A-Z][a-z]{1,3}", name)) and letters.issuperset(name[1:])


def _use(symbol: Symbol) -> str:
    if not symbol.arity:
        return "a statement" if symbol.is_predicate else "a name"
    kind = "predicate" if symbol.is_predicate else "function"
    return f"a {kind} with {symbol.arity} argument{'s' if symbol.arity > 1 else ''}"
