"""What `verify` and `ask` find out about one argument, as data and in words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import arglogic
from arglogic.errors import InputError, LimitError
from arglogic.logic import solving
from arglogic.logic.language import is_unchecked
from arglogic.logic.solving import Answer, Reply, Status, Verdict
from arglogic.logic.syntax import Argument, with_labels
from arglogic.nl.feedback import (
    Explanation,
    asked_in_english,
    clip,
    contradiction,
    explain,
    in_english,
    premises_named,
    reasons,
    stopped,
    when,
)
from arglogic.service.records import describe

if TYPE_CHECKING:
    from arglogic.logic.diagnosis import Table
    from arglogic.marking import Marking
    from arglogic.proofs import Proof

_Extra: TypeAlias = "Proof | Table | str | None"
"""A proof or a table that was asked for, or why there is none."""
_Subsets: TypeAlias = dict[str, list[tuple[int, ...]]]


@dataclass(frozen=True)
class Check:
    """A verdict with its explanation, and whatever else was asked for."""

    verdict: Verdict
    explanation: Explanation
    sentence: str | None = None
    """Of formulas with no premises: whether the conclusion is a tautology, a contradiction or contingent."""
    marking: "Marking | None" = None
    listed: _Subsets = field(default_factory=dict)
    cut_short: bool = False
    extras: Mapping[str, _Extra] = field(default_factory=dict)

    @property
    def argument(self) -> Argument:
        return self.verdict.argument

    @property
    def outcome(self) -> str:
        return self.verdict.status

    def evidence(self) -> dict[str, object]:
        return {
            **self.verdict.evidence(),
            **({"sentence": self.sentence} if self.sentence else {}),
            "form": self.explanation.form,
            "situation": self.explanation.situation,
            "repairs": list(map(str, self.explanation.repairs)),
            **({"against": self.marking.as_dict()} if self.marking is not None else {}),
            **({**self.listed, "complete": not self.cut_short} if self.listed else {}),
            **dict(self._extra_evidence()),
        }

    def _extra_evidence(self) -> Iterator[tuple[str, object]]:
        for name, extra in self.extras.items():
            if isinstance(extra, str):
                yield from ((name, None), (f"no_{name}", extra))
            else:
                yield name, extra.as_dict() if isinstance(extra, arglogic.Table) else extra and str(extra)

    def reasons(self) -> Iterator[str]:
        yield from reasons(self.verdict, self.explanation)
        if self.sentence == "contradiction":
            yield "The sentence is a contradiction: nothing makes it true."
        if self.sentence == "contingent":
            yield "The sentence is contingent: it can be true, and it can be false."
        if repairs := self.explanation.repairs:
            yield f"It would follow with {'any one of these premises' if repairs[1:] else 'this premise'}:"
        for repair in repairs:
            words = in_english(repair, self.argument.meanings)
            both = f"{repair}   {words}" if self.argument.meanings else str(repair)
            yield f"  + {clip(words if self.argument.sources else both)}"


@dataclass(frozen=True)
class Asked:
    answer: Answer
    expected: str | None = None
    cut_short: ClassVar[bool] = False

    @property
    def argument(self) -> Argument:
        return self.answer.argument

    @property
    def outcome(self) -> str:
        return self.answer.answer

    @property
    def agrees(self) -> bool:
        if self.expected is None or self.expected in list(Reply):
            return self.expected in (None, self.answer.answer)
        try:
            return bool(self.answer.value and solving.ask(self.argument, f"{self.argument.asked} = {self.expected}"))
        except InputError:  # it is in another unit, or is no value at all
            return False

    def evidence(self) -> dict[str, object]:
        return self.answer.evidence() | ({"agrees": self.agrees} if self.expected else {})

    def reasons(self) -> Iterator[str]:
        answer, meanings = self.answer, self.argument.meanings
        if answer.answer is Reply.INCONSISTENT:
            yield contradiction(answer.conflict)
        elif answer.values:
            subject = asked_in_english(answer.argument)
            grounds = f" That follows from {premises_named(answer.support)}." if answer.support else ""
            if answer.answer is Reply.VALUE:
                yield f"{subject} is {answer.values}.{grounds}"
            else:
                yield f"{subject} is not settled: it is {answer.values}."
            if not answer.values.is_exact:
                yield "There may be closer bounds."
        elif answer.answer is Reply.UNKNOWN:
            yield f"It is true {when(answer.model_structure or answer.model or {}, meanings)}"
            yield f"It is false {when(answer.structure or answer.countermodel or {}, meanings)}"
        else:
            grounds = premises_named(answer.support) if answer.support else "logic alone"
            yield f"{'It' if answer.answer is Reply.YES else 'Its negation'} follows from {grounds}."


@dataclass(frozen=True)
class Undecided:
    argument: Argument
    error: LimitError
    outcome: ClassVar[str] = "undecided"
    cut_short: ClassVar[bool] = True

    def evidence(self) -> dict[str, object]:
        return {"reason": self.error.cause, "known": self.error.detail or None}

    def reasons(self) -> Iterator[str]:
        return iter([self.error.detail]) if self.is_unchecked else stopped(self.error)

    @property
    def is_unchecked(self) -> bool:
        """The reader could not check it, and the solver was not asked."""
        return is_unchecked(self.argument.notes)


Finding: TypeAlias = Check | Asked | Undecided


def as_record(finding: Finding, key: str) -> dict[str, Any]:
    """As `--json` prints it. `key` is the name of the outcome."""
    argument = finding.argument
    record = {"id": argument.id, key: finding.outcome, **finding.evidence(), **describe(argument)}
    return with_labels(record, argument.labels)


def check(
    argument: Argument,
    *,
    timeout: float | None,
    work_limit: int | None,
    proof: bool = False,
    table: bool = False,
    every: bool = False,
    reference: Argument | None = None,
) -> Check:
    """With `every`, all minimal supports and conflicts are listed. Raises `LimitError` if there is no verdict."""
    verdict = solving.verify(argument, timeout=timeout, work_limit=work_limit)
    marking = arglogic.mark(argument, reference, timeout=timeout) if reference else None
    listed, is_complete = _all_minimal(verdict, timeout, work_limit) if every else ({}, True)
    extras: dict[str, _Extra] = {}
    if proof:
        find = partial(arglogic.prove, timeout=timeout, work_limit=work_limit)
        extras["proof"] = None if verdict.status is Status.INVALID else _or_why_not(find, argument)
    if table:
        extras["table"] = _or_why_not(arglogic.truth_table, argument)
    is_sentence = not argument.premises and not argument.sources
    sentence = _classified(verdict, timeout, work_limit) if is_sentence else None
    return Check(verdict, explain(verdict), sentence, marking, listed, not is_complete, extras)


def _classified(verdict: Verdict, timeout: float | None, work_limit: int | None) -> str | None:
    from arglogic.logic.diagnosis import classify

    try:
        return classify(verdict.argument.conclusion, solving.Budget(timeout=timeout, work_limit=work_limit)).name
    except LimitError:
        return None


def _or_why_not(make: Callable[[Argument], _Extra], argument: Argument) -> _Extra:
    try:
        return make(argument)
    except (InputError, LimitError) as error:
        return error.cause


def _all_minimal(verdict: Verdict, timeout: float | None, work_limit: int | None) -> tuple[_Subsets, bool]:
    """The supports and conflicts found in time, and whether that is all of them."""
    if verdict.status is Status.VALID:
        return {"supports": [verdict.support], "conflicts": []}, True
    listed: _Subsets = {"supports": [], "conflicts": []}
    start, complete = monotonic(), True
    try:
        for kind, search in (
            ("conflicts", solving.minimal_conflicts),
            ("supports", solving.minimal_supports),
        ):
            left = timeout and max(1e-6, timeout - (monotonic() - start))
            for subset in search(verdict.argument, timeout=left, work_limit=work_limit):
                listed[kind].append(subset)
    except LimitError:
        complete = False
    return {kind: sorted(subsets) for kind, subsets in listed.items()}, complete
