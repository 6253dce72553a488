"""The rules that one sentence states."""

import re
from collections.abc import Iterator, Sequence

from arglogic.logic.language import TOP
from arglogic.nl.policies.clauses import clause_of, parts_of
from arglogic.nl.policies.conditions import (
    EXAMPLES,
    LIST,
    Conditions,
    Listed,
)
from arglogic.nl.policies.document import Item
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.statements import Statement
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import plain, trimmed, without_remarks

MAX_SENTENCE = 1_500
"""Characters. A longer one is left unread."""

_MAY_BE_A_RULE = re.compile(
    r"(?i)[0-9]|\b(?:can|could|may|might|must|will|shall|should|need|have to|if|unless|when|not|no|never|non\w*"
    r"|only|except"
    r"|eligible|entitled|qualif\w+|allowed|permitted|prohibited|requires?|required|free|fees?|charged?|waived|appl"
    r"(?:y|ies)"
    r"|includ\w+|exclud\w+|exempt|final|receives?|gets?|available|provides?|who|forfeit\w*|refund\w*|expires?"
    r"|is for|means|defined)\b"
)
_OPENING = re.compile(
    r"(?i)(?:however|but|also|in addition|additionally|please note(?: that)?|note|generally|usually)\b[,:]? "
)
_MARKED = re.compile(r"(?i)\b(?:however|still|regardless|even (?:if|when|after)|at any time|always|instead)\b")
_CONCESSION = re.compile(
    r"(?i),? (?:regardless of|even (?:if|when|after|though)|whether or not|at any time|so that)\b[^,]*"
)
_NEXT_CLAUSE = re.compile(
    r"(?i); |,? (?:and|but) (?=(?:you|we|they|it|the \w+|\w+s) (?:can|may|must|will|are|is|do|does)\b)|, but "
)
_SECOND_VERB = re.compile(r",? (?:and|but) (?=(?:can|may|must|will|are|is)\b)")
_DEFINITION = re.compile(r'(?i)(?:an? )?"?(?P<term>[\w -]{3,40}?)"? (?:means|is defined as) (?P<meaning>.+)')


def may_be_a_rule(sentence: str) -> bool:
    return bool(_MAY_BE_A_RULE.search(plain(sentence))) and not sentence.endswith("?")


def drafts_of(sentence: str, items: Sequence[Item], vocabulary: Vocabulary) -> list[Draft] | None:
    """None unless all of it is read. `items` are those of the list that it leads to."""
    if len(sentence) > MAX_SENTENCE:
        return None
    whole = plain(sentence)
    opening = _OPENING.match(whole)
    text = trimmed(_CONCESSION.sub("", without_remarks(whole[opening.end() if opening else 0 :]).replace(LIST, "")))
    if re.search(
        r"(?i)\b(?:otherwise|not (?:both|all|every)|in which case|whichever|depend(?:s|ing)|discretion"
        r"|in proportion|instead|extend\w*"
        r"(?=.*[0-9])|(?:additional|extra) [0-9]+ \w*days)\b",
        text,
    ):
        return None
    if items:
        text, count = re.subn(r"(?i)(?<=^the following)", f" {LIST}", text, count=1)
        text = text if count else f"{text} {LIST}"
    if (defined := _DEFINITION.fullmatch(text)) and not items:
        kind = Conditions(vocabulary, Listed()).kind(defined["meaning"])
        term = Conditions(vocabulary, Listed()).kind(defined["term"])
        is_usable = term.predicate and kind != TOP and term.predicate not in kind.atoms
        return [Draft(Effect.DEFINES, vocabulary.variables[str(term.predicate)].meaning, kind)] if is_usable else None
    found: list[Draft] = []
    for said in _statements(text):
        parts = parts_of(said)
        own = parts and Statement(parts, items, vocabulary).drafts()
        if not own or any(name in vocabulary.unusable for each in own for name in each.condition.atoms):
            return None
        found += own
    is_open = bool(EXAMPLES.search(text) or re.search(r"\bincludes?\b", text))
    return [each._replace(is_marked=bool(_MARKED.search(whole)), is_open=is_open) for each in found]


def _statements(text: str) -> Iterator[str]:
    """Two main clauses are two rules, if no condition may be over both."""
    if (parts := parts_of(text)) is None or not text.startswith(parts.main) or parts.aim:
        yield text
    elif (link := _NEXT_CLAUSE.search(parts.main)) and clause_of(text[: link.start()]):
        yield text[: link.start()]
        yield from _statements(text[link.end() :])
    elif (link := _SECOND_VERB.search(parts.main)) and (first := clause_of(text[: link.start()])):
        yield text[: link.start()] + text[len(parts.main) :]
        yield from _statements(f"{first.subject} {text[link.end() :]}")
    else:
        yield text
