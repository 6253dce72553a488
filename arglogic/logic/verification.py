"""Verdicts on arguments and answers to questions, each with its evidence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any

from arglogic.errors import LimitError
from arglogic.logic.argument import Argument, as_argument, as_arguments, with_labels
from arglogic.logic.budget import Budget
from arglogic.logic.cores import Constraints
from arglogic.logic.deciding import Situation, solver_for
from arglogic.logic.formula import BOTTOM, Formula
from arglogic.notebook import Displayed
from arglogic.parallel import spread, using

if TYPE_CHECKING:
    from arglogic.logic.first_order import Structure


class _Word(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class Status(_Word):
    """An argument's status: the first of `inconsistent`, `invalid`, `redundant` and `valid` that applies.

    It is a string too.

    Example:
        >>> verify("p, q |- p").status is Status.REDUNDANT
        True
    """

    VALID = "valid"
    REDUNDANT = "redundant"
    INVALID = "invalid"
    INCONSISTENT = "inconsistent"


class Reply(_Word):
    """What `ask` answers: `yes`, `no`, `unknown` or `inconsistent`. It is a string too.

    Example:
        >>> ask("p |- q").answer is Reply.UNKNOWN
        True
    """

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    INCONSISTENT = "inconsistent"


@dataclass(frozen=True, slots=True)
class Verdict(Displayed):
    """An argument's status, with its evidence. It is true only if the conclusion follows from consistent premises.

    Attributes:
        argument: What it is about.
        status: A `Status`. The other attributes are evidence, and are empty where they do not apply. Premises count
            from 0.

    Example:
        >>> verdict = verify("p, r, p -> q |- q")
        >>> bool(verdict), verdict.support, verdict.redundant
        (True, (0, 2), (1,))
    """

    argument: Argument
    status: Status
    countermodel: dict[str, bool] | None = None
    """If invalid and propositional: an assignment that makes the premises true and the conclusion false."""
    conflict: tuple[int, ...] = ()
    """If inconsistent: a minimal set of premises that contradict each other."""
    redundant: tuple[int, ...] = ()
    """If redundant: each premise that can be dropped on its own."""
    support: tuple[int, ...] = ()
    """If valid or redundant: a minimal set of premises that entails the conclusion."""
    structure: "Structure | None" = None
    """If invalid and first-order: the smallest structure found with true premises and a false conclusion."""

    @property
    def entailed(self) -> bool:
        """Whether the premises are consistent and the conclusion follows."""
        return self.status in (Status.VALID, Status.REDUNDANT)

    def __bool__(self) -> bool:
        return self.entailed

    def evidence(self) -> dict[str, Any]:
        """The evidence as plain values. Only a first-order argument has `structure`."""
        return _evidence(self, ("countermodel", "conflict", "redundant", "support"), ("structure",))

    def as_dict(self) -> dict[str, Any]:
        """One row of a table: the id, the status, the evidence, the formulas and the record's other columns.

        Example:
            >>> verify("p |- q").as_dict()["countermodel"]
            {'p': True, 'q': False}
        """
        return _record(self.argument, {"status": str(self.status), **self.evidence()})


@dataclass(frozen=True, slots=True)
class Answer:
    """What a context says of a statement. It is true only if the answer is yes.

    Attributes:
        argument: The context as premises, and the statement as the conclusion.
        answer: A `Reply`. The other attributes are evidence, and are empty where they do not apply.

    Example:
        >>> found = ask(["p -> q", "~q"], "p")
        >>> bool(found), found.answer, found.support
        (False, 'no', (0, 1))
    """

    argument: Argument
    answer: Reply
    support: tuple[int, ...] = ()
    """If yes or no: a minimal set of premises that settles it."""
    conflict: tuple[int, ...] = ()
    """If inconsistent: a minimal set of premises that contradict each other."""
    model: dict[str, bool] | None = None
    """If unknown: an assignment that makes the context and the statement true."""
    countermodel: dict[str, bool] | None = None
    """If unknown: an assignment that makes the context true and the statement false."""
    model_structure: "Structure | None" = None
    """What stands in place of `model` if the argument is first-order."""
    structure: "Structure | None" = None
    """What stands in place of `countermodel` if the argument is first-order."""

    def __bool__(self) -> bool:
        return self.answer is Reply.YES

    def evidence(self) -> dict[str, Any]:
        """The evidence as plain values. Only a first-order argument has the two structures."""
        return _evidence(self, ("support", "conflict", "model", "countermodel"), ("model_structure", "structure"))

    def as_dict(self) -> dict[str, Any]:
        """One row of a table, as in `Verdict.as_dict`."""
        return _record(self.argument, {"answer": str(self.answer), **self.evidence()})


def _evidence(result: Verdict | Answer, names: Iterable[str], structures: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(result, name) for name in names}
    found = {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}
    for name in structures if result.argument.is_first_order else ():
        found[name] = (structure := getattr(result, name)) and structure.as_dict()
    return found


def _record(argument: Argument, findings: dict[str, Any]) -> dict[str, Any]:
    return with_labels({"id": argument.id, **findings, **argument.as_dict()}, argument.labels)


class _Premises:
    """Premises encoded on one solver, for all the questions about them."""

    def __init__(self, argument: Argument, timeout: float | None, work_limit: int | None) -> None:
        self._formulas = formulas = argument.premises
        self.solver = solver_for((*formulas, argument.conclusion), Budget(timeout=timeout, work_limit=work_limit))
        self._literals = [self.solver.encode(formula) for formula in formulas]
        self.all = range(len(formulas))
        self.known = ""

    def beside(self, *background: Formula) -> Constraints:
        return Constraints(self.solver, self._formulas, self._literals, *background)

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
        LimitError: If the status is not known within the limits. Its `detail` says what is known by then.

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
            known = "The conclusion does not follow, but the countermodel is too large to check."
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
    """Say whether a context entails a statement, refutes it, or does neither.

    Args:
        context: Formulas, or an argument, whose premises are then the context.
        statement: What is asked. For an argument, the default is its conclusion.
        timeout: The most seconds to take.
        work_limit: The most steps to take, as in `verify`.

    Raises:
        ParseError: If a text is not a formula.
        LimitError: If the answer is not known within the limits. Its `detail` says what is known by then.

    Example:
        >>> ask(["∀x (Cat(x) -> ~Dog(x))", "Cat(tom)"], "Dog(tom)").answer
        'no'
    """
    if statement is None:
        argument = as_argument(context)
    else:
        argument = Argument(context.premises if isinstance(context, Argument) else context, statement)
    premises = _Premises(argument, timeout, work_limit)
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
        known = "The answer is unknown, but the structures that show it are too large to check."
        model, model_structure = _by_kind(premises.solver.model())
        denials[Reply.YES].satisfiable(premises.all)  # again, as a model is worth its cost only now
        countermodel, structure = _by_kind(premises.solver.model())
    except LimitError as error:
        raise LimitError(error.cause, premises.known or known) from None
    return Answer(argument, Reply.UNKNOWN, (), (), model, countermodel, model_structure, structure)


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
