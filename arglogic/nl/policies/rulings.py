"""What a policy says of a case, and how that is put in English."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from arglogic.logic.language import (
    ASSUMPTIONS,
    CAVEATS,
    NUMBER,
    TOP,
    Atom,
    Comparison,
    Formula,
    Legend,
    Note,
    Term,
    of_member,
    symbols_of,
)
from arglogic.logic.solving import Reply, written
from arglogic.nl.feedback import as_fact, counted, in_english
from arglogic.policies import Fact, Gap, Question, Review, Rule, Rulebook, Settled, given, percentage_in, unrolled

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
    _settled: tuple[Settled, ...] = field(default=(), repr=False)
    _meanings: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def steps(self) -> tuple[str, ...]:
        """What the rules settle on the way, such as "the second bag's fee is 140 USD, by r2"."""
        return tuple([_step_in_english(settled) for settled in self._settled])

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
            "steps": list(self.steps),
            "facts": [fact.as_dict() for fact in self.facts],
            "ask_next": list(self.ask_next),
            "caveats": list(self.caveats),
            "assumptions": list(self.assumptions),
            "notes": [note.as_dict() for note in self.notes],
        }


def _step_in_english(settled: Settled) -> str:
    (name, sort, meaning), value, rules = settled
    if isinstance(value, bool):
        said = as_fact(Atom(name), value, Legend({name: meaning} if meaning else {}))
    else:
        said = _value_in_english(meaning or name, percentage_in(rules) or written(value, sort))
    return f"{said}, by {' and '.join(dict.fromkeys([rule.label for rule in rules]))}"


def _value_in_english(meaning: str, value: str) -> str:
    return meaning.replace(NUMBER, value, 1) if NUMBER in meaning else f"{meaning} is {value}"


def facts_in_english(ruling: Ruling) -> Iterator[str]:
    for fact in ruling.facts:
        step = fact.formula.postfix[0]
        if fact.name and isinstance(step, Comparison):
            yield _value_in_english(ruling._meanings.get(fact.name, fact.name).removesuffix("."), step.right.text)
        else:
            names = (symbol.name for symbol in symbols_of([fact.formula]))
            yield in_english(fact.formula, {name: ruling._meanings[name] for name in names if name in ruling._meanings})


def formula_in_english(formula: Formula, rulebook: Rulebook) -> str:
    meanings = {}
    for name in rulebook.names_in([formula]) if rulebook.is_plain else rulebook.variables:
        meaning = rulebook.variables[name].meaning
        if name in rulebook.list_of:
            meanings[f"{name}(x)"] = of_member(meaning, rulebook.list_of[name], "x") if meaning else f"x's {name}"
        elif meaning:
            meanings[name] = meaning
    return in_english(formula, meanings)


def question_in_english(question: Question, rulebook: Rulebook) -> str:
    if isinstance(question, str):
        return rulebook.meanings.get(question) or question.replace("_", " ")
    if isinstance(question, Term):
        said = formula_in_english(Formula.compare(question, "=", 0), rulebook)
        return said.removesuffix(" is 0")
    return formula_in_english(question, rulebook)


def rule_in_english(rule: Rule, rulebook: Rulebook) -> str:
    said = formula_in_english(rule.result if rule.condition == TOP else rule.condition.implies(rule.result), rulebook)
    if not rule.each:
        return said
    return f"for each {rule.each.variable} among {rulebook.meanings.get(rule.each.list, rule.each.list)}, {said}"


def reason_for(rule: Rule, rulebook: Rulebook) -> str:
    """The words that it quotes or, unless it says just that, the rule as it stands."""
    if rule.is_as_quoted and rule.row:  # its quote is that of the whole table
        return f"{rule.quote.place}: {rule_in_english(rule, rulebook)}"
    if rule.is_as_quoted:
        return f'{rule.quote.place}: "{rule.quote.text}"'
    said = rule_in_english(rule, rulebook)
    return f"{said} (changed on purpose)" if rule.mark == "changed" else said


def for_case(case: Mapping[str, str], rulebook: Rulebook) -> Rulebook:
    """The rulebook that has the variables of a case from a review or a comparison."""
    return unrolled(rulebook, {name: int(case[name]) for name in rulebook.open_lists if name in case})


def case_in_english(case: Mapping[str, str], rulebook: Rulebook) -> str:
    lists = [name for name in rulebook.open_lists if name in case]
    lengths = [f"the number of {rulebook.meanings.get(name, name)} is {case[name]}" for name in lists]
    rulebook, case = for_case(case, rulebook), {name: value for name, value in case.items() if name not in lists}
    known = (given(rulebook, n, value).formula for n, value in case.items() if _has(rulebook, n, value))
    others = (f"{name} is {value}" for name, value in case.items() if not _has(rulebook, name, value))
    return "; ".join((*lengths, *(formula_in_english(each, rulebook) for each in known), *others)) or "every case"


def _has(rulebook: Rulebook, name: str, value: str) -> bool:
    """A case may come from another version of the rulebook."""
    return name in rulebook.variables and value in (rulebook.variables[name].sort.values or (value,))


def remarks(review: Review, rulebook: Rulebook) -> Iterator[str]:
    for (first, second), case in review.conflicts:
        yield f"Rules {first} and {second} conflict, with no priority, in this case: {case_in_english(case, rulebook)}."
    for (first, second), case in review.overlaps:
        yield f"Rows {first} and {second} overlap, and agree, in this case: {case_in_english(case, rulebook)}."
    yield from (f"Rule {id} can never apply." for id in review.never_apply)
    for gap in review.gaps:
        if isinstance(gap, Gap):
            where = f"{gap.variable} = {gap.value}"
            yield f"There is a gap between thresholds, for {gap.outcome}: neither side covers {where}."
        else:
            where = case_in_english(gap.case, rulebook)
            yield f"The table {gap.table} has a gap: no rule gives {gap.outcome} in this case: {where}."
    for id in review.fractions:
        yield f"Rule {id} can give a fraction to a whole number. It needs round, floor or ceil."
    yield from (f"Nothing uses {name}." for name in review.unused)
    yield from (f"{first} and {second} may be one variable." for first, second in review.alike)
    if review.longest_list is not None:
        yield f"This covers lists of up to {counted(review.longest_list, 'member')}."
