"""A proof before it has lines: each step points at the steps that it cites."""

from dataclasses import dataclass, field
from typing import NamedTuple

from arglogic.logic.language import BOTTOM, Formula


@dataclass(eq=False, slots=True)
class Step:
    formula: Formula
    rule: str
    cited: tuple["Step | Case", ...] = ()
    needs: frozenset["Step"] = field(init=False)
    """The assumptions that it rests on, and that are not discharged."""

    def __post_init__(self) -> None:
        own = [self] if self.rule == "AS" else []
        self.needs = frozenset(own).union(*(cited.needs for cited in self.cited))


class Case(NamedTuple):
    """A subproof."""

    assumption: Step
    result: Step

    @property
    def needs(self) -> frozenset[Step]:
        return self.result.needs - {self.assumption}

    @property
    def is_idle(self) -> bool:
        return self.assumption not in self.result.needs


def by(rule: str, formula: Formula, *cited: Step | Case) -> Step:
    return Step(formula, rule, cited)


def clash(denial: Step, other: Step) -> Step:
    return by("¬E", BOTTOM, denial, other)


def grafted(step: Step, assumption: Step, derived: Step) -> Step:
    """The step, with a derivation in place of one of its assumptions."""
    done = {assumption: derived}

    def again(old: Step) -> Step:
        if old not in done and assumption in old.needs:
            cited = (Case(c.assumption, again(c.result)) if isinstance(c, Case) else again(c) for c in old.cited)
            done[old] = by(old.rule, old.formula, *cited)
        return done.get(old, old)

    return again(step)
