"""Put terms for variables, symbols for symbols, and declared sorts on symbols."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from arglogic.errors import InputError
from arglogic.logic.language.atoms import Atom, Comparison, with_terms
from arglogic.logic.language.formula import Expanded, Formula, steps_of
from arglogic.logic.language.operators import PREDICATE
from arglogic.logic.language.sorts import UNDECLARED, Sort
from arglogic.logic.language.steps import Quantifier, Step, terms_of
from arglogic.logic.language.symbols import Symbol
from arglogic.logic.language.terms import Term
from arglogic.logic.language.variables import with_scopes


def instantiate(quantified: Formula, term: Term) -> Formula:
    """The quantifier's body with the term for its variable. No quantifier in the body may bind a name of the term."""
    variable = Symbol(str(quantified.variable), 0, False)
    return _rebuilt(quantified.operands[0], lambda old: term if Symbol.of(old) == variable else old, {}, {})


def rename(formula: Formula, names: Mapping[Symbol, str], variables: Mapping[str, str] | None = None) -> Formula:
    """No quantifier in the result may bind one of the new names, and a new variable must be unlike all the others."""

    def renamed(old: Term) -> Term:
        symbol = Symbol.of(old)
        name = names.get(symbol, symbol.name)
        return Term(PREDICATE + name if symbol.is_predicate else name, old.arguments, old.sort)

    return _rebuilt(formula, renamed, names, variables or {})


def _rebuilt(
    formula: Formula, change: Callable[[Term], Term], predicates: Mapping[Symbol, str], variables: Mapping[str, str]
) -> Formula:
    def rebuilt(term: Term, bound: Mapping[str, int]) -> Term:
        if not term.arguments and bound[term.name]:
            return Term(variables.get(term.name, term.name), (), term.sort)
        return change(Term(term.name, tuple([rebuilt(argument, bound) for argument in term.arguments]), term.sort))

    steps: list[Step] = []
    for step, bound in with_scopes(formula.postfix):
        terms = tuple([rebuilt(term, bound) for term in terms_of(step)])
        if isinstance(step, Atom):
            steps.append(Atom(predicates.get(Symbol.of(step), step.predicate), terms))
        elif isinstance(step, Comparison):
            steps.append(with_terms(step, terms))
        elif isinstance(step, Quantifier):
            members = step.range and rebuilt(step.range, bound)
            steps.append(step._replace(variable=variables.get(step.variable, step.variable), range=members))
        else:
            steps.append(step)
    return Formula(tuple(reversed(steps)))


def declarations_of(formulas: Iterable[Formula]) -> dict[Symbol, Sort]:
    """The declared sorts that the formulas' terms carry. A choice's values need no declaration of their own."""
    formulas = list(formulas)
    found: dict[Symbol, Sort] = {}
    for formula in formulas:
        for symbol, sort in formula.sorts.items() if isinstance(formula, Expanded) else ():
            declare(found, symbol, sort)
    terms = [part for step in steps_of(formulas) for term in terms_of(step) for part in term.walk() if part.sort.kind]
    for term in terms:
        if term.name not in term.sort.values:
            declare(found, Symbol.of(term), term.sort)
    of_members = _choices_among(list(found.values()))
    for term in terms:
        if term.sort not in found.values() and term.sort not in of_members:  # only values of this choice occur
            name = Symbol("_".join(Term(value).text for value in term.sort.values), 0, False)
            found[name] = term.sort._replace(kind="list") if term.sort.kind == "members" else term.sort
    return found


def declare(declarations: dict[Symbol, Sort], symbol: Symbol, sort: Sort) -> None:
    if declarations.setdefault(symbol, sort) != sort:
        raise InputError(f"{symbol.name} is declared twice", f"It is '{declarations[symbol]}', and also '{sort}'.")


def with_sorts(formula: Formula, declarations: Mapping[Symbol, Sort]) -> Formula:
    """The formula with its sort on each term that has a declared symbol, or that is a value of a choice.

    A variable has the sort that is declared for its name. A value that two choices have is left to inference.
    """
    choices: dict[str, Sort] = {}
    for choice in _choices_among(list(dict.fromkeys(declarations.values()))):
        choices |= {value: UNDECLARED if value in choices else choice for value in choice.values}

    def declared(term: Term) -> Term:
        sort = declarations.get(Symbol.of(term), term.sort if term.arguments else choices.get(term.name, term.sort))
        return Term(term.name, tuple(map(declared, term.arguments)), sort)

    changed = _with_each_term(formula, declared)
    return Expanded(changed.postfix, formula.written, formula.sorts) if isinstance(formula, Expanded) else changed


def _choices_among(sorts: Sequence[Sort]) -> list[Sort]:
    """The members of all lists are the values of one sort too, unless a choice has them."""
    choices = [sort for sort in sorts if sort.values and sort.kind != "list"]
    lists = sorted(sort.values for sort in sorts if sort.kind == "list")
    own = [members for members in lists if not any(set(members) <= set(choice.values) for choice in choices)]
    members = tuple(dict.fromkeys(member for members in own for member in members))
    return [*choices, Sort("members", values=members)] if members else choices


def without_sorts(formula: Formula) -> Formula:
    def plain(term: Term) -> Term:
        return Term(term.name, tuple(map(plain, term.arguments)))

    return _with_each_term(formula, plain)


def _with_each_term(formula: Formula, change: Callable[[Term], Term]) -> Formula:
    steps = (
        with_terms(step, tuple(map(change, step.arguments))) if isinstance(step, Atom | Comparison) else step
        for step in formula.postfix
    )
    return Formula(tuple(steps))
