"""What Z3 needs to be told about the quantifiers of a typed formula."""

from collections.abc import Iterable, Iterator

from arglogic.logic.language import (
    IFF,
    NOT,
    RATIONAL,
    Formula,
    Node,
    Quantifier,
    Term,
    Tree,
    as_tree,
    binders,
    terms_of,
)


def without_witnesses(formula: Formula) -> tuple[Formula, list[Quantifier]]:
    """The formula without its leading quantifiers that claim something to exist, and those quantifiers."""
    steps, is_denied, found = list(formula.postfix), False, []
    while (top := steps[-1]) is NOT or (isinstance(top, Quantifier) and top.universal == is_denied):
        steps.pop()
        if isinstance(top, Quantifier):
            found.append(top)
        else:
            is_denied = not is_denied
    return Formula((*steps, NOT) if is_denied else tuple(steps)), found


def ground_terms(formulas: Iterable[Formula]) -> list[Term]:
    """The terms and parts of terms that have no variable."""
    found: dict[Term, None] = {}
    for formula in formulas:
        for step, bound in zip(formula.postfix, binders(formula.postfix), strict=True):
            for part in (part for term in terms_of(step) for part in term.walk()):
                if not (bound and _has_any(part, bound)):
                    found[part] = None
    return list(found)


def may_need_irrationals(formula: Formula) -> bool:
    """Whether it says something of all rationals that is not linear in them, and so may fail for some real."""
    return any(_nonlinear_terms(as_tree(formula), (True,), frozenset()))


def _nonlinear_terms(tree: Tree, signs: tuple[bool, ...], universal: frozenset[str]) -> Iterator[Term]:
    """`universal` has the variables over all rationals, and those that depend on them."""
    if not isinstance(tree, Node):
        for term in (part for argument in tree.arguments for part in argument.walk()):
            varying = [_has_any(operand, universal) for operand in term.arguments]
            if (term.name == "*" and sum(varying) > 1) or (term.name == "/" and any(varying[1:])):
                yield term
        return
    operator = tree.operator
    if isinstance(operator, Quantifier) and (universal or (operator.sort == RATIONAL and operator.universal in signs)):
        universal |= {operator.variable}
    signs = (True, False) if operator is IFF else tuple(not sign for sign in signs) if operator is NOT else signs
    for operand in tree.operands:
        yield from _nonlinear_terms(operand, signs, universal)


def _has_any(term: Term, variables: Iterable[str]) -> bool:
    return any(not part.arguments and part.name in variables for part in term.walk())
