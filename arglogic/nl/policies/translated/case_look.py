"""Have a fresh conversation hold a case's facts and claims, put back in English, against the words themselves.

It sees no rule and no verdict. What it disputes gets a caveat or is unread, and is never changed.
"""

from collections.abc import Iterator, Sequence

from arglogic.errors import InputError
from arglogic.nl.models import LLM, Schema, consult
from arglogic.nl.policies.rulings import formula_in_english, question_in_english
from arglogic.nl.policies.translated import prompts
from arglogic.nl.policies.translated.case_encoding import Encoding, InWords, Said
from arglogic.nl.translation import as_json, check_quote, quotable
from arglogic.policies import Fact, Rulebook


class Disputed(Schema):
    unshown: list[int]
    missed: list[str]


def with_second_look(llm: LLM, words: InWords, encoding: Encoding, rulebook: Rulebook) -> Encoding:
    """`rulebook` is unrolled for the case."""
    facts = [formula_in_english(fact.formula, rulebook) for fact in encoding.facts]
    lengths = list(_lengths_in_english(encoding, rulebook))
    usual = [formula_in_english(fact.formula, rulebook) for fact in encoding.usual]
    first_length, first_usual = 1 + len(facts), 1 + len(facts) + len(lengths)
    request = {
        **words.of_the_asker,
        "facts": dict(enumerate([*facts, *lengths], 1)),
        "usual": dict(enumerate(usual, first_usual)),
        "reply": words.reply,
        "asked": question_in_english(encoding.question, rulebook) if encoding.question else "",
        "claims": list(_claims_in_english(encoding.claims, rulebook)),
    }

    def accept(disputed: Disputed) -> Disputed:
        if not all(1 <= number < first_usual + len(usual) for number in disputed.unshown):
            raise InputError('"unshown" must have numbers of the "facts" or the "usual" statements')
        for missed in disputed.missed:
            check_quote(missed, quotable(words.reply))
        return disputed

    disputed = consult(llm, prompts.CASE_LOOK, as_json(request), Disputed, accept)
    unshown = set(disputed.unshown)
    if wrong_lengths := [said for number, said in enumerate(lengths, first_length) if number in unshown]:
        raise InputError(f"a model took it that {wrong_lengths[0]}, and a second look disagrees", "Give it as a fact.")
    numbered = enumerate(zip(encoding.facts, facts, strict=True), 1)
    return encoding._replace(
        facts=[_in_doubt(fact, said) if number in unshown else fact for number, (fact, said) in numbered],
        usual=[fact for number, fact in enumerate(encoding.usual, first_usual) if number not in unshown],
        claims=[*encoding.claims, *(Said(missed, None) for missed in disputed.missed)],
    )


def _in_doubt(fact: Fact, said: str) -> Fact:
    return fact._replace(doubt=f"A model took it that {said}, and a second look does not find that in the words.")


def _lengths_in_english(encoding: Encoding, rulebook: Rulebook) -> Iterator[str]:
    for name, length in encoding.lengths.items():
        yield f"the number of {(rulebook.source or rulebook).meanings.get(name, name)} is {length}"


def _claims_in_english(claims: Sequence[Said], rulebook: Rulebook) -> Iterator[str]:
    for _, formula, is_about_the_policy in claims:
        if formula:
            scope = "in general" if is_about_the_policy else "for this asker"
            yield f"{scope}: {formula_in_english(formula, rulebook)}"
