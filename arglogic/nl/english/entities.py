"""What names, pronouns and descriptions stand for, and the words of the phrases that stay closed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, islice
from typing import Any

from arglogic.logic.language import Formula, Kind, Note
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.mentions import Amount, Entity, Mention, Piece, note_at, placeholder
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Attached, Noun, Phrase
from arglogic.nl.english.pronouns import FAMILY, Link, is_quantified
from arglogic.nl.english.tokens import Word, written
from arglogic.nl.english.usage import Usage, is_labelled
from arglogic.nl.text import LEAP_YEAR, read_date


@dataclass(frozen=True, slots=True)
class Scope:
    """What is in force at one place in a sentence."""

    bound: Mapping[object, Entity] = field(default_factory=dict)
    """By the place of a quantified noun, or by a word such as "you" that stands for anyone."""
    variables: int = 0
    subject: Entity | None = None
    gap: Entity | None = None
    negative: bool = False
    """Under "if" or "not", where "any" means "some"."""
    outright: bool = True
    conditional: bool = False
    is_condition: bool = False
    time: str = ""

    def inside(self, **changes: Any) -> "Scope":
        """For a part that is not asserted as it stands."""
        return replace(self, outright=False, **changes)


class Entities:
    """The state of reading one passage, and the first step of its meaning."""

    def __init__(self, text: Sequence[Word], links: Mapping[int, Link], usage: Usage) -> None:
        self.text, self.links, self.usage = text, links, usage
        self.mentions: list[Mention] = []
        self.notes: list[tuple[int, Note]] = []
        self.statement = self.sentence_end = 0
        self.described: dict[str, tuple[Entity, Noun, int]] = {}
        """Each description such as "the order", with the statement where it first stands."""
        self.listed: list[tuple[Formula, list[Entity]]] = []
        """Each list of things, after the statement that introduces it."""
        self.general: set[int] = set()
        """The statements whose subject is a bare plural, or "a" for "every", and which so allow exceptions."""
        self.groups: list[tuple[Noun, int]] = []
        """Each "all of Ann's friends", with its statement."""
        self._written_out: set[int] = set()  # the pronouns whose referents' words are being collected

    def _variable(self, depth: int) -> str:
        """The name of one within so many others. It is no word of the text."""
        names = (f"{letter}{number or ''}" for number in count() for letter in "xyzuw")
        return next(islice((name for name in names if name not in self.usage.vocabulary), depth, None))

    def say(self, kind: Kind, text: str, at: At) -> None:
        self.notes.append(note_at(self.statement, kind, text, at))

    def quote(self, phrase: Phrase) -> str:
        return written(word.text for word in self.text[phrase.at.start : phrase.at.end])[:200]

    def mention(self, mention: Mention) -> Formula:
        self.mentions.append(mention)
        return placeholder(len(self.mentions) - 1)

    def identity(self, first: Entity, second: Entity, at: At) -> Formula:
        return self.mention(Mention(self.statement, at, first, verb="=", rest=(second,)))

    def variable(self, noun: Noun, scope: Scope, key: object = None) -> tuple[Entity, Scope]:
        head = self.usage.head(noun)
        anyone = noun.personal or (head in words.ANYONE and not self.usage.is_used("person", alone=True, role="class"))
        personal = True if anyone else lexicon.is_person(head) if lexicon.is_known(head) or not head else None
        entity = Entity(
            variable=self._variable(scope.variables), many=bool(noun.plural), personal=personal, anyone=anyone
        )
        return entity, scope.inside(bound={**scope.bound, key or noun.at: entity}, variables=scope.variables + 1)

    def entity(self, noun: Noun, scope: Scope) -> Entity:
        """For a noun that is not quantified."""
        if noun.determiner == "gap":
            return scope.gap or Entity(("it",))
        if noun.determiner == "pronoun":
            return self._pronoun(noun.at.start, noun.words[0], scope)
        head = self.usage.head(noun)
        if noun.determiner == "the" and not noun.owner:
            if (link := self.links.get(noun.at.start)) and link.referent and link.referent.at in scope.bound:
                return scope.bound[link.referent.at]
            if head in scope.bound and self.usage.wording(noun) == ("the", head):
                return scope.bound[head]
        pieces = self.pieces(noun, scope)
        if noun.determiner == "the" and self.usage.wording(noun)[1:] in self.usage.names:
            pieces = pieces[1:]  # "the Acme Company" beside "Acme Company"
        elif noun.determiner == "the" and pieces[:1] in (("a",), ("an",)):  # as a list introduces it
            pieces = "the", *pieces[1:]
        named = not noun.determiner and bool(noun.words)
        entity = Entity(pieces, plural=bool(noun.plural), personal=True if named else lexicon.is_person(head))
        if is_labelled(noun):
            entity = replace(entity, personal=lexicon.is_person(noun.words[0].key))
            kind = noun.words[0]._replace(text=noun.words[0].key, classes=frozenset())
            self.described.setdefault(entity.key, (entity, Noun(noun.at, "the", (kind,)), self.statement))
        if noun.determiner == "the" and noun.words and not entity.varies:
            self.described.setdefault(entity.key, (entity, noun, self.statement))
            if self.usage.is_introduced(noun):
                self.say(
                    Kind.CLOSED,
                    f'"{self.quote(noun)}" is not taken for the {head} that was spoken of with "a"',
                    noun.at,
                )
        return entity

    def _pronoun(self, position: int, word: Word, scope: Scope) -> Entity:
        key, at = word.key, At(position, position + 1)
        if key in words.REFLEXIVES and scope.subject:
            return scope.subject
        if (general := {"your": "you", "yourself": "you"}.get(key, key)) in scope.bound:
            return scope.bound[general]
        referent, rivals = self.links.get(position, Link(None)) if key in FAMILY else Link(None)
        if referent is None:
            if rivals:
                self.say(Kind.PRONOUN, f"'{key}' is read as the same thing in each sentence", at)
            return Entity(
                (word.text,),
                plural=key in words.PLURALS,
                personal=None if key in ("this", "that", "there") else key != "it",
            )
        if rivals:
            options = " or ".join(self.quote(rival) for rival in rivals)
            self.say(Kind.PRONOUN, f"'{key}' could be {options}, and is taken for {self.quote(referent)}", at)
        if referent.at in scope.bound:
            return scope.bound[referent.at]
        if isinstance(referent, Noun) and is_quantified(referent) and referent.determiner:
            # Its quantifier does not reach this far.
            self.say(
                Kind.PRONOUN,
                f"'{key}' stands for \"{self.quote(referent)}\", and is read as one thing, apart from that",
                at,
            )
            return Entity(
                ("the", *(w.text for w in referent.words or [word._replace(text="one")])), plural=bool(referent.plural)
            )
        if position in self._written_out:
            self.say(Kind.PRONOUN, f"'{key}' is part of the phrase that it stands for, and is kept as it is", at)
            return Entity((word.text,), plural=key in words.PLURALS)
        if not rivals:
            self.say(Kind.ASSUMED, f"'{FAMILY[key]}' is {self.quote(referent)}.", at)
        self._written_out.add(position)
        try:
            if isinstance(referent, Noun) and not is_quantified(referent):
                return self.entity(referent, scope)
            return Entity(self.pieces(referent, scope), plural=True, closed=isinstance(referent, Noun))
        finally:
            self._written_out.remove(position)

    def pieces(self, phrase: Phrase, scope: Scope) -> tuple[Piece, ...]:
        """A phrase's words, with an entity for each pronoun and owner, and an amount for each number."""
        known: dict[int, tuple[int, tuple[Piece, ...]]] = {}
        if isinstance(phrase, Noun):
            if (
                isinstance(owner := phrase.owner, Noun)
                and owner.determiner in ("", "the")
                and phrase.determiner == "the"
            ):
                known[owner.at.start] = owner.at.end, (self.entity(owner, scope),)
            elif isinstance(owner, Noun) and owner.determiner == "gap":
                known[owner.at.start] = owner.at.end, (self.entity(owner, scope), "'s")
            elif isinstance(owner, Noun) and owner.at in scope.bound:
                known[owner.at.start] = owner.at.end, (scope.bound[owner.at],)
            for noun in (phrase, *(m.object for m in phrase.modifiers if isinstance(m, Attached))):
                if isinstance(noun, Noun) and noun.determiner == "number":
                    end = noun.modifiers[0].at.start if noun.modifiers else noun.at.end
                    known[noun.at.start] = end, (self.amount(noun),)
                elif (
                    isinstance(noun, Noun)
                    and noun is not phrase
                    and noun.determiner in ("", "the")
                    and not is_quantified(noun)
                ):
                    known[noun.at.start] = noun.at.end, (self.entity(noun, scope),)
        return tuple(self._pieces(phrase.at, known, scope))

    def amount(self, noun: Noun) -> Amount:
        end = noun.modifiers[0].at.start if noun.modifiers else noun.at.end
        said = tuple(word.text for word in self.text[noun.at.start : end])
        if noun.unit == "date":
            day = read_date(said[0], self.usage.year) or read_date(said[0], LEAP_YEAR)
            assert day
            return Amount((("=", Fraction(day.toordinal())),), "date", said)
        counted = (*(word.key for word in noun.words[:-1]), self.usage.head(noun)) if noun.words else ()
        return Amount(noun.bounds, noun.unit, said, counted, noun.scale)

    def _pieces(self, at: At, known: dict[int, tuple[int, tuple[Piece, ...]]], scope: Scope) -> Iterator[Piece]:
        position = at.start
        while position < at.end:
            word, following = self.text[position], self.text[position + 1] if position + 1 < at.end else None
            if position in known:
                position, found = known[position]
                yield from found
                continue
            stands_for = self.links.get(position, Link(None)).referent if word.key in FAMILY else None
            if stands_for or (word.key in ("you", "your") and "you" in scope.bound):
                yield self._pronoun(position, word, scope)
                if word.key in ("his", "its", "their", "your") or (
                    word.key == "her"
                    and following
                    and "WORD" in following.classes
                    and "ADVERB" not in following.classes
                ):
                    yield "'s"
            elif not (word.key == "own" and position and "POSSESSIVE" in self.text[position - 1].classes):
                yield word.text
            position += 1
