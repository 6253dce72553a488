"""Have a model put one case in a rulebook's variables. It sees no rule, so that it cannot aim at an answer."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    AND,
    MAX_MEMBERS,
    TOP,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Legend,
    Term,
    connect,
    inner_terms,
)
from arglogic.logic.solving import WORK_LIMIT, Budget, is_satisfiable
from arglogic.nl.english import amounts_in
from arglogic.nl.models import LLM, Schema, consult
from arglogic.nl.policies.case_questions import as_formula, asked_formally
from arglogic.nl.policies.translated import prompts
from arglogic.nl.policies.vetting import with_units
from arglogic.nl.text import clipped, sentence_texts
from arglogic.nl.translation import amount_faults, as_json, check_quote, quotable
from arglogic.policies import Fact, Question, Rulebook, check_percentages, decide

UNMENTIONED = "not mentioned, and taken to be as usual"


class ListLength(Schema):
    name: str
    length: int
    quote: str


class NewFact(Schema):
    formula: str
    quote: str


class NewClaim(Schema):
    sentence: int
    kind: Literal["this_case", "policy", "courtesy", "unsayable"]
    formula: str


class Encoded(Schema):
    question: str
    lists: list[ListLength]
    facts: list[NewFact]
    usual: list[str]
    claims: list[NewClaim]


class InWords(NamedTuple):
    question: str
    scenario: str
    answered: Sequence[tuple[str, object]]
    reply: str

    @property
    def of_the_asker(self) -> dict[str, object]:
        answered = [f"{question} {answer}" for question, answer in self.answered]
        return {"question": self.question, "scenario": self.scenario, "answered": answered}


class Said(NamedTuple):
    """One claim of a reply."""

    sentence: str
    formula: Formula | None
    """None if it is not read."""
    is_about_the_policy: bool = False


class Encoding(NamedTuple):
    lengths: Mapping[str, int]
    question: Question | None
    facts: Sequence[Fact]
    claims: Sequence[Said]
    usual: Sequence[Fact] = ()
    """What an asker would have mentioned if it were otherwise. Only an amount may rest on these."""


def encode_case(
    llm: LLM,
    words: InWords,
    rulebook: Rulebook,
    known: Mapping[str, object],
    unrolled_for: Callable[[Mapping[str, int]], Rulebook],
) -> Encoding:
    """`known` has the values that were given by name. `unrolled_for` takes the lengths that the model finds."""
    request = {
        "policy": rulebook.title,
        "variables": _variables(rulebook),
        "known": {name: str(value) for name, value in known.items()},
        **words.of_the_asker,
        "reply": dict(enumerate(sentence_texts(words.reply), 1)),
    }
    answered = [f"{question} {answer}" for question, answer in words.answered]
    askers = quotable(" ".join([words.question, words.scenario, *answered]))

    def accept(encoded: Encoded) -> Encoding:
        lengths = _lengths(encoded.lists, rulebook, askers)
        plain = unrolled_for(lengths)
        facts = [_fact(fact, plain, askers) for fact in encoded.facts]
        usual = [Fact(_about_conditions(formula, plain), UNMENTIONED) for formula in encoded.usual]
        decide(plain, TOP, [*facts, *usual])  # facts that contradict each other go back to the model
        question = _question(encoded.question, plain, askers)
        return Encoding(lengths, question, facts, claims_of(words.reply, encoded.claims, plain), usual)

    return consult(llm, prompts.CASE, as_json(request), Encoded, accept)


def _variables(rulebook: Rulebook) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {"conditions": [], "outcomes": []}
    for name, sort, meaning in rulebook.variables.values():
        symbol = f"{name}({rulebook.list_of[name]})" if name in rulebook.list_of else name
        line = f"{symbol}: {sort} = {meaning}{', written with %' if name in rulebook.percentages else ''}"
        lines["outcomes" if name in rulebook.rules_for else "conditions"].append(line)
    return lines


def _lengths(lists: Sequence[ListLength], rulebook: Rulebook, askers: str) -> dict[str, int]:
    for one in lists:
        if one.name not in rulebook.open_lists or not 0 <= one.length <= MAX_MEMBERS:
            raise InputError(f"{one.name:.80} is no list of the variables, or cannot have that length")
        _check_is_quoted(one.quote, askers)
    return {one.name: one.length for one in lists}


def _check_is_quoted(quote: str, askers: str) -> None:
    if not quote.strip():
        raise InputError("a quote is empty", "Leave out what the asker's words do not show.")
    check_quote(quote, askers)
    said = re.escape(quotable(quote))
    if not re.search(rf"(?i)(?<![0-9])(?<![0-9][.,]){said}(?![.,]?[0-9])", askers) and re.search("[0-9]", quote):
        raise InputError(f'the quote "{clipped(quote)}" cuts a number', "Copy the whole of it.")


def _formula(text: str, rulebook: Rulebook) -> Formula:
    if not (formula := as_formula(text, rulebook)):
        raise InputError(f"{text!r:.200} is no formula of the variables")
    for step in formula.postfix:
        if isinstance(step, Comparison):
            rulebook.as_typed(step)
        elif isinstance(step, Atom) and getattr(rulebook.variables.get(step.predicate), "sort", None) != TRUTH:
            raise InputError(f"{step} is no statement", place=clipped(text))
    check_percentages(rulebook, formula)
    return formula


def _question(text: str, rulebook: Rulebook, askers: str) -> Question | None:
    if not text.strip():
        return None
    if re.search(r"[-+*/]", text) and not re.search(r"[<>=&|~]", text):
        return _sum(text, rulebook, askers)
    asked = asked_formally(text, rulebook)
    return asked.question if asked and isinstance(asked.question, str) else _formula(text, rulebook)


def _sum(text: str, rulebook: Rulebook, askers: str) -> Term:
    """Of outcomes, and of amounts that the asker names."""
    formula = as_formula(f"{text} = {text}", rulebook)
    names = rulebook.names_in([formula]) if formula else []
    if not formula or not any(name in rulebook.rules_for for name in names):
        raise InputError(f"{text!r:.200} is no sum with an outcome")
    amount, _ = formula.terms
    rulebook.as_typed(Comparison(Term(rulebook.asked_about(amount)[0]), "=", amount))  # units that clash are a fault
    stated = {said.value for said in amounts_in(askers)}
    for term in inner_terms(formula):
        if term.is_number and abs(term.amount.value) not in stated:
            raise InputError(f"the question has {term}, which the asker does not mention")
    return amount


def _about_conditions(text: str, rulebook: Rulebook) -> Formula:
    formula = _formula(text, rulebook)
    names = rulebook.names_in([formula])
    if outcome := next((name for name in names if name in rulebook.rules_for), None):
        raise InputError(f"{outcome} is an outcome, which no fact can settle", "Leave that fact out.")
    if not rulebook.placeholders.keys().isdisjoint(names):
        raise InputError(f'{clipped(text)} is about a list whose length is not in "lists"')
    return formula


def _fact(fact: NewFact, rulebook: Rulebook, askers: str) -> Fact:
    _check_is_quoted(fact.quote, askers)
    formula = _about_conditions(fact.formula, rulebook)
    has_amounts = any(term.is_number for term in inner_terms(formula))
    faults = (
        list(amount_faults(fact.quote, with_units(formula, rulebook), rulebook.meanings, is_a_step=True))
        if has_amounts
        else []
    )
    doubt = f'A model took "{clipped(fact.quote)}" as {formula}, but {faults[0]}.' if faults else ""
    return Fact(formula, fact.quote, doubt)


def claims_of(reply: str, claims: Sequence[NewClaim], rulebook: Rulebook) -> list[Said]:
    """Raises `InputError` if a sentence has no claim. One whose amounts are not all in its claims is unread too."""
    sentences = dict(enumerate(sentence_texts(reply), 1))
    if {claim.sentence for claim in claims} != sentences.keys():
        raise InputError(f'"claims" must cover just the sentences of the reply: {as_json(sentences):.2000}')
    return [
        said
        for number, sentence in sentences.items()
        for said in _said_by(sentence, [claim for claim in claims if claim.sentence == number], rulebook)
    ]


def _said_by(sentence: str, claims: Sequence[NewClaim], rulebook: Rulebook) -> Iterator[Said]:
    read = [claim for claim in claims if claim.kind in ("this_case", "policy")]
    formulas = [_formula(claim.formula, rulebook) for claim in read]
    for claim, formula in zip(read, formulas, strict=True):
        # A tautology would pass for any words.
        says_something = is_satisfiable(rulebook.with_sorts(~formula), Budget(work_limit=WORK_LIMIT))
        yield Said(sentence, formula if says_something else None, claim.kind == "policy")
    whole = with_units(connect(AND, formulas), rulebook)
    meanings = Legend(rulebook.meanings).about([whole], with_symbols=True)
    if any(claim.kind == "unsayable" for claim in claims) or any(amount_faults(sentence, whole, meanings)):
        yield Said(sentence, None)
