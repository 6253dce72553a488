"""Hold one claim against the rules: against this case or, if it has a condition, against the cases that meet it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from typing import Literal, NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import CAVEATS, TOP, TRUTH, Comparison, Formula, Kind, Term, atom, negate
from arglogic.logic.solving import Reply, written
from arglogic.nl.policies.case_questions import question_for
from arglogic.nl.policies.cases import Case
from arglogic.nl.policies.rulings import Claim, formula_in_english, rule_in_english, unread_claim
from arglogic.nl.policies.scenarios import facts_of
from arglogic.nl.text import as_sentence
from arglogic.policies import Fact, Rule, Rulebook, decide

_MOST_CASES = 200  # that are tried against one claim


class Assertion(NamedTuple):
    result: Formula
    condition: Formula = TOP
    about: Literal["one", "a kind", "all"] = "one"
    is_formal: bool = False


def checked(text: str, assertion: Assertion, case: Case) -> Claim:
    result, condition, about, is_formal = assertion
    if condition == TOP and about == "one":
        return _held(text, result, case)
    rulebook = case.rulebook
    try:
        claim = _held(text, result, meeting := _case_that_meets(text, assertion, case))
    except InputError:  # no such case can be
        return unread_claim(text)
    if refuted := _refuted(text, assertion, case._replace(facts=()) if about == "a kind" else case):
        return refuted
    if claim.finding == "depends":
        return claim
    if claim.finding == "contradicted" or _is_idle(assertion, meeting):
        return Claim(text, "depends", claim.rules, "This turns on other facts than those that it names.")
    if not is_formal and (limit := _other_limit(condition, result, rulebook)):
        correction = f"The policy sets no limit of {limit} here. {_quoted(claim.rules, rulebook)}"
        return Claim(text, "contradicted" if result.operator == "atom" else "depends", claim.rules, correction)
    return claim


def _case_that_meets(text: str, assertion: Assertion, case: Case) -> Case:
    """What is said of a kind owes nothing to this case, but that it is no exception."""
    result, condition, about, is_formal = assertion
    rulebook = case.rulebook
    if is_formal and decide(rulebook, condition, case.facts).answer is Reply.YES:
        return case
    if about == "all":
        case = case._replace(facts=())
    elif about == "a kind":
        rules = [rule for name in rulebook.names_in([result]) for rule in rulebook.rules_for.get(name, ())]
        exceptions = [rule for rule in rules if rule.overrides and rule.result != result]
        kept = set(rulebook.names_in(rule.condition for rule in exceptions))
        kept -= set(rulebook.names_in(rule.condition for rule in rules if rule not in exceptions))
        case = case.without(rulebook.variables.keys() - kept)
    return case.supposing(facts_of(condition, text, rulebook))


def _refuted(text: str, assertion: Assertion, case: Case) -> Claim | None:
    """By an example of its condition, which the correction shows."""
    for example in _examples(assertion.condition, assertion.result, text, case.rulebook):
        shown = " and ".join(formula_in_english(fact.formula, case.rulebook) for fact in example)
        with suppress(InputError):
            claim = _held(text, assertion.result, case.supposing(example), f"where {shown}" if shown else "in any case")
            if claim.finding == "contradicted":
                return claim
    return None


def _is_idle(assertion: Assertion, case: Case) -> bool:
    """Its condition is not enough for its result, and the other facts of the case are."""
    result, condition, *_ = assertion
    rulebook = case.rulebook
    if condition == TOP or decide(rulebook, result, facts_of(condition, "", rulebook)).answer is Reply.YES:
        return False
    return decide(rulebook, result, case.without(set(rulebook.names_in([condition]))).facts).answer is Reply.YES


def _thresholds(formulas: Sequence[Formula], rulebook: Rulebook) -> Iterator[tuple[str, Fraction, Term]]:
    """Each with its variable, and its value in that variable's unit."""
    for step in dict.fromkeys(step for formula in formulas for step in formula.postfix):
        if isinstance(step, Comparison) and step.right.is_number and step.left.name in rulebook.variables:
            yield step.left.name, rulebook.as_typed(step).right.amount.value, step.right


def _conditions_for(result: Formula, rulebook: Rulebook) -> list[Formula]:
    names = rulebook.needed_for(rulebook.names_in([result]))
    return [rule.condition for name in names for rule in rulebook.rules_for.get(name, ())]


def _other_limit(condition: Formula, result: Formula, rulebook: Rulebook) -> Term | None:
    known = {(name, value) for name, value, _ in _thresholds(_conditions_for(result, rulebook), rulebook)}
    limits = [Formula((step,)) for step in condition.postfix if isinstance(step, Comparison) and step.relation != "="]
    return next((term for name, value, term in _thresholds(limits, rulebook) if (name, value) not in known), None)


def _examples(condition: Formula, result: Formula, text: str, rulebook: Rulebook) -> Iterator[list[Fact]]:
    """Cases that meet the condition, with each number at a threshold of the claim or the rules, or just beside it."""
    thresholds = list(_thresholds([condition, *_conditions_for(result, rulebook)], rulebook))
    choices = []
    for name in rulebook.names_in([condition]):
        sort = rulebook.variables[name].sort
        if sort == TRUTH:
            choices.append([atom(name), ~atom(name)])
        else:
            at = [value for own, value, _ in thresholds if own == name]
            points = sorted({*at, *(value + 1 for value in at), *(value - 1 for value in at if value >= 1)})
            values = sort.values or [written(point, sort) for point in points]
            choices.append([Formula.compare(name, "=", Term(value)) for value in values])
    for formulas in islice(product(*choices), _MOST_CASES):
        facts = [Fact(formula, text) for formula in formulas]
        with suppress(InputError):
            if decide(rulebook, condition, facts).answer is Reply.YES:
                yield facts


def _held(text: str, claim: Formula, case: Case, where: str = "in this case") -> Claim:
    decision = case.decision(claim)
    doubts = [note for note in decision.notes if note.kind in CAVEATS]
    is_unsure = any(note.kind in (Kind.UNREAD, Kind.DOUBT, Kind.UNSAFE) for note in doubts)
    if decision.answer is Reply.NO and not is_unsure:
        instead = as_sentence(f"{where}, {_instead(claim, case)}")
        correction = f"{instead} {_quoted(decision.rules, case.rulebook)}".strip()
        return Claim(text, "contradicted", decision.rules, correction, decision.notes)
    if decision.answer is Reply.YES and not doubts:
        return Claim(text, "supported", decision.rules, notes=decision.notes)
    questions = " ".join(question_for(case.rulebook.variables[name]) for name in decision.open)
    advice = (
        f"Ask first: {questions}" if questions else " ".join(["This is in doubt.", *(note.text for note in doubts)])
    )
    return Claim(text, "depends", decision.rules, advice, decision.notes)


def _instead(claim: Formula, case: Case) -> str:
    rulebook = case.rulebook
    for name in rulebook.names_in([claim])[:1]:
        if rulebook.variables[name].sort != TRUTH and (value := case.decision(name).value):
            return f"{case.vocabulary.meaning(name)} is {value}"
    return formula_in_english(negate(claim), rulebook)


def _quoted(rules: Sequence[Rule], rulebook: Rulebook) -> str:
    """A rule that differs from its quote is given as it stands."""
    said = [
        f'"{rule.quote.text}"' if rule.is_as_quoted else as_sentence(rule_in_english(rule, rulebook))
        for rule in rules
        if rule.quote.text
    ]
    return f"The policy says: {' '.join(list(dict.fromkeys(said))[:3])}" if said else ""
