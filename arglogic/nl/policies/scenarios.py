"""The facts in an asker's own words. A condition that they do not speak of stays open."""

import re
from collections import Counter
from collections.abc import Container, Sequence, Set
from contextlib import suppress
from itertools import filterfalse
from typing import NamedTuple

from arglogic.logic.language import AND, TOP, Formula, split
from arglogic.nl.english import Word, lexicon, parse_sentence, phrases, words
from arglogic.nl.policies.conditions import Conditions, all_of
from arglogic.nl.policies.courtesy import is_courtesy
from arglogic.nl.policies.predicate_meanings import IT, YOU
from arglogic.nl.policies.thresholds import is_amount
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import THINGS, Key, NotUnderstoodError, key_of, stems_in
from arglogic.nl.text import sentence_texts
from arglogic.policies import Fact, Rulebook


class CaseWords(Conditions):
    """Here a noun that the rules lack, such as "my lamp", may name what the asker asks about."""

    def __init__(
        self, said: Sequence[Word], vocabulary: Vocabulary, names: Container[Key] = (), used: set[Key] | None = None
    ) -> None:
        """`names` are the nouns that may do so. Those that do are added to `used`."""
        super().__init__(said, vocabulary)
        self._names, self._used = names, set() if used is None else used

    def clause(self, subject: phrases.Phrase, predicate: phrases.Phrase) -> Formula:
        try:
            return super().clause(subject, predicate)
        except NotUnderstoodError:
            if getattr(subject, "determiner", "") != "the":
                raise
            statement = self.predicate(IT, predicate)
            return all_of(self.as_thing(subject), statement)

    def as_thing(self, noun: phrases.Phrase) -> Formula:
        if isinstance(noun, phrases.Noun) and noun.determiner == "the":
            if noun.modifiers or self.subject(noun).wordings[0].partition(" ")[0] not in ("the", "your"):
                raise NotUnderstoodError
            noun = phrases.Noun(noun.at, "a", noun.words)
        with suppress(NotUnderstoodError):
            return self.kind(noun, IT)
        match noun:
            case phrases.Noun(determiner="a", words=(word,), modifiers=()) if key_of(word.key) in self._names:
                self._used.add(key_of(word.key))
                return TOP
        raise NotUnderstoodError


class Scenario(NamedTuple):
    facts: tuple[Fact, ...] = ()
    unread: tuple[str, ...] = ()
    """The sentences that give no fact, and may take one back."""
    nouns: frozenset[Key] = frozenset()
    """For what the asker asks about."""
    object: str = "it"
    """Of the question's verb. It names that thing, or as "it" lets the scenario name it."""


def new_nouns(text: str, vocabulary: Vocabulary) -> set[Key]:
    """Those after "my" or "a" that are for no person, and that the rules do not use."""
    nouns = re.findall(r"\b(?:my|an?) ([a-z]+)", text.lower())
    return {
        key_of(noun)
        for noun in nouns
        if not (lexicon.is_person(lexicon.singular(noun)) or stems_in(noun) & vocabulary.stems)
    }


def parse_asked(sentence: str) -> tuple[list[Word], tuple[phrases.Part, ...]]:
    """The asker is the "you" of the rules, so their own "you" is someone else."""
    return ([], ()) if re.search(r"(?i)\byour?\b", sentence) else parse_sentence(sentence, is_by_you=True)


def read_scenario(text: str, rulebook: Rulebook, vocabulary: Vocabulary, asked: Scenario) -> Scenario:
    """`asked` has what the question itself tells."""
    facts, unread, nouns = list(asked.facts), [], set(asked.nouns)
    taken = vocabulary.stems - stems_in(asked.object)
    names = new_nouns(text, vocabulary) if asked.object == "it" else {key_of(asked.object), *nouns}
    for sentence in filterfalse(is_courtesy, sentence_texts(text)):
        said, clauses = _clauses_of(sentence)
        unread += [] if clauses else [sentence]
        for clause in clauses:
            try:
                formula = CaseWords(said, vocabulary, names, nouns).statement(clause)
                if not rulebook.rules_for.keys().isdisjoint(rulebook.names_in([formula])):
                    raise NotUnderstoodError  # the asker does not get to decide an outcome
                facts += facts_of(formula, sentence, rulebook)
            except NotUnderstoodError:
                if not _is_idle(said, clause, taken, is_first=len(facts) == len(asked.facts)):
                    unread.append(sentence)
    # Two nouns may be two things, and two facts about one variable may be a correction.
    has_two_things = len(nouns) > 1 or (nouns and not set(THINGS).isdisjoint(key_of(text)))
    told = Counter(name for formula in {fact.formula for fact in facts} for name in rulebook.names_in([formula]))
    sure = [fact for fact in facts if all(told[name] == 1 for name in rulebook.names_in([fact.formula]))]
    sure = [] if has_two_things else sure
    unread += [fact.source for fact in facts if fact not in sure]
    return Scenario(tuple(sure), tuple(dict.fromkeys(unread)), frozenset(nouns))


def _clauses_of(sentence: str) -> tuple[list[Word], Sequence[phrases.Phrase]]:
    """Those that it plainly asserts."""
    match parse_asked(sentence):
        case said, (phrases.Part(role="given", statement=statement, doubt="", link="", contrasts=False),) if statement:
            is_a_list = isinstance(statement, phrases.Joined) and statement.operator == "and"
            return said, getattr(statement, "parts", ()) if is_a_list else [statement]
    return [], []


def facts_of(formula: Formula, source: str, rulebook: Rulebook) -> list[Fact]:
    """One for each variable, where the formula can be taken apart so."""
    parts: dict[tuple[str, ...], list[Formula]] = {}
    for part in split(formula, AND):
        parts.setdefault(tuple(rulebook.names_in([part])), []).append(part)
    return [Fact(all_of(*own), source) for names, own in parts.items() if names]


def _is_idle(said: Sequence[Word], clause: phrases.Phrase, taken: Set[str], is_first: bool) -> bool:
    """It is understood, and has no amount and no word of the rules. After a fact it is a state, and changes nothing."""
    if not isinstance(clause, phrases.Clause) or any(map(is_amount, clause.walk())):
        return False
    reader = Conditions(said, Vocabulary())
    try:
        is_understood = reader.subject(clause.subject) in (YOU, IT) and reader.statement(clause).atoms
    except NotUnderstoodError:
        return False
    own = said[slice(*clause.at)]
    if not is_understood or not stems_in(" ".join(word.key for word in own)).isdisjoint(taken):
        return False
    verbs = [part.word for part in clause.walk() if isinstance(part, phrases.Verb)]
    if reader.subject(clause.subject) == IT and verbs:  # "it is fake" may be said of a fact's noun
        return is_first
    is_present = {word.key for word in own} & words.AUXILIARIES <= {"is", "are", "do", "have"}
    return is_first or (is_present and set(verbs) <= {"", *words.STATES})
