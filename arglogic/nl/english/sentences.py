"""Questions about one statement on its own, for those who need no formula: its denial, its name, its clauses."""

import re
from functools import lru_cache
from typing import NamedTuple

from arglogic.nl.english import lexicon, words
from arglogic.nl.english.parsing import readings
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Auxiliary, Clause, Closed, Not, Part, Phrase, Verb
from arglogic.nl.english.statements import read_statements
from arglogic.nl.english.tokens import Word, tokenise, written
from arglogic.nl.text import Sentence, clean


class Affirmed(NamedTuple):
    name: str
    negated: bool


@lru_cache(maxsize=1 << 14)
def affirmed(statement: str) -> Affirmed:
    """The name of the atom that a statement affirms or denies, whatever its inflection."""
    text = clean(statement)
    found = read_statements(text, [Sentence((0, len(text.text)))]).statements
    formula = found[0].formula if len(found) == 1 else None
    if formula and len(formula.atoms) == 1 and len(formula.postfix) <= 1 + (formula.operator == "not"):
        return Affirmed(formula.atoms[0], formula.operator == "not")
    return Affirmed(" ".join(statement.casefold().split()).rstrip("."), False)


def parse_one(statement: str, asks: bool = False) -> tuple[list[Word], Phrase | None]:
    text = clean(statement).text
    said = tokenise(text, Sentence((0, len(text))))
    found = readings(said, At(0, len(said)), asks)
    parts: tuple[Part, ...] = found[0].value if found else ()
    phrase = parts[-1].statement if len(parts) == 1 else None
    return said, None if isinstance(phrase, Closed) and phrase.kind == "unread" else phrase


def is_statement(text: str) -> bool:
    return parse_one(text)[1] is not None


def subject_of(statement: str) -> str | None:
    """The subject's own words, if the statement is one clause."""
    said, phrase = parse_one(statement)
    if not isinstance(phrase, Clause) or getattr(phrase.subject, "determiner", "") in ("no", "some", "few"):
        return None
    return written(statement_words(said[phrase.subject.at.start : phrase.subject.at.end]))


@lru_cache(maxsize=1 << 14)
def deny(statement: str) -> str:
    """The statement's negation in plain English."""
    if re.match(r"a (?:is|was|has|can|does|\w+s)\b", statement) and not is_statement(statement):
        return re.sub(r"\bb\b", "a", deny(f"b{statement[1:]}"), count=1)  # here "a" is a name
    said, phrase = parse_one(statement) if statement.count(" ") < 40 else ([], None)
    keys = {word.key for word in said}
    is_simple = keys.isdisjoint(words.CONJUNCTIONS | words.QUANTIFIERS | {"may", "might", "must", "only", "never"})
    if (
        isinstance(phrase, Clause)
        and is_simple
        and phrase.at == (0, len(said))
        and getattr(phrase.subject, "determiner", "a") in ("", "the", "pronoun")
    ):
        verb, start = phrase.predicate, phrase.predicate.at.start
        before, after = statement_words(said[:start]), statement_words(said[start + 1 :])
        if isinstance(verb, Auxiliary) and isinstance(verb.rest, Not) and after[:1] == ["not"]:
            inner = verb.rest.operand
            if verb.words[0] in words.DO and isinstance(inner, Verb):
                forms: dict[str, lexicon.Form] = {"do": "base", "does": "third", "did": "past"}
                return written([*before, lexicon.inflect(inner.word, forms[verb.words[0]]), *after[2:]])
            return written([*before, verb.words[0], *after[1:]])
        if isinstance(verb, Auxiliary) and "not" not in keys:
            return written([*before, verb.words[0], "not", *after])
        if isinstance(verb, Verb) and "not" not in keys:
            lemma = lexicon.verb_forms(verb.word).get(verb.form, verb.word)
            return written([*before, {"past": "did", "third": "does"}.get(verb.form, "do"), "not", lemma, *after])
    return f"it is not the case that {statement}"


def statement_words(said: list[Word]) -> list[str]:
    return [word.text for word in said]


def as_statement(question: str) -> str:
    """A yes-or-no question with its auxiliary after its subject. Anything else stays as it is."""
    said, phrase = parse_one(question, asks=True)
    if not said or said[0].key not in words.AUXILIARIES or not isinstance(phrase, Clause):
        return question
    subject = phrase.subject.at
    return written(statement_words([*said[subject.start : subject.end], said[0], *said[subject.end :]]))


def looks_foreign(text: str) -> bool:
    said = [word for word in re.findall(r"[^\W\d_]{2,}", text[:2000]) if word.islower() or not word.isascii()]
    unknown = sum(len(word) for word in said if not lexicon.is_known(word))
    english = sum(word.lower() in words.FUNCTION_WORDS for word in re.findall(r"\w{2,}", text[:2000]))
    return unknown > max(10, 0.6 * sum(map(len, said))) and english < 0.25 * len(said)
