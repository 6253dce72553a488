"""The meanings of noun phrases: who is quantified over, and what a noun says of a thing."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import ceil, floor
from typing import TypeAlias

from arglogic.logic.language import AND, BOTTOM, OR, TOP, Formula, Kind, connect, negate
from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.entities import Entities, Scope
from arglogic.nl.english.lexicon import article
from arglogic.nl.english.mentions import Amount, Entity, Group, Mention
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Attached, Clause, Joined, Not, Noun, Other, Phrase, Plain, Relative, Verb
from arglogic.nl.english.pronouns import is_quantified
from arglogic.nl.english.tokens import Word
from arglogic.nl.english.usage import MOST_COUNTED

Body: TypeAlias = Callable[[Entity, Scope], Formula]
"""What a sentence says of the thing that a noun phrase stands for."""


def all_of(formulas: Sequence[Formula]) -> Formula:
    return connect(AND, [formula for formula in formulas if formula != TOP])


def rule_for(entity: Entity, conditions: Sequence[Formula], result: Formula) -> Formula:
    """For all: if the conditions, and any that the result has, then the rest of the result."""
    if result.operator == "implies" and (known := all_of(conditions)) != TOP:
        condition, result = result.operands
        return Formula.forall(entity.variable, (known & condition).implies(result))
    return Formula.forall(entity.variable, result if all_of(conditions) == TOP else all_of(conditions).implies(result))


def combined(operator: str, parts: Sequence[Formula]) -> Formula:
    if operator in ("and", "or"):
        return connect(AND if operator == "and" else OR, parts)
    if operator == "nor":
        return connect(AND, map(negate, parts))
    if operator == "xor" and len(parts) == 2:
        return parts[0] ^ parts[1]
    at_most_one = connect(AND, (~(first & second) for first, second in combinations(parts, 2)))
    return connect(OR, parts) & at_most_one if operator == "xor" else at_most_one


class Quantifiers(Entities, ABC):
    @abstractmethod
    def predicate(self, phrase: Phrase, subject: Entity, group: Group, scope: Scope) -> Formula: ...

    @abstractmethod
    def meaning(self, phrase: Phrase, scope: Scope) -> Formula: ...

    def quantify(self, noun: Noun, force: str, scope: Scope, body: Body) -> Formula:
        """`force` is "every", "some", "no", "not every" or "number"."""
        if force == "number":
            return self._count(noun, scope, body)
        entity, inner = self.variable(noun, scope)
        if force == "some":
            return Formula.exists(entity.variable, all_of([*self.describe(noun, entity, inner), body(entity, inner)]))
        if noun.definite and scope.outright:
            self.groups.append((noun, self.statement))
        # "Every farmer who owns a donkey feeds it" is about every such donkey.
        donkeys = [
            n
            for m in noun.modifiers
            for n in self.taken_up(m, At(noun.at.end, len(self.text)), inner)
            if n.determiner in ("a", "some", "any")
        ]
        variables = [entity]
        conditions: list[Formula] = []
        for donkey in donkeys:
            other, inner = self.variable(donkey, inner)
            variables.append(other)
            conditions += self.describe(donkey, other, inner)
        conditions = [*self.describe(noun, entity, replace(inner, negative=True)), *conditions]
        said = body(entity, replace(inner, negative=True) if force == "no" else inner)
        formula = rule_for(variables.pop(), conditions, negate(said) if force == "no" else said)
        formula = rule_for(variables.pop(), [], formula) if len(variables) == 1 else formula
        for variable in reversed(variables):
            formula = rule_for(variable, [], formula)
        return ~formula if force == "not every" else formula

    def taken_up(self, phrase: Phrase, within: At, scope: Scope) -> list[Noun]:
        """The quantified nouns of a phrase for which a pronoun stands, outside the phrase and `within` some words."""
        end = min(within.end, phrase.at.end + 200, self.sentence_end)
        places = (p for p in range(within.start, end) if not phrase.at.start <= p < phrase.at.end and p in self.links)
        referents = {link.referent.at: link.referent for p in places if (link := self.links[p]).referent}
        nouns = [
            noun
            for at, noun in referents.items()
            if phrase.at.start <= at.start and at.end <= phrase.at.end and at not in scope.bound
        ]
        return [noun for noun in nouns if isinstance(noun, Noun) and is_quantified(noun)]

    def can_count(self, noun: Noun) -> bool:
        says_how_far = self.text[noun.at.start].key == "up"  # "up to 2 guests" is a limit, and no count
        return not (noun.unit or noun.scale or says_how_far) and all(
            0 <= number <= MOST_COUNTED for _, number in noun.bounds
        )

    def _count(self, noun: Noun, scope: Scope, body: Body) -> Formula:
        def at_least(number: int, scope: Scope, earlier: tuple[Entity, ...] = ()) -> Formula:
            if len(earlier) >= number:
                return TOP
            entity, inner = self.variable(noun, scope)
            own = [
                *(~self.identity(other, entity, noun.at) for other in earlier),
                *self.describe(noun, entity, inner),
                body(entity, inner),
            ]
            return Formula.exists(entity.variable, all_of([*own, at_least(number, inner, (*earlier, entity))]))

        parts = []
        for relation, number in noun.bounds:
            if relation in ("=", "==", ">=", ">"):
                parts.append(at_least(floor(number) + 1 if relation == ">" else ceil(number), scope))
            if relation in ("==", "<=", "<") or (relation == "=" and not number):
                parts.append(~at_least(ceil(number) if relation == "<" else floor(number) + 1, scope))
        return all_of(parts)

    def only(self, inner: Phrase, scope: Scope, body: Body) -> Formula:
        """ "Only members vote" leaves open whether any does. "Only Ann votes" says that she does."""
        nouns = [noun for noun in (inner.parts if isinstance(inner, Joined) else (inner,)) if isinstance(noun, Noun)]
        entity, within = self.variable(replace(nouns[0], words=(), personal=False), scope)
        within = replace(within, bound={**within.bound, **dict.fromkeys((noun.at for noun in nouns), entity)})
        entity = replace(entity, personal=None)
        said = body(entity, replace(within, negative=True))
        within = replace(within, is_condition=True)
        options = [self.is_one_of(noun, entity, within) for noun in nouns]
        terms = [body(self.entity(noun, scope), scope) for noun in nouns if not self.is_class(noun)]
        facts = [connect(OR, terms)] if isinstance(inner, Joined) and inner.operator == "or" and terms else terms
        return all_of([*facts, rule_for(entity, [said], connect(OR, options))])

    def is_class(self, noun: Noun) -> bool:
        mass = (
            not noun.determiner
            and not noun.words[-1].is_name
            and self.usage.is_used(self.usage.head(noun), role="class")
        )
        return is_quantified(noun) or bool(noun.plural) or mass

    def is_one_of(self, phrase: Phrase, entity: Entity, scope: Scope) -> Formula:
        """That a thing is among "members", or is "Ann"."""
        if isinstance(phrase, Joined):
            return connect(OR, [self.is_one_of(part, entity, scope) for part in phrase.parts])
        if not isinstance(phrase, Noun):
            return BOTTOM
        if self.is_class(phrase):
            return all_of(list(self.describe(phrase, entity, scope)))
        return self.identity(entity, self.entity(phrase, scope), phrase.at)

    def describe(self, noun: Noun, entity: Entity, scope: Scope) -> Iterator[Formula]:
        """What a noun with its modifiers says of a thing."""
        scope = replace(scope, bound={**scope.bound, noun.at: entity})
        scope = replace(scope, is_condition=True) if scope.negative and entity.variable else scope
        head = self.usage.head(noun)
        modifiers = list(noun.modifiers)
        of: tuple[Phrase, ...] = ()
        if noun.owner:  # Ann's friend is a friend of Ann
            of = Plain(noun.at, "of"), noun.owner
        elif (
            modifiers
            and isinstance(first := modifiers[0], Attached)
            and first.preposition.key in (("of", "with") if head == "friend" else ("of",))
        ):
            of = Plain(noun.at, "of"), first.object
            del modifiers[0]
        is_light = (
            not head
            or head in words.ANYTHING
            or (entity.anyone and head in words.ANYONE)
            or (
                head in words.ANYONE
                and (bool(modifiers or noun.words[1:]) and not self.usage.is_used("person", alone=True, role="class"))
            )
        )
        yield from self._kinds(noun, head, is_light and not of, of, entity, scope)
        if of and self.usage.is_used(head, alone=True) and head not in words.COLLECTIVES | words.KINSHIP_AND_TITLES:
            yield from self._kinds(noun, head, is_light, (), entity, scope)  # Ann's ring is a ring
        for modifier in modifiers:
            match modifier:
                case Relative(body=Clause() as clause):
                    yield self.meaning(clause, replace(scope, gap=entity))
                case Relative(body=body):
                    yield self.predicate(body, entity, Group(), replace(scope, subject=entity))
                case Other(object=None):
                    yield (
                        ~self.identity(entity, scope.subject, modifier.at)
                        if scope.subject
                        else self._closed(noun, entity, scope)
                    )
                case Other(object=Phrase() as others):
                    yield negate(self.is_one_of(others, entity, scope))
                case Attached():
                    yield self._attached(noun, modifier, is_light, entity, scope)

    def _kinds(
        self, noun: Noun, head: str, is_light: bool, of: tuple[Phrase, ...], entity: Entity, scope: Scope
    ) -> Iterator[Formula]:
        """Take the adjectives off one by one, as far as there is a licence."""
        before = list(noun.words[:-1])
        while before:
            word = before[0]
            if age := re.fullmatch(r"([0-9]{1,3})-year-old", word.key):
                years = Amount((("=", Fraction(age[1])),), "years", (age[1], "years", "old"), scale="old")
                yield self.mention(Mention(self.statement, noun.at, entity, verb="is", rest=(years,)))
                del before[0]
                continue
            graded = len(before) > 1 and ("ADVERB" in word.classes or word.key in ("very", "more", "most", "well"))
            used_alone = (word.key,) in self.usage.predicates
            if word.key in words.PRIVATIVE | words.RELATIONAL or (word.is_name and noun.words[-1].is_name):
                break
            if graded:
                yield self._is(entity, [w.text for w in before[:2]], (), noun, scope)
                del before[0]
            elif not (is_light or self.usage.takes_apart(word.key, head)):
                break
            elif is_light or _is_intersective(word) or used_alone:
                if not (is_light or _is_intersective(word)) and not scope.negative:
                    self.say(
                        Kind.UNSAFE,
                        f'what is "{word.text} {head}" is taken to be {word.text}, and to be {article(head)} {head}',
                        noun.at,
                    )
                yield self._is(entity, [word.text], (), noun, scope)
            else:
                yield self._is(entity, _noun_words(before, head), of, noun, scope)
                if not self.usage.has_shorter(head, [word.key for word in before]):
                    return
                if word.key not in words.SUBSECTIVE and "-" not in word.key and not scope.negative:
                    self.say(Kind.UNSAFE, f'"{word.text} {head}" is taken to be a kind of {head}', noun.at)
            del before[0]
        if noun.words and (before or not is_light):
            yield self._is(
                entity,
                _noun_words(before, head if not noun.words[-1].is_name else noun.words[-1].text[: len(head)]),
                of,
                noun,
                scope,
            )

    def _is(self, entity: Entity, said: Sequence[str], more: tuple[Phrase, ...], noun: Noun, scope: Scope) -> Formula:
        auxiliaries = {"past": ("was",), "future": ("will", "be")}.get(scope.time, ("is",))
        any_time = auxiliaries != ("is",) and scope.subject is not entity
        verb = Verb(noun.at, "", "base", (*(Plain(noun.at, word) for word in said), *more))
        return self.predicate(verb, entity, Group(auxiliaries, any_time=any_time), scope)

    def _attached(self, noun: Noun, modifier: Attached, is_light: bool, entity: Entity, scope: Scope) -> Formula:
        """ "A student in Paris" is in Paris only if the passage speaks of being there. An expert in law is not in
        law.
        """
        preposition, inner = modifier.preposition.key, modifier.object
        is_measure = isinstance(inner, Noun) and inner.scale in scales.NOUNS
        if preposition in ("with", "without") and (is_light or is_measure or "have" in self.usage.active):
            has = Verb(
                modifier.at,
                "had" if scope.time == "past" else "has",
                "past" if scope.time == "past" else "third",
                (inner,),
            )
            return self.predicate(Not(modifier.at, has) if preposition == "without" else has, entity, Group(), scope)
        preposition = "in" if preposition == "inside" and "in" in self.usage.vocabulary else preposition
        alone = (
            is_light
            or (preposition, *self.usage.wording(inner)) in self.usage.predicates
            or preposition in ("inside", "outside", "from", "near")
            or (preposition == "in" and _is_a_place(inner) and not lexicon.is_person(self.usage.head(noun)))
        )
        said = [] if alone else _noun_words([], self.usage.head(noun))
        return self._is(entity, [*said, preposition], (inner,), noun, scope)

    def _closed(self, noun: Noun, entity: Entity, scope: Scope) -> Formula:
        self.say(Kind.CLOSED, f'"{self.quote(noun)}" is not opened', noun.at)
        return self._is(entity, [self.quote(noun)], (), noun, scope)


def _is_a_place(noun: Phrase) -> bool:
    return isinstance(noun, Noun) and noun.determiner in ("", "the") and bool(noun.words) and noun.words[-1].is_name


def _is_intersective(word: Word) -> bool:
    is_participle = (
        "PARTICIPLE" in word.classes and word.key.endswith(("ed", "en")) and word.key not in words.SUBSECTIVE
    )
    by_ending = word.key.endswith(words.INTERSECTIVE_ENDINGS) and word.key not in words.SUBSECTIVE
    return (
        word.key in words.INTERSECTIVE
        or is_participle
        or by_ending
        or (word.key.startswith(("non-", "un")) and word.key.endswith("ed"))
    )


def _noun_words(before: Sequence[Word], head: str) -> list[str]:
    said = [*(word.text for word in before), head]
    is_letter = len(said) == 1 and len(head) == 1
    return said if is_letter else [article(said[0]), *said]
