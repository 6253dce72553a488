"""Split a reply into its claims. One is made only by words that are all understood, and courtesy makes none."""

import re
from collections.abc import Iterator

from arglogic.logic.language import AND, BOTTOM, Comparison, Formula, negate, split
from arglogic.nl.english import parse_sentence, phrases, written
from arglogic.nl.policies.case_questions import as_formula
from arglogic.nl.policies.cases import Case
from arglogic.nl.policies.claims import Assertion, checked
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.courtesy import is_courtesy
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.rulings import Claim, unread_claim, worst
from arglogic.nl.policies.scenarios import CaseWords
from arglogic.nl.policies.sentence_rules import drafts_of, is_about_all
from arglogic.nl.policies.wording import NotUnderstoodError
from arglogic.nl.text import sentence_texts
from arglogic.policies import Rulebook

_FORMAL = re.compile(r"[&|~=<>_∀∃]")
_BARE = re.compile(r"(?i)(?:yes(?:, (?:you|it) can)?|(?P<no>no(?:, (?:you|it) can(?:not|['’]t))?))[.!]*")


def claims_in(reply: str, question: Formula | str | None, case: Case) -> Iterator[Claim]:
    """`question` is None if it is not known, or was not understood."""
    is_formal = _FORMAL.search(reply) or reply.strip() in case.rulebook.rules_for
    if is_formal and (formula := as_formula(reply, case.rulebook)):
        claims = list(_formal_claims(formula))
        for part, assertion in claims:
            is_the_whole = case.rulebook.source and len(claims) == 1  # its expansion is not what was written
            yield _formal(reply.strip() if is_the_whole else str(part), assertion, case)
        return
    for sentence in sentence_texts(reply):
        if bare := _BARE.fullmatch(sentence.replace("**", "")):
            yield _answer(sentence.rstrip(".!"), not bare["no"], question, case)
        elif not is_courtesy(sentence):
            yield from _claims_of(sentence, question, case)


def translated_claims(sentence: str, formula: Formula, is_about_the_policy: bool, case: Case) -> Iterator[Claim]:
    """What is said of the policy must hold whatever else is true of the asker, unless they are an exception."""
    for _, assertion in _formal_claims(formula):
        if is_about_the_policy:
            assertion = assertion._replace(about="a kind", is_formal=False)
        yield _formal(sentence, assertion, case)


def _formal_claims(claim: Formula, conditions: tuple[Formula, ...] = ()) -> Iterator[tuple[Formula, Assertion]]:
    """Each conditional is a claim of its own, also within the result of another."""
    for part in split(claim, AND):
        if part.operator != "implies":
            yield part, Assertion(part, all_of(*conditions), is_formal=True)
            continue
        condition, result = part.operands
        if any(inner.operator == "implies" for inner in split(result, AND)):
            for inner, assertion in _formal_claims(result, (*conditions, condition)):
                yield condition.implies(inner), assertion
        else:
            yield part, Assertion(result, all_of(*conditions, condition), is_formal=True)


def _formal(text: str, assertion: Assertion, case: Case) -> Claim:
    if BOTTOM in split(assertion.condition, AND):
        advice = "This is about other lists than those of this case, and is not checked. Say what holds in this case."
        return Claim(text, "depends", (), advice)
    return checked(text, assertion, case)


def _answer(text: str, is_yes: bool, question: Formula | str | None, case: Case) -> Claim:
    if not isinstance(question, Formula):
        return unread_claim(text)
    return checked(text, Assertion(question if is_yes else negate(question)), case)


def _claims_of(sentence: str, question: Formula | str | None, case: Case) -> Iterator[Claim]:
    said, parts = parse_sentence(sentence)
    if not parts or any(part.role not in ("yes", "no", "given", "concluded") or part.link == "knows" for part in parts):
        yield unread_claim(sentence)
        return
    for part in parts:
        if part.statement is None:
            yield _answer(part.role.title(), part.role == "yes", question, case)
            continue
        text = written(word.text for word in said[slice(*part.statement.at)])
        reader = CaseWords(said, case.vocabulary, case.scenario.nouns)
        try:
            # "Not … because …" has a doubt that the reason alone is denied, which no reply means.
            if part.link == "remark" or (part.doubt and part.role != "concluded"):
                raise NotUnderstoodError
            yield worst(
                [checked(text, assertion, case) for assertion in _assertions(part.statement, reader, case.rulebook)]
            )
        except NotUnderstoodError:
            yield unread_claim(text)


def _assertions(statement: phrases.Phrase, reader: CaseWords, rulebook: Rulebook) -> list[Assertion]:
    try:
        drafts = drafts_of(statement, reader)
    except NotUnderstoodError:
        formula = reader.statement(statement)
        # "Because it came over 14 days ago" may be true, and still name a limit that the rules do not have.
        bounds = [step for step in formula.postfix if isinstance(step, Comparison) and step.relation != "="]
        limits = {(step.left, step.right) for step in rulebook.typed}
        if any(word.key == "up" for word in reader.said):  # "the fee is up to $50" names a limit too
            raise
        if any((step.left, step.right) not in limits and step.left.name not in rulebook.rules_for for step in bounds):
            raise
        return [Assertion(formula)]
    assertions = [assertion for draft in drafts for assertion in _of_draft(draft)]
    return [one._replace(about="all") for one in assertions] if is_about_all(statement) else assertions


def _of_draft(draft: Draft) -> Iterator[Assertion]:
    condition = all_of(draft.kind, draft.condition)
    exceptions = [exception.condition for exception in draft.exceptions]
    yield Assertion(draft.result, all_of(condition, *map(negate, exceptions)), draft.about)
    if draft.effect is Effect.GRANTS:
        yield from (Assertion(~draft.result, all_of(condition, exception), draft.about) for exception in exceptions)
