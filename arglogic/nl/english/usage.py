"""How a whole passage uses its words, which decides what is worth opening.

A phrase is opened only if the passage needs that. "Ann has a dog" stays one statement, with the name that it has in
every other passage, unless something is also said of dogs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arglogic.nl.english import lexicon
from arglogic.nl.english.parsing import is_general, leaves, subjects
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import (
    Attached,
    Auxiliary,
    Clause,
    Except,
    If,
    Is,
    Joined,
    Listing,
    Not,
    Noun,
    Part,
    Phrase,
    Plain,
    Ranked,
    Relative,
    Verb,
)
from arglogic.nl.english.tokens import Word
from arglogic.nl.english.words import ANYONE, ANYTHING
from arglogic.nl.text import USUAL_YEAR, has_year, read_date

MOST_COUNTED = 5
STRONG = ("every", "each", "no", "some", "any", "not every", "number")


class _Use(NamedTuple):
    noun: Noun
    role: str
    """ "subject", "class" for what follows "is", "there", or the verb whose object it is."""
    wording: tuple[str, ...]
    in_rule: bool


class Usage:
    def __init__(self, text: Sequence[Word], parts: Iterable[Part], bound: Iterable[At]) -> None:
        """`bound` has the places of the nouns that a pronoun of the same sentence stands for."""
        self._text = text
        self.vocabulary = {word.key for word in text}
        dates = [read_date(word.text) for word in text if "DATE" in word.classes and has_year(word.text)]
        self.year = next((day.year for day in dates if day), USUAL_YEAR)
        self.listed_kinds: set[str] = set()
        """The nouns whose things the passage lists."""
        self.predicates: set[tuple[str, ...]] = set()
        """What is said with "be" and no noun: `("red",)`, `("in", "paris")`."""
        self.terms: set[tuple[str, ...]] = set()
        """The names and descriptions that stand as subjects."""
        self.modals: defaultdict[tuple[str, str], set[tuple[str, bool]]] = defaultdict(set)
        """For a predicate, the modal verbs that it comes with, each with whether that is in a conclusion."""
        self.active: set[str] = set()
        self._uses: defaultdict[str, list[_Use]] = defaultdict(list)
        self._said_of: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._modified: defaultdict[str, set[str]] = defaultdict(set)
        self.names: set[tuple[str, ...]] = set()
        self._forced: set[str] = set()
        self._predicates_of: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        self._quantified: set[tuple[str, str]] = set()
        """The predicates that are said of a quantified subject, or that restrict a noun."""
        self._has_exception = False
        self._said_of_one: set[str] = set()
        self._ranked: set[str] = set()
        for part in parts:
            self._take(part)
        bound = set(bound)
        self._forced |= {head for head, uses in self._uses.items() if any(use.noun.at in bound for use in uses)}
        # One use of each kind is enough from here on, and keeps the time linear.
        self._kinds = {head: _distinct(uses) for head, uses in self._uses.items()}
        self.classes = {head for head, uses in self._uses.items() if self._is_class(uses)}
        """The nouns that the passage sorts things by."""
        self.live = self.classes | self._forced | (self._ranked - self.listed_kinds)
        self.live |= set(self._linked())
        self.generic = set(self._generic())
        """ "You" and "the customer", where they stand for anyone in a rule."""

    def head(self, noun: Noun) -> str:
        return lexicon.singular(noun.words[-1].key, self.vocabulary) if noun.words else ""

    def wording(self, phrase: Phrase) -> tuple[str, ...]:
        return tuple(word.key for word in self._text[phrase.at.start : phrase.at.end])

    def is_used(self, head: str, *, alone: bool = False, role: str = "") -> bool:
        return any(
            (not alone or (len(use.noun.words) == 1 and not _has_of(use.noun)))
            and (not role or (use.role == role and not use.noun.modifiers))
            for use in self._kinds.get(head, [])
        )

    def has_shorter(self, head: str, adjectives: list[str]) -> bool:
        """Whether "Czech choral conductor" stands beside "choral conductor" or "conductor"."""
        endings = [adjectives[start:] for start in range(1, len(adjectives) + 1)]
        uses = (use.noun for use in self._kinds.get(head, []) if not _has_of(use.noun))
        return any([word.key for word in noun.words[:-1]] in endings for noun in uses)

    def takes_apart(self, adjective: str, head: str) -> bool:
        """Whether an adjective or its noun comes without the other."""
        alone = any(adjective not in use.wording for use in self._kinds.get(head, []))
        return alone or (adjective,) in self.predicates or len(self._modified[adjective]) > 1

    def is_introduced(self, noun: Noun) -> bool:
        """Whether "the dog" comes after "a dog", which may or may not be the same one."""
        earlier = (use for use in self._kinds.get(self.head(noun), []) if use.noun.at.start < noun.at.start)
        return any(use.noun.determiner in ("a", "some") and use.role != "class" and not use.in_rule for use in earlier)

    def is_measured(self, head: str) -> bool:
        """Whether a noun comes with a number too large to count things up to."""
        return any(number > MOST_COUNTED for use in self._uses.get(head, ()) for _, number in use.noun.bounds)

    def is_said_of_one(self, head: str) -> bool:
        """Whether "a guest" is the subject of an event or a place somewhere, and so means some guest there."""
        return head in self._said_of_one

    def has_subkind(self, noun: Noun) -> bool:
        """Whether a plain "ducks" stands beside "male duck"."""
        is_plain = len(noun.words) == 1 and not noun.modifiers
        return is_plain and any(use.noun.words[1:] for use in self._kinds.get(self.head(noun), []))

    def only_repeats(self, clause: Clause) -> bool:
        """Whether a clause comes up again, and its subject and its predicate come up in no other."""
        (head, *_), keys = map(self.head, subjects(clause.subject)), {leaf.key for leaf in leaves(clause.predicate)}
        uses = self._kinds.get(head, [])
        return (
            len(self._uses.get(head, ())) > 1
            and len({self.wording(use.noun) for use in uses}) == len(keys) == 1
            and self._predicates_of[head] == keys
            and all(self._said_of[key] == {head} and key[1] not in self.classes for key in keys)
        )

    def _linked(self) -> Iterable[str]:
        """The general subjects that a rule can reach: "bees" in "bees sting, and whatever stings is feared"."""
        for head, uses in self._uses.items():
            if any(use.role == "subject" and _is_generic(use) for use in uses) and (
                self._has_exception
                or any(key in self._quantified or key[1] in self.classes for key in self._predicates_of[head])
            ):
                yield head

    def _take(self, part: Part) -> None:
        roles: dict[At, str] = {}
        in_rule = (
            isinstance(part.statement, If | Clause)
            and any(isinstance(p, If) for p in part.walk())
            and part.role == "given"
        )
        for phrase in part.walk():
            match phrase:
                case Clause():
                    self._take_clause(phrase, roles, part.role in ("concluded", "asked"), in_rule)
                case Is(noun=noun):
                    roles.setdefault(noun.at, "class")
                case Listing(kind=kind):
                    self.listed_kinds.add(lexicon.singular(kind[-1].key))
                case Ranked(kind=Noun() as kind):
                    roles[kind.at] = "class"
                    self._ranked.add(self.head(kind))
                case Except():
                    self._has_exception = True
                case Relative(body=body):
                    self._quantified |= {leaf.key for leaf in leaves(body)}
                case Noun(words=()):  # "nothing in the box" speaks of being in the box
                    self.predicates |= {self.wording(m) for m in phrase.modifiers if isinstance(m, Attached)}
                case Verb():
                    self._take_verb(phrase, roles)
                case Noun(unit="date"):
                    pass
                case Noun(determiner=determiner) if phrase.words and (
                    determiner != "pronoun" or phrase.words[0].key == "you"
                ):
                    self._take_noun(phrase, roles.get(phrase.at, ""), in_rule)

    def _take_verb(self, verb: Verb, roles: dict[At, str]) -> None:
        word, form, items = verb.word, verb.form, verb.items
        lemma = lexicon.verb_forms(word).get(form, word)
        roles |= {n.at: roles.get(n.at, lemma) for item in items for n in subjects(item)}
        if word:
            self.active.add(lemma)
        elif items and isinstance(items[0], Plain):
            self.predicates.add((items[0].word, *(key for item in items[1:2] for key in self.wording(item))))

    def _take_noun(self, noun: Noun, role: str, in_rule: bool) -> None:
        wording = (
            *(word.key for word in noun.words[:-1]),
            *(k for m in noun.modifiers for k in self.wording(m)),
        )
        for word_before in noun.words[:-1]:
            self._modified[word_before.key].add(self.head(noun))
            if self.head(noun) in ANYTHING | ANYONE:  # "red things" are whatever is red
                self._quantified.add(("be", word_before.key))
        if is_labelled(noun):
            kind = Noun(noun.at, "a", noun.words[:1])
            self._uses[self.head(kind)].append(_Use(kind, "class", (), in_rule))
        if not noun.determiner and noun.words[0].is_name:
            self.names.add(self.wording(noun))
        self._uses[self.head(noun)].append(_Use(noun, role, wording, in_rule))

    def _take_clause(self, clause: Clause, roles: dict[At, str], concluded: bool, in_rule: bool) -> None:
        found = list(leaves(clause.predicate))
        for leaf in found:
            self.modals[leaf.key].add((leaf.modal, concluded))
        for noun in subjects(clause.subject):
            roles[noun.at] = "only" if getattr(clause.subject, "determiner", "") == "only" else "subject"
            if self.wording(noun) == ("there",) or (noun.at.start == noun.at.end and noun.words[0].key == "there"):
                inner = next((part for part in clause.predicate.walk() if isinstance(part, Noun)), None)
                if inner:
                    roles[inner.at] = "there"
                    self.predicates |= {self.wording(m) for m in inner.modifiers if isinstance(m, Attached)}
            elif noun.determiner in ("", "the") and not noun.plural:
                self.terms.add(self.wording(noun))
            if noun.determiner == "a" and not in_rule and not is_general(clause.predicate):
                self._said_of_one.add(self.head(noun))
            for leaf in found:
                self._said_of[leaf.key].add(self.head(noun))
                self._predicates_of[self.head(noun)].add(leaf.key)
                if noun.determiner in STRONG or roles[noun.at] == "only":
                    self._quantified.add(leaf.key)
            # Neither "a student sings and dances" nor "dogs bark or bite" can be split as it stands.
            if (noun.determiner == "a" or (not noun.determiner and noun.plural)) and _splits(
                clause.predicate, noun.plural
            ):
                self._forced.add(self.head(noun))

    def _is_class(self, uses: list[_Use]) -> bool:
        """Whether the uses of a noun can bear on each other only if it becomes a predicate."""
        general = [use for use in uses if _is_general(use)]
        if any(use.noun.words[0].key == "only" for use in uses) or any(map(self._must_open, general)):
            return True
        # "Ann has a dog" beside "Rex is a dog", or "a red car" beside "a car".
        owned = [use for use in uses if use.role == "class" and use.noun.owner]
        ways = {(use.role if use.role in ("class", "there") else "", use.wording) for use in (*general, *owned)}
        # "Ann feeds a dog" beside "Ann feeds the dog".
        definite = [use for use in uses if use.noun.determiner == "the" and use.role != "class" and not use.noun.plural]
        roles = {"subject", "there", *(use.role for use in definite)} if definite else set()
        # "Two dogs" beside "a dog".
        counted = [use for use in general if use.noun.determiner == "number"]
        uncounted = [use for use in general if use.noun.determiner != "number" and use.role != "subject"]
        return len(ways) > 1 or any(use.role in roles for use in general) or bool(counted and uncounted)

    def _must_open(self, use: _Use) -> bool:
        """As "every dog", "no dog barks" and "owns a dog that barks" must, and "is a red dog" beside "is red"."""
        noun, role = use.noun, use.role
        if noun.determiner in ("every", "each", "not every") or role == "only":
            return True
        if role == "subject":
            return noun.determiner in STRONG
        adjectives = [(word.key,) for word in noun.words[:-1]] if role in ("class", "there") else []
        phrases = list(map(self.wording, noun.modifiers)) if role == "class" else []
        has_relative = any(isinstance(modifier, Relative) for modifier in noun.modifiers)
        return has_relative or not self.predicates.isdisjoint((*adjectives, *phrases))

    def _generic(self) -> Iterable[str]:
        for head, uses in self._uses.items():
            if head == "you":
                others = {other for heads in self._said_of.values() if "you" in heads for other in heads}
                if others - {"you", ""} and all(use.in_rule for use in uses):
                    yield head
            elif plain := [use for use in uses if self.wording(use.noun) == ("the", head)]:
                cases = [
                    use
                    for use in uses
                    if not use.in_rule
                    and (use.role == "class" or use.noun.determiner in ("the", "every", "some", "no"))
                ]
                # In "if Jim takes the math test, he passes the test", it is that one test.
                shortens = any(use.in_rule and use.noun.determiner == "the" and use.wording for use in uses)
                if cases and not shortens and all(use.in_rule for use in plain):
                    yield head


def is_labelled(noun: Noun) -> bool:
    """As "Bag A" and "room 12" are, which are a bag and a room."""
    if noun.determiner or len(noun.words) != 2 or noun.plural:
        return False
    kind, label = noun.words
    return lexicon.can_be(kind.key, "NOUN") and bool(label.classes & {"LETTER", "NUMBER"})


def _distinct(uses: Iterable[_Use]) -> list[_Use]:
    """The first use of each wording, in each role."""
    found: dict[object, _Use] = {}
    for use in uses:
        found.setdefault((use.noun.determiner, use.noun.plural, _has_of(use.noun), *use[1:]), use)
    return list(found.values())


def _is_generic(use: _Use) -> bool:
    noun = use.noun
    return (bool(noun.plural) and not noun.determiner) or (noun.determiner == "a" and not use.in_rule)


def _is_general(use: _Use) -> bool:
    """It does not pick out one thing."""
    determiner = use.noun.determiner
    if use.role == "there" or (use.role == "class" and determiner != "the"):
        return True
    return determiner in ("a", *STRONG) or (not determiner and bool(use.noun.plural))


def _has_of(noun: Noun) -> bool:
    return bool(noun.owner) or any(
        isinstance(first, Attached) and first.preposition.key == "of" for first in noun.modifiers[:1]
    )


def _splits(predicate: Phrase, plural: bool | None) -> bool:
    """Whether a predicate has a connective that cannot be moved out of the clause."""
    match predicate:
        case Joined(operator=operator, parts=parts):
            return not plural or operator not in ("and", "nor") or any(_splits(part, plural) for part in parts)
        case Auxiliary(rest=rest):
            return _splits(rest, plural)
        case Not(operand=Joined(operator="and")) | If():
            return True
        case Verb(items=items):
            return any(isinstance(item, Joined) and (not plural or item.operator == "or") for item in items)
    return False
