"""Name a syllogism, or the rule of the syllogism that an argument breaks."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from arglogic.logic.language import Formula, Term, instantiate, negate
from arglogic.logic.solving import Budget, equivalent

# By figure. A name's first three vowels are the kinds of the major premise, the minor premise and the conclusion.
_FIGURES = (
    "Barbara Celarent Darii Ferio Barbari Celaront",
    "Cesare Camestres Festino Baroco Cesaro Camestros",
    "Datisi Disamis Ferison Bocardo Darapti Felapton",
    "Calemes Dimatis Fresison Calemos Fesapo Bamalip",
)
_MOODS = {
    (figure, "".join(letter for letter in name if letter in "aeio")[:3]): name
    for figure, names in enumerate(_FIGURES)
    for name in names.split()
}
SYLLOGISMS = frozenset(_MOODS.values())

QUANTIFIER_FALLACIES = {
    "undistributed middle": "neither premise speaks of every member of the class that links them",
    "illicit major": "the conclusion speaks of every member of its predicate's class, and the premise does not",
    "illicit minor": "the conclusion speaks of every member of its subject's class, and the premise does not",
    "exclusive premises": "nothing follows from two negative premises",
    "an affirmative conclusion from a negative premise": "",
    "a negative conclusion from affirmative premises": "",
    "existential import": "a premise about all of a class does not say that it has members",
    "illicit conversion": '"all A are B" and "some A is not B" cannot be turned round',
    "swapped quantifiers": "that each has one does not mean that one serves for all",
}

_SUBJECT = Term("_subject_")


class _Categorical(NamedTuple):
    """All (a), no (e), some (i) or not all (o) of the subject are the predicate."""

    kind: str
    subject: Formula
    predicate: Formula

    def distributes(self, term: Formula) -> bool:
        return self.kind in ("ae" if term == self.subject else "eo")


def name_syllogism(premises: Sequence[Formula], conclusion: Formula, follows: bool, budget: Budget) -> str | None:
    if not follows and (swapped := _swapped(conclusion)):
        for premise in premises:
            budget.spend(1_000)
            if premise.operator == "forall" and equivalent(premise, swapped):
                return "swapped quantifiers"
    if not (claim := _categorical(conclusion)):
        return None
    given = [statement for statement in map(_categorical, premises) if statement]
    for major, minor in permutations(given, 2):
        budget.spend(5)
        if (middle := _middle(major, minor, claim)) is None:
            continue
        figure = {(True, False): 0, (False, False): 1, (True, True): 2, (False, True): 3}[
            major.subject == middle, minor.subject == middle
        ]
        if follows:
            return _MOODS.get((figure, major.kind + minor.kind + claim.kind))
        return next(_broken_rules(major, minor, claim, middle), None)
    if _Categorical(claim.kind, claim.predicate, claim.subject) in given and follows == (claim.kind in "ei"):
        return "conversion" if follows else "illicit conversion"
    if not follows and claim._replace(kind={"i": "a", "o": "e"}.get(claim.kind, "")) in given:
        return "existential import"
    return None


def _categorical(formula: Formula) -> _Categorical | None:
    denied = formula.operator == "not"
    inner = negate(formula) if denied else formula
    if (inner.operator, inner.variable and inner.operands[0].operator) not in (
        ("forall", "implies"),
        ("exists", "and"),
    ):
        return None
    subject, predicate = instantiate(inner, _SUBJECT).operands
    negative = predicate.operator == "not"
    kind = "ae"[negative] if inner.operator == "forall" else "io"[negative]
    opposite = {"a": "o", "e": "i", "i": "e", "o": "a"}
    return _Categorical(opposite[kind] if denied else kind, subject, negate(predicate) if negative else predicate)


def _middle(major: _Categorical, minor: _Categorical, claim: _Categorical) -> Formula | None:
    """The term that links the premises, if the three statements make a syllogism."""
    first, second = {*major[1:]} - {claim.predicate}, {*minor[1:]} - {claim.subject}
    is_syllogism = first == second and len(first) == 1 and len({*major[1:], *minor[1:], *claim[1:]}) == 3
    return first.pop() if is_syllogism and claim.predicate in major and claim.subject in minor else None


def _broken_rules(major: _Categorical, minor: _Categorical, claim: _Categorical, middle: Formula) -> Iterator[str]:
    negatives = (major.kind in "eo") + (minor.kind in "eo")
    if negatives == 2:
        yield "exclusive premises"
    if not (major.distributes(middle) or minor.distributes(middle)):
        yield "undistributed middle"
    if claim.distributes(claim.predicate) and not major.distributes(claim.predicate):
        yield "illicit major"
    if claim.distributes(claim.subject) and not minor.distributes(claim.subject):
        yield "illicit minor"
    if negatives and claim.kind in "ai":
        yield "an affirmative conclusion from a negative premise"
    if not negatives and claim.kind in "eo":
        yield "a negative conclusion from affirmative premises"
    if major.kind in "ae" and minor.kind in "ae" and claim.kind in "io":
        yield "existential import"


def _swapped(conclusion: Formula) -> Formula | None:
    """For `∃y ∀x R` it is `∀x ∃y R`, and for `∃y (B & ∀x (A -> R))` it is `∀x (A -> ∃y (B & R))`."""
    if conclusion.operator != "exists":
        return None
    some, (body,) = str(conclusion.variable), conclusion.operands
    *kind, general = body.operands if body.operator == "and" else (body,)
    if general.operator != "forall":
        return None
    every, (scope,) = str(general.variable), general.operands
    *restriction, relation = scope.operands if scope.operator == "implies" else (scope,)
    inner = Formula.exists(some, kind[0] & relation if kind else relation)
    return Formula.forall(every, restriction[0].implies(inner) if restriction else inner)
