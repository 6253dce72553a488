"""A formula within a term, as after "if", is a term itself. These go from one shape to the other."""

from arglogic.errors import InputError
from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.formula import Formula, connect
from arglogic.logic.language.operators import BOUNDED, PREDICATE, RELATIONS
from arglogic.logic.language.steps import AND, NOT, OR, Connective, Quantifier, arity
from arglogic.logic.language.terms import MAX_NESTING, Term


def as_test(formula: Formula) -> Term:
    """Raises `InputError` if it has a quantifier with no range, or is too deep."""
    stack: list[tuple[Term, int]] = []  # each with its height
    for step in formula.postfix:
        start = len(stack) - arity(step)
        operands = tuple(term for term, _ in stack[start:])
        height = 1 + max((height for _, height in stack[start:]), default=0)
        if isinstance(step, Atom):
            test = Term(PREDICATE + step.predicate, step.arguments)
        elif isinstance(step, Comparison):
            test = Term(f"#{step.relation}", step.arguments)
        elif isinstance(step, Quantifier):
            if step.range is None:
                raise InputError("a quantifier within a term needs a range", f"Write ∀{step.variable} in a list.")
            test = Term(BOUNDED[not step.universal], (Term(step.variable), step.range, *operands))
        elif step in (AND, OR) and operands[0].name == f"#{step.name.lower()}":  # a run is one level
            test = Term(operands[0].name, (*operands[0].arguments, operands[1]))
            height = max(stack[-2][1], stack[-1][1] + 1)
        else:
            test = Term(f"#{step.name.lower()}", operands)
        if height > MAX_NESTING:
            raise InputError(f"a term is nested deeper than the limit of {MAX_NESTING} levels")
        stack[start:] = [(test, height)]
    return stack[0][0]


def formula_of(test: Term) -> Formula:
    name, arguments, _ = test
    if name.startswith(PREDICATE):
        return Formula((Atom(name[1:], arguments),))
    if name in RELATIONS:
        return Formula((Comparison(arguments[0], name[1:], arguments[1]),))
    if name in BOUNDED:
        variable, members, body = arguments
        return Formula((*formula_of(body).postfix, Quantifier(name == BOUNDED[0], variable.name, range=members)))
    connective = Connective[name[1:].upper()]
    if connective is NOT:
        return ~formula_of(arguments[0])
    return connect(connective, map(formula_of, arguments)) if arguments else Formula((connective,))
