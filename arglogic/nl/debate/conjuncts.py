"""Split a clause of the form "X and Y" into its two reasons, in the author's words."""

import re
from collections.abc import Iterable

from arglogic.nl.english import is_statement, lexicon, subject_of, words
from arglogic.nl.text import as_sentence, without_nt

_AND = re.compile(r",? and (?:also |so |thus |therefore )?")
# After one of these, the "and" may be within its scope.
_SCOPE = re.compile(r"(?i)\b(?:if|unless|when|whether|either|although|that|who|which|between|both)\b")
_USUALLY_VERBS = words.word_set("causes gives helps hurts keeps kills leads makes puts saves takes harms lets")
_LEAST_WORDS = 3
_LONGEST = 600  # characters


def split_all(clauses: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for clause in clauses for part in conjuncts(clause)))


def conjuncts(clause: str) -> list[str]:
    """Two statements, or two predicates of one subject. Anything else stays whole."""
    for joint in _AND.finditer(clause) if len(clause) <= _LONGEST else ():
        first, second = clause[: joint.start()], clause[joint.end() :].rstrip(".!")
        if _SCOPE.search(first):
            break
        if min(len(first.split()), len(second.split()) + 1) < _LEAST_WORDS or not is_statement(first):
            continue
        opening = second.split()[0].lower()
        if _is_finite(opening) and (subject := subject_of(first)):
            second = f"{subject} {second}"
        elif opening not in words.SUBJECT_PRONOUNS | {"this"} and not joint[0].startswith(","):
            continue
        if is_statement(second):
            return [as_sentence(first), *conjuncts(as_sentence(second))]
    return [clause]


def _is_finite(word: str) -> bool:
    if without_nt(word) in words.AUXILIARIES or word in _USUALLY_VERBS:
        return True
    return "third" in lexicon.verb_forms(word) and lexicon.is_known(word) and not lexicon.can_be(word, "NOUN")
