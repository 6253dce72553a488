"""Give each conclusion of a text the statements that it stands on."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import Formula, symbols_of
from arglogic.logic.solving import Verdict, verify
from arglogic.logic.syntax import Argument
from arglogic.nl.readers.asking import WORK_LIMIT

MAX_STEPS = 200


class Assertion(NamedTuple):
    formula: Formula
    concluded: bool = False
    checked: bool = False
    """It comes after the trusted premises, so it has to follow even if it does not say so."""
    cites: tuple[int, ...] | None = None
    """The positions of the only lines that it may use."""
    is_reason: bool = False
    """It is given as the reason for a conclusion in its own sentence."""


class Support(NamedTuple):
    premises: list[int]
    conclusion: int
    follows: bool | None = None
    """None if that was not needed, or could not be told."""
    needs: tuple[int, ...] = ()


def steps(lines: Sequence[Assertion], background: Sequence[tuple[Formula, bool]]) -> list[Support]:
    """A step may use all that comes before it, and what is given after the last conclusion.

    If it is correct, it keeps what it needs. A premise that no step needs stays with its own step, and shows there
    as redundant. Each formula of the background comes with whether it is only a default.
    """
    conclusions = _conclusions(lines)
    if len(conclusions) + sum(line.checked and not line.concluded for line in lines) > MAX_STEPS:
        raise InputError(f"the text has more steps than the limit of {MAX_STEPS}", "Split it into several records.")
    drawn = {lines[position].formula for position in conclusions}
    givens = [
        p for p, line in enumerate(lines) if not line.concluded and (p < conclusions[-1] or line.formula not in drawn)
    ]
    if len(conclusions) == 1 and not any(line.checked or line.cites is not None for line in lines):
        return [Support(_without_repeats(givens, lines), conclusions[0])]

    search = _Search(lines, background)
    search.offer([p for p in givens if p > conclusions[-1] and not lines[p].checked])
    found: list[Support] = []
    own: list[int] = []  # what is given since the last conclusion
    given_before: dict[int, list[int]] = {}
    for position in sorted({*conclusions, *givens}):
        line = lines[position]
        if position > conclusions[-1] and not line.checked:
            if not any(position in step.premises for step in found):
                found[-1].premises.append(position)
            continue
        if line.concluded or line.checked or (line.is_reason and position):
            step = search.step(position, own if line.concluded else [], found[-1].conclusion if found else None)
            if not line.concluded and step.follows:  # it only repeats what is known
                search.repeats[position] = step.premises
                continue
            if line.concluded or line.checked:
                found.append(step)
                if line.concluded:  # a line that is merely brought in is not offered to later steps
                    search.offer([position])
                    given_before[position], own = own, []
                continue
        search.offer([position])
        own.append(position)
    used = {premise for step in found for premise in step.premises}
    for step in found:
        if lines[step.conclusion].cites is None and not lines[step.conclusion].checked:
            step.premises.extend(p for p in given_before[step.conclusion] if p not in used)
    return [step._replace(premises=sorted(set(step.premises))) for step in found]


def _without_repeats(givens: list[int], lines: Sequence[Assertion]) -> list[int]:
    """A reason that says a premise again is no second premise."""
    stated = {lines[position].formula for position in givens if not lines[position].is_reason}
    return [position for position in givens if not (lines[position].is_reason and lines[position].formula in stated)]


def _conclusions(lines: Sequence[Assertion]) -> list[int]:
    """A conclusion that is announced and later drawn, or drawn and then repeated, is one step."""
    cited = [position for position, line in enumerate(lines) if line.concluded and line.cites is not None]
    last_of = {line.formula: position for position, line in enumerate(lines) if line.concluded}
    shown = {lines[position].formula for position in cited}
    needed = {position for line in lines for position in line.cites or () if lines[position].concluded}
    return sorted({*cited, *needed, *(position for formula, position in last_of.items() if formula not in shown)})


class _Search:
    def __init__(self, lines: Sequence[Assertion], background: Sequence[tuple[Formula, bool]]) -> None:
        self._lines, self._background = lines, background
        # The background links what it speaks of, as it does "is the oldest" and "is older than".
        self._linked: defaultdict[object, list[list[object]]] = defaultdict(list)
        for formula, _ in background:
            for topic in (topics := _topics(formula)) if formula.operator != "not" else ():
                self._linked[topic].append(topics)
        self._mentioning: defaultdict[object, list[int]] = defaultdict(list)
        self._offered: set[int] = set()
        self.repeats: dict[int, list[int]] = {}

    def offer(self, positions: Sequence[int]) -> None:
        """Let later steps use these lines."""
        self._offered.update(positions)
        for position in positions:
            for topic in _topics(self._lines[position].formula):
                self._mentioning[topic].append(position)

    def step(self, position: int, own: list[int], previous: int | None) -> Support:
        if (cites := self._lines[position].cites) is not None:
            pool = [p for cited in cites for p in self.repeats.get(cited, [cited] if cited in self._offered else [])]
            verdict = self._verdict(pool, position)
            return Support(pool, position, None if verdict is None else verdict.entailed, tuple(pool))
        pool = self._connected([position, *own])
        if not pool and previous in self._offered:
            pool = [previous]
        # Earlier conclusions come first, the latest foremost, so that the support builds on them.
        pool.sort(key=lambda p: (not self._lines[p].concluded, -p))
        verdict = self._verdict(pool, position)
        if verdict:
            support = [pool[index] for index in verdict.support if index < len(pool)]
            return Support(support, position, True, tuple(support))
        return Support(pool, position, None if verdict is None else False)

    def _connected(self, start: list[int]) -> list[int]:
        found, queue, seen = set(start[1:]), list(start), set()
        for position in queue:
            own = _topics(self._lines[position].formula)
            for topic in (*own, *(other for each in own for topics in self._linked[each] for other in topics)):
                if topic not in seen:
                    seen.add(topic)
                    queue += [p for p in self._mentioning[topic] if p not in found]
                    found.update(self._mentioning[topic])
        return sorted(found)

    def _verdict(self, pool: list[int], position: int) -> Verdict | None:
        own, conclusion = [self._lines[p].formula for p in pool], self._lines[position].formula
        sure = [formula for formula, is_default in self._background if not is_default]
        with suppress(LimitError):
            verdict = verify(Argument([*own, *sure], conclusion), work_limit=WORK_LIMIT)
            if verdict.status == "invalid" and len(sure) < len(self._background):
                everything = [*own, *(formula for formula, _ in self._background)]
                return verify(Argument(everything, conclusion), work_limit=WORK_LIMIT) or verdict
            return verdict
        return None


def _topics(formula: Formula) -> list[object]:
    """What links a statement to others. An identity may bear on anything that has its names."""
    return [symbol for symbol in symbols_of([formula]) if not symbol.is_number]
