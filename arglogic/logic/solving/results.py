"""Verdicts on arguments and answers to questions, each with its evidence."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from arglogic.logic.syntax import Argument, with_labels
from arglogic.notebook import Displayed

if TYPE_CHECKING:
    from arglogic.logic.solving.structure import Structure
    from arglogic.logic.solving.values import Values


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
    """What `ask` answers: `yes`, `no`, `unknown`, `inconsistent`, or `value` if one is asked for. It is a string too.

    Example:
        >>> ask("p |- q").answer is Reply.UNKNOWN
        True
    """

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    VALUE = "value"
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
        """The evidence as plain values. Only a first-order argument has `structure`.

        Example:
            >>> verify("p |- q").evidence()["countermodel"]
            {'p': True, 'q': False}
        """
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
    """What a context says of a statement. It is true only if the answer is yes, or a single value.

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
    """If yes, no or a value: a minimal set of premises that settles it."""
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
    values: "Values | None" = None
    """If a value is asked for, and the context is consistent: the values that it allows."""

    def __bool__(self) -> bool:
        return self.answer in (Reply.YES, Reply.VALUE)

    @property
    def value(self) -> str | None:
        """If the answer is a single value: that value, as a formula spells it."""
        return self.values.listed[0] if self.values and self.answer is Reply.VALUE else None

    def evidence(self) -> dict[str, Any]:
        """The evidence as plain values. Only a first-order argument has the two structures.

        Example:
            >>> ask("p |- q").evidence().keys() <= ask("p |- q").as_dict().keys()
            True
        """
        found = _evidence(self, ("support", "conflict", "model", "countermodel"), ("model_structure", "structure"))
        if self.argument.asked:
            found |= {"value": self.value, "values": self.values and self.values.as_dict()}
        return found

    def as_dict(self) -> dict[str, Any]:
        """One row of a table, as `ask --json` prints it.

        Example:
            >>> ask("p, p -> q |- q").as_dict()["answer"]
            'yes'
        """
        return _record(self.argument, {"answer": str(self.answer), **self.evidence()})


def _evidence(result: Verdict | Answer, names: Iterable[str], structures: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(result, name) for name in names}
    found = {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}
    for name in structures if result.argument.is_first_order else ():
        found[name] = (structure := getattr(result, name)) and structure.as_dict()
    return found


def _record(argument: Argument, findings: dict[str, Any]) -> dict[str, Any]:
    return with_labels({"id": argument.id, **findings, **argument.as_dict()}, argument.labels)
