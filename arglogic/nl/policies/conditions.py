"""From the grammar's phrases to a formula about one case. A policy, a scenario and a reply are all read by this.

Only the forms that are named here are understood. Any other raises `NotUnderstoodError`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from arglogic.logic.language import AND, OR, TOP, Formula, connect, negate, split
from arglogic.nl.english import Word, lexicon, phrases
from arglogic.nl.policies.predicate_meanings import (
    IT,
    YOU,
    Predicate,
    Subject,
    is_plain,
    measured,
    predicate_of,
    text_of,
    wordings_of,
)
from arglogic.nl.policies.thresholds import as_bounds_in, is_amount
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import A_KIND, PEOPLE, THINGS, NotUnderstoodError

LIST = "Q7"
"""Stands in a sentence for the list below it. To the grammar, such a letter is a statement."""
IDLE_ADVERBS = ("also", "currently")


def all_of(*formulas: Formula) -> Formula:
    return connect(AND, dict.fromkeys(part for formula in formulas for part in split(formula, AND) if part != TOP))


def any_of(*formulas: Formula) -> Formula:
    return TOP if TOP in formulas else connect(OR, dict.fromkeys(formulas))


def head_of(noun: phrases.Noun) -> str:
    return lexicon.singular(noun.words[-1].key) if noun.words else ""


def is_person(noun: phrases.Noun) -> bool:
    return noun.personal or lexicon.is_person(head_of(noun))


class Conditions:
    """For the phrases of one sentence."""

    def __init__(self, said: Sequence[Word], vocabulary: Vocabulary, listed: Formula | None = None) -> None:
        self.said, self.vocabulary, self._listed = said, vocabulary, listed
        self.they: set[Subject] = set()
        """What "they" may stand for."""

    def statement(self, phrase: phrases.Phrase | None) -> Formula:
        match phrase:
            case phrases.Clause(subject=subject, predicate=predicate):
                return self.clause(subject, predicate)
            case phrases.Not(operand=operand):
                return negate(self.statement(operand))
            case phrases.Joined():
                return _joined(phrase, self.statement)
            case phrases.Closed(kind="letter") if self._listed and self.said[phrase.at.start].key == LIST.lower():
                return self._listed
        raise NotUnderstoodError

    def clause(self, subject: phrases.Phrase, predicate: phrases.Phrase) -> Formula:
        return self.predicate(self.subject(subject), predicate)

    def as_thing(self, noun: phrases.Phrase) -> Formula:
        """What follows if a noun such as "my lamp" is what the asker asks about."""
        return self.kind(noun, IT)

    def subject(self, noun: phrases.Phrase) -> Subject:
        """One thing or person, and no kind."""
        if not isinstance(noun, phrases.Noun) or not noun.words:
            raise NotUnderstoodError
        if noun.determiner == "pronoun":
            return self._pronoun(noun.words[0].key)
        text = text_of(self.said, [noun])
        article, _, rest = text.partition(" ")
        if f"the {rest.lower()}" in IT.wordings and article in ("the", "your", "a", "an"):
            return replace(IT, as_written=f"the {rest.lower()}")
        if rest in PEOPLE and article in ("the", "a"):
            return YOU
        if noun.determiner != "the" and (noun.determiner or noun.plural):
            raise NotUnderstoodError
        others = {"the": [f"your {rest}"], "your": [f"the {rest}"]}.get(article, [])
        return Subject((text, *others), bool(noun.plural))

    def _pronoun(self, word: str) -> Subject:
        if word == "they" and len(self.they) == 1:
            return next(iter(self.they))
        if word not in ("you", "it", "this"):
            raise NotUnderstoodError
        return YOU if word == "you" else IT

    def predicate(self, subject: Subject, phrase: phrases.Phrase, auxiliaries: tuple[str, ...] = ()) -> Formula:
        match phrase:
            case phrases.Auxiliary(words=(word,), rest=rest) if word != "must":
                return self.predicate(subject, rest, (*auxiliaries, word))
            case phrases.Adverb(word=word, rest=rest) if word in IDLE_ADVERBS:
                return self.predicate(subject, rest, auxiliaries)
            case phrases.Not(operand=operand, never=False):
                denied = self.predicate(subject, operand, auxiliaries)
                # Who did not pay 3 days ago may not have paid at all, and "not A and B" may deny just A.
                is_unclear = denied.operator == "and" or (
                    denied.terms and not set(auxiliaries) <= {"is", "are", "do", "does"}
                )
                if not is_unclear:
                    return negate(denied)
            case phrases.Joined() if not _may_share_an_end(phrase):
                return _joined(phrase, lambda part: self.predicate(subject, part, auxiliaries))
            case phrases.Verb() | phrases.Is():
                return self._simple(subject, predicate_of(auxiliaries, phrase))
        raise NotUnderstoodError

    def _simple(self, subject: Subject, predicate: Predicate) -> Formula:
        match predicate.items:
            case items if any(map(is_amount, items)):
                return self._comparison(subject, predicate)
            case (phrases.Joined() as objects,) if predicate.lemma == "have" and _stand_alone(objects):
                return _joined(objects, lambda noun: self._simple(subject, predicate._replace(items=(noun,))))
            case (phrases.Noun(determiner="no") as noun,) if noun.words and predicate.lemma in ("have", ""):
                rest = replace(noun, at=noun.at._replace(start=noun.at.start + 1), determiner="a")
                return negate(self._simple(subject, predicate._replace(items=(rest,))))
            case (phrases.Noun(determiner="a") as noun,) if predicate.is_present and not predicate.lemma:
                if subject in (YOU, IT) and (kind := self.kind(noun, subject)) != TOP:
                    return kind
        return self.vocabulary.statement(wordings_of(subject, predicate, text_of(self.said, predicate.items)))

    def _comparison(self, subject: Subject, predicate: Predicate) -> Formula:
        wordings, amount = measured(self.said, subject, predicate)
        name = self.vocabulary.measure(wordings, amount.sort)
        may_be_a_least = wordings[0].endswith("#") or amount.is_money or amount.is_time
        if self.vocabulary.is_being_read and amount.is_exact and may_be_a_least:
            raise NotUnderstoodError  # "if you are 17" and "if you buy 3 books" may mean that or more
        if not self.vocabulary.is_being_read:
            amount = as_bounds_in(self.vocabulary.variables[name].sort, amount)
        return self.vocabulary.comparison(name, amount)

    def kind(self, phrase: phrases.Phrase, role: Subject | None = None) -> Formula:
        """That the asker, or the thing, is of this kind. Without a `role`, the noun says which."""
        if isinstance(phrase, phrases.Joined) and phrase.operator in ("and", "or") and _stand_alone(phrase):
            return any_of(*(self.kind(part, role) for part in phrase.parts))
        if (
            not isinstance(phrase, phrases.Noun)
            or phrase.owner
            or phrase.determiner not in ("", "a", "any", "every", "each")
        ):
            raise NotUnderstoodError
        role = role or (YOU if is_person(phrase) else IT)
        if phrase.plural or phrase.personal:
            self.they.add(role)
        owner = replace(IT, as_written=f"the {head_of(phrase)}") if head_of(phrase) == "order" else role
        modifiers = [self._modifier(owner, modifier) for modifier in phrase.modifiers]
        return all_of(self._named(phrase, role), *modifiers)

    def _named(self, noun: phrases.Noun, role: Subject) -> Formula:
        if not all(is_plain(word) and " " not in word.key for word in noun.words):
            raise NotUnderstoodError
        before = [word.key for word in noun.words[:-1]]
        is_general = not noun.words or head_of(noun) in (PEOPLE if role == YOU else THINGS)
        if is_general and not before:
            return TOP
        wordings = [f"{A_KIND} {' '.join(word.key for word in noun.words)}"]
        if role == YOU:
            singular = " ".join([*before, head_of(noun)])
            wordings.insert(0, f"you are {lexicon.article(singular)} {singular}")
        if is_general and len(before) == 1 and not lexicon.can_be(before[0], "NOUN") and lexicon.is_known(before[0]):
            wordings[:0] = wordings_of(role, Predicate(("is",), "", "base", ()), before[0])  # "faulty items"
        return self.vocabulary.statement(wordings)

    def _modifier(self, role: Subject, modifier: phrases.Phrase) -> Formula:
        match modifier:
            case phrases.Relative(body=body):
                return self.predicate(role, body)
            case phrases.Attached(preposition=word, object=inner) if word.key in ("with", "without"):
                if isinstance(inner, phrases.Joined):  # "students with a pass and teachers"
                    raise NotUnderstoodError
                has = self._simple(role, Predicate((), "have", "base", (inner,)))
                return has if word.key == "with" else negate(has)
            case phrases.Attached(preposition=word, object=inner) if word.key == "of" and is_amount(inner):
                return self._simple(role, Predicate(("is",), "", "base", (inner,)))
        raise NotUnderstoodError


def _joined(phrase: phrases.Joined, read: Callable[[phrases.Phrase], Formula]) -> Formula:
    if phrase.operator not in ("and", "or", "nor"):
        raise NotUnderstoodError
    parts = list(map(read, phrase.parts))
    if phrase.operator == "and":
        return all_of(*parts)
    return any_of(*parts) if phrase.operator == "or" else negate(any_of(*parts))


def _may_share_an_end(joined: phrases.Joined) -> bool:
    """In "lost or damaged in transit", the last words may go with both."""
    first, last = joined.parts[0], joined.parts[-1]
    if isinstance(first, phrases.Is) and isinstance(last, phrases.Is):
        return bool(last.noun.modifiers and not first.noun.modifiers)
    if not (isinstance(first, phrases.Verb) and isinstance(last, phrases.Verb)):
        return False
    if first.items and not last.items and lexicon.can_be(last.word, "NOUN"):  # "have a cold or cough"
        return True
    return len(last.items) > len(first.items) and not is_amount(first.items[0] if first.items else None)


def _stand_alone(nouns: phrases.Joined) -> bool:
    """Not in "gold and silver members", "used books and games" or "pupils and adults over 65"."""
    parts = [part for part in nouns.parts if isinstance(part, phrases.Noun) and (part.plural or part.determiner)]
    if len(parts) < len(nouns.parts) or (parts[-1].modifiers and not parts[0].modifiers):
        return False
    return not parts[0].words[1:] or all(part.words[1:] or part.determiner for part in parts)
