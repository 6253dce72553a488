"""What a policy says of a case, and how that is put in English."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from arglogic.logic.language import ASSUMPTIONS, CAVEATS, TOP, Formula, Note
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import in_english
from arglogic.policies import Fact, Review, Rule, Rulebook, given

Finding: TypeAlias = Literal["supported", "contradicted", "depends", "unread"]
_WORST_FIRST: tuple[Finding, ...] = ("contradicted", "unread", "depends", "supported")


class Claim(NamedTuple):
    """One thing that a reply says."""

    text: str
    finding: Finding
    rules: tuple[Rule, ...] = ()
    correction: str = ""
    """A sentence to give the reply's author, unless the claim is supported."""
    notes: tuple[Note, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        rules = [rule.as_dict() for rule in self.rules]
        return {"text": self.text, "finding": self.finding, "rules": rules, "correction": self.correction}


def unread_claim(text: str) -> Claim:
    advice = "This could not be held against the rules. Say it in the policy's words, or leave it out."
    return Claim(text, "unread", (), advice)


def worst(claims: Sequence[Claim]) -> Claim:
    return min(claims, key=lambda claim: _WORST_FIRST.index(claim.finding))


@dataclass(frozen=True)
class Ruling:
    """A policy's answer for one case. It is true if the answer is yes or, for a reply, if that is supported.

    Attributes:
        answer: `yes`, `no`, `unknown` or `value`.
        question: The question as it was understood.
        value: The amount, if the answer is `value`.
        rules: The deciding rules. Each has an `id`, a `condition`, a `result`, and a `quote` with `text` and `place`.
        facts: Those that bear on the question. Each has a `formula` and its `source`.
        ask_next: For `unknown`, the questions that would settle it, the most useful first.
        notes: The caveats and assumptions.
        claims: If a reply was checked, each of its claims, with `text`, `finding`, `rules` and `correction`.

    Example:
        >>> ruling = read_policy("You can board if you have a ticket.").ask("Can I board?")
        >>> ruling.answer, ruling.ask_next
        ('unknown', ('Do you have a ticket?',))
    """

    answer: Reply
    question: str = ""
    value: str | None = None
    rules: tuple[Rule, ...] = ()
    facts: tuple[Fact, ...] = ()
    ask_next: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    claims: tuple[Claim, ...] | None = None

    @property
    def finding(self) -> Finding | None:
        """The worst of a reply's claims: `contradicted`, `unread`, `depends` or `supported`."""
        if self.claims is None:
            return None
        return worst(self.claims).finding if self.claims else "unread"

    @property
    def caveats(self) -> tuple[str, ...]:
        """Each is a reason to doubt the answer."""
        return tuple(note.text for note in self.notes if note.kind in CAVEATS)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What is taken for granted, such as that the listed ways are the only ways."""
        return tuple(note.text for note in self.notes if note.kind in ASSUMPTIONS)

    def __bool__(self) -> bool:
        return self.finding == "supported" if self.finding else self.answer is Reply.YES

    def as_dict(self) -> dict[str, Any]:
        """The answer and its evidence as plain values, as `ask --policy --json` prints them.

        Example:
            >>> read_policy("examples/returns.md").ask("Can I return the item?").as_dict()["answer"]
            'unknown'
        """
        checked = {"finding": self.finding, "claims": [claim.as_dict() for claim in self.claims or ()]}
        return {
            "answer": str(self.answer),
            "value": self.value,
            "read_as": self.question,
            **(checked if self.finding else {}),
            "rules": [rule.as_dict() for rule in self.rules],
            "facts": [{"formula": str(fact.formula), "source": fact.source} for fact in self.facts],
            "ask_next": list(self.ask_next),
            "caveats": list(self.caveats),
            "assumptions": list(self.assumptions),
            "notes": [note.as_dict() for note in self.notes],
        }


def formula_in_english(formula: Formula, rulebook: Rulebook) -> str:
    variables = (rulebook.variables[name] for name in rulebook.names_in([formula]))
    return in_english(formula, {name: meaning for name, _, meaning in variables if meaning})


def rule_in_english(rule: Rule, rulebook: Rulebook) -> str:
    said = rule.result if rule.condition == TOP else rule.condition.implies(rule.result)
    return formula_in_english(said, rulebook)


def case_in_english(case: Mapping[str, str], rulebook: Rulebook) -> str:
    known = (given(rulebook, n, value).formula for n, value in case.items() if _has(rulebook, n, value))
    others = (f"{name} is {value}" for name, value in case.items() if not _has(rulebook, name, value))
    return "; ".join((*(formula_in_english(each, rulebook) for each in known), *others)) or "every case"


def _has(rulebook: Rulebook, name: str, value: str) -> bool:
    """A case may come from another version of the rulebook."""
    return name in rulebook.variables and value in (rulebook.variables[name].sort.values or (value,))


def remarks(review: Review, rulebook: Rulebook) -> Iterator[str]:
    for (first, second), case in review.conflicts:
        yield f"Rules {first} and {second} conflict, with no priority, in this case: {case_in_english(case, rulebook)}."
    yield from (f"Rule {id} can never apply." for id in review.never_apply)
    for outcome, variable, value in review.gaps:
        yield f"There is a gap between thresholds, for {outcome}: neither side covers {variable} = {value}."
    yield from (f"Nothing uses {name}." for name in review.unused)
    yield from (f"{first} and {second} may be one variable." for first, second in review.alike)
