"""Decide the status of an argument, or the answer to a question."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from arglogic.errors import LimitError
from arglogic.logic.language import BOTTOM, Formula, has_arithmetic, is_unchecked
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.cores import Constraints
from arglogic.logic.solving.deciding import Situation, is_propositional, solver_for
from arglogic.logic.solving.results import Answer, Reply, Status, Verdict
from arglogic.logic.syntax import Argument, as_argument, as_arguments
from arglogic.parallel import spread, using

if TYPE_CHECKING:
    from arglogic.logic.solving.structure import Structure


class _Premises:
    """Premises encoded on one solver, for all the questions about them."""

    def __init__(self, argument: Argument, timeout: float | None, work_limit: int | None) -> None:
        if is_unchecked(argument.notes):
            raise LimitError("only the sums were checked", "To check the reasoning, use a model: --reader llm.")
        self._formulas = formulas = argument.premises
        self.solver = solver_for((*formulas, argument.conclusion), Budget(timeout=timeout, work_limit=work_limit))
        self.literals = [self.solver.encode(formula) for formula in formulas]
        self.all = range(len(formulas))
        self.known = ""
        if not is_propositional(self.solver) and has_arithmetic(*argument.formulas):
            from arglogic.logic.solving.arithmetic import Z3Solver, refuse_division_by_zero

            assert isinstance(self.solver, Z3Solver)
            refuse_division_by_zero(argument, self.solver, self.literals)

    def beside(self, *background: Formula) -> Constraints:
        return Constraints(self.solver, self._formulas, self.literals, *background)

    def conflict(self) -> tuple[int, ...]:
        """A minimal conflict, which is empty if the premises are consistent."""
        alone = self.beside()
        if alone.satisfiable(self.all):
            return ()
        self.known = "The premises are inconsistent, but no minimal conflict is known."
        return alone.shrink(alone.last_core(self.all))


def verify(argument: Argument | str, *, timeout: float | None = None, work_limit: int | None = None) -> Verdict:
    """Decide an argument's status.

    Args:
        argument: An argument, or a sequent such as `"p, p -> q |- q"`.
        timeout: The most seconds to take.
        work_limit: The most steps to take. By default that is 2,000,000 for a first-order argument, whose search
            might never end, and there is no limit for a propositional one.

    Raises:
        ParseError: If the text is not a sequent.
        InputError: If sorts or units clash, or the premises force a division by zero.
        LimitError: If the status is not known within the limits. Its `detail` says what is known by then. Also for a
            step of which the reader could check only the sums.

    Example:
        >>> verify("∀x (Man(x) -> Mortal(x)), Man(socrates) |- Mortal(socrates)").status
        'valid'
    """
    argument = as_argument(argument)
    premises = _Premises(argument, timeout, work_limit)
    denial = premises.beside(~argument.conclusion)
    known = ""
    try:
        if denial.satisfiable(premises.all):  # so the premises are consistent too
            known = "The conclusion does not follow, but no countermodel could be checked."
            countermodel, structure = _by_kind(premises.solver.model())
            return Verdict(argument, Status.INVALID, countermodel, structure=structure)
        core = denial.last_core(premises.all)
        known = "The conclusion follows, but it is not known whether the premises are consistent."
        if conflict := premises.conflict():
            return Verdict(argument, Status.INCONSISTENT, conflict=conflict)
        known = "The premises are consistent and the conclusion follows, but it is not known whether each is needed."
        support = denial.shrink(core)
        needed = denial.indispensable(support)
    except LimitError as error:
        raise LimitError(error.cause, premises.known or known) from None
    redundant = tuple(position for position in premises.all if position not in needed)
    status = Status.REDUNDANT if redundant else Status.VALID
    return Verdict(argument, status, redundant=redundant, support=support)


def verify_all(
    arguments: Iterable[Argument | str],
    *,
    timeout: float | None = None,
    work_limit: int | None = None,
    n_jobs: int | None = None,
) -> list[Verdict]:
    """Decide the status of many arguments.

    Args:
        arguments: Arguments or sequents.
        timeout: As in `verify`, for each argument.
        work_limit: Likewise.
        n_jobs: The number of processes, or -1 for every core.

    Returns:
        The verdicts, in order.

    Raises:
        InputError: If an item is no argument. The error names its position.
        LimitError: If a status is not known within the limits.

    Example:
        >>> [verdict.status for verdict in verify_all(["p |- p", "p |- q"])]
        ['valid', 'invalid']
    """
    with using(n_jobs):
        return list(spread(partial(verify, timeout=timeout, work_limit=work_limit), as_arguments(arguments)))


def ask(
    context: Iterable[Formula | str] | Argument,
    statement: Formula | str | None = None,
    *,
    timeout: float | None = None,
    work_limit: int | None = None,
) -> Answer:
    """Say whether a context entails a statement, refutes it, or does neither. Or give the value of a term.

    Args:
        context: Formulas, or an argument, whose premises are then the context.
        statement: What is asked. A value is asked for as in `"what is fee?"`, `"fee = ?"` or `"fee"`.
            For an argument, the default is its conclusion.
        timeout: The most seconds to take.
        work_limit: The most steps to take, as in `verify`.

    Raises:
        ParseError: If a text is not a formula.
        LimitError: If the answer is not known within the limits. Its `detail` says what is known by then.

    Example:
        >>> ask(["∀x (Cat(x) -> ~Dog(x))", "Cat(tom)"], "Dog(tom)").answer
        'no'
        >>> ask(["price = $80", "fee = 15% * price"], "what is fee?").value
        '12 USD'
    """
    if statement is None:
        argument = as_argument(context)
    else:
        argument = Argument(context.premises if isinstance(context, Argument) else context, statement)
    premises = _Premises(argument, timeout, work_limit)
    if argument.asked:
        return _value_of(argument, premises)
    known = ""
    try:
        denials = {Reply.YES: premises.beside(~argument.conclusion), Reply.NO: premises.beside(argument.conclusion)}
        for reply, denial in denials.items():
            if denial.satisfiable(premises.all):
                known = "The statement does not follow, but it is not known whether its negation does."
                continue
            core = denial.last_core(premises.all)
            known = "The statement follows, but it is not known whether the context is consistent."
            if reply is Reply.YES and (conflict := premises.conflict()):
                return Answer(argument, Reply.INCONSISTENT, conflict=conflict)
            known = f"The answer is {reply}, but it is not known which premises it needs."
            return Answer(argument, reply, support=denial.shrink(core))
        known = "The answer is unknown, but the structures that show it could not be checked."
        model, model_structure = _by_kind(premises.solver.model())
        denials[Reply.YES].satisfiable(premises.all)  # again, as a model is worth its cost only now
        countermodel, structure = _by_kind(premises.solver.model())
    except LimitError as error:
        raise LimitError(error.cause, premises.known or known) from None
    return Answer(argument, Reply.UNKNOWN, (), (), model, countermodel, model_structure, structure)


def _value_of(argument: Argument, premises: _Premises) -> Answer:
    from arglogic.logic.solving.values import values_of

    if conflict := premises.conflict():
        return Answer(argument, Reply.INCONSISTENT, conflict=conflict)
    values, equation = values_of(argument, premises.solver, premises.literals)
    if equation is None:
        return Answer(argument, Reply.UNKNOWN, values=values)
    denial = premises.beside(~equation)
    if denial.satisfiable(premises.all):
        raise AssertionError(f"a bug in arglogic: {equation} does not follow")
    return Answer(argument, Reply.VALUE, denial.shrink(denial.last_core(premises.all)), values=values)


def _by_kind(situation: Situation) -> "tuple[dict[str, bool] | None, Structure | None]":
    return (situation, None) if isinstance(situation, dict) else (None, situation)


def minimal_conflicts(
    premises: Iterable[Formula | str] | Argument | str, *, timeout: float | None = None, work_limit: int | None = None
) -> Iterator[tuple[int, ...]]:
    """Find every minimal set of premises that contradict each other.

    Args:
        premises: Formulas, or an argument or a sequent whose premises are meant.
        timeout: As in `verify`, for the whole list.
        work_limit: Likewise.

    Returns:
        Tuples of positions, one at a time. There can be exponentially many.

    Raises:
        LimitError: If a limit is reached before the list ends.

    Example:
        >>> sorted(minimal_conflicts(["p", "~p", "q", "~q"]))
        [(0, 1), (2, 3)]
    """
    if isinstance(premises, Iterable) and not isinstance(premises, str):
        premises = Argument(premises, BOTTOM)
    return _Premises(as_argument(premises), timeout, work_limit).beside().minimal_cores()


def minimal_supports(
    argument: Argument | str, *, timeout: float | None = None, work_limit: int | None = None
) -> Iterator[tuple[int, ...]]:
    """Find every minimal consistent set of premises that entails the conclusion.

    Args:
        argument: An argument, or a sequent.
        timeout: As in `verify`, for the whole list.
        work_limit: Likewise.

    Returns:
        Tuples of positions, one at a time. There can be exponentially many.

    Raises:
        LimitError: If a limit is reached before the list ends.

    Example:
        >>> sorted(minimal_supports("p, q, r |- p | q"))
        [(0,), (1,)]
    """
    argument = as_argument(argument)
    premises = _Premises(argument, timeout, work_limit)
    return filter(premises.beside().satisfiable, premises.beside(~argument.conclusion).minimal_cores())
