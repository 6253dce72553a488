"""Put terms for variables, and symbols for symbols, in a first-order formula."""

from collections.abc import Callable, Mapping

from arglogic.logic.formula import Formula
from arglogic.logic.steps import Comparison, Quantifier, Step, comparison
from arglogic.logic.symbols import Symbol
from arglogic.logic.terms import Term
from arglogic.logic.variables import with_scopes


def instantiate(quantified: Formula, term: Term) -> Formula:
    """The quantifier's body with the term for its variable. No quantifier in the body may bind a name of the term."""
    variable = Symbol(str(quantified.variable), 0, False)
    return _rebuilt(quantified.operands[0], lambda symbol, old: term if symbol == variable else old, {})


def rename(formula: Formula, names: Mapping[Symbol, str], variables: Mapping[str, str] | None = None) -> Formula:
    """No quantifier in the result may bind one of the new names, and a new variable must be unlike all the others."""
    return _rebuilt(formula, lambda symbol, old: Term(names.get(symbol, old.name), old.arguments), variables or {})


def _rebuilt(formula: Formula, change: Callable[[Symbol, Term], Term], variables: Mapping[str, str]) -> Formula:
    def rebuilt(term: Term, bound: Mapping[str, int], is_predicate: bool = False) -> Term:
        if not (is_predicate or term.arguments) and bound[term.name]:
            return Term(variables.get(term.name, term.name))
        arguments = tuple([rebuilt(argument, bound) for argument in term.arguments])
        return change(Symbol(term.name, len(arguments), is_predicate), Term(term.name, arguments))

    steps: list[Step] = []
    for step, bound in with_scopes(formula.postfix):
        if isinstance(step, str):
            steps.append(rebuilt(Term.of_atom(step), bound, is_predicate=True).as_atom())
        elif isinstance(step, Comparison):
            steps += comparison(rebuilt(step.left, bound), step.relation, rebuilt(step.right, bound))
        elif isinstance(step, Quantifier):
            steps.append(Quantifier(step.universal, variables.get(step.variable, step.variable)))
        else:
            steps.append(step)
    return Formula(tuple(reversed(steps)))
