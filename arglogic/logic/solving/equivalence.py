"""Logical equivalence."""

from arglogic.logic.language import Formula, declarations_of, has_arithmetic, with_one_spelling, with_sorts
from arglogic.logic.solving.budget import WORK_LIMIT, Budget
from arglogic.logic.solving.deciding import is_satisfiable
from arglogic.logic.syntax import as_formulas


def equivalent(first: Formula | str, second: Formula | str, *, work_limit: int = WORK_LIMIT) -> bool:
    """Whether two formulas have the same models.

    Args:
        first: A formula, or its text.
        second: Another.
        work_limit: The most steps to take.

    Raises:
        InputError: If sorts or units clash.
        LimitError: If the answer is not known within the limit.

    Example:
        >>> equivalent("∀x (A(x) -> ~B(x))", "~∃y (B(y) & A(y))")
        True
    """
    left, right = with_one_spelling(as_formulas([first, second]))
    difference = left ^ right
    if has_arithmetic(difference):
        difference = with_sorts(difference, declarations_of([difference]))
    return not is_satisfiable(difference, Budget(work_limit=work_limit))
