"""The meanings of predicates. "Not", "and" and "or" come out of one only where that is known to be safe."""

from abc import ABC
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from arglogic.logic.language import TOP, Formula, Kind, negate
from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.entities import Scope
from arglogic.nl.english.grammar import UNSTATED
from arglogic.nl.english.mentions import Entity, Group, Mention, Piece, Rank, Relation, time_of
from arglogic.nl.english.parsing import leaves
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Closed,
    Compared,
    Elided,
    If,
    Is,
    Items,
    Joined,
    Not,
    Noun,
    Other,
    Phrase,
    Plain,
    Purpose,
    Ranked,
    Verb,
)
from arglogic.nl.english.pronouns import is_quantified
from arglogic.nl.english.quantifiers import Quantifiers, all_of, combined
from arglogic.nl.english.scales import SIGNS


class _Said(NamedTuple):
    """A predicate that a later "does not" may leave out."""

    subject: str
    phrase: Verb | Is
    group: Group
    sentence_end: int


class _Object(NamedTuple):
    """A noun among the items of a predicate."""

    noun: Noun
    rest: Sequence[Phrase]
    done: tuple[Piece, ...]
    frame: "_Frame"
    scope: Scope

    @property
    def is_compared(self) -> bool:
        return bool(self.done) and isinstance(self.done[-1], Relation)

    @property
    def is_complement(self) -> bool:
        """It comes right after "is"."""
        return self.frame.lemma == "be" and not self.done

    @property
    def has_vague_subject(self) -> bool:
        """As "most dogs" is."""
        return self.frame.subject.closed and not self.frame.subject.plural


class Predicates(Quantifiers, ABC):
    concluded = asked = False
    _said: tuple[_Said, ...] = ()

    def predicate(self, phrase: Phrase, subject: Entity, group: Group, scope: Scope) -> Formula:
        match phrase:
            case Auxiliary(words=said, rest=rest):
                said = ("do",) if not group.auxiliaries and self._only_infers(phrase, scope) else said
                return self.predicate(rest, subject, replace(group, auxiliaries=group.auxiliaries + said), scope)
            case Adverb(word="no longer", rest=rest):
                return self.predicate(Not(phrase.at, rest), subject, group, scope)
            case Adverb(word=word, rest=rest):
                empty = word in words.EMPHASIS | words.INFERENTIAL | {"all", "then"} or (
                    word == "still" and isinstance(rest, Not)
                )
                group = replace(
                    group,
                    adverbs=group.adverbs if empty else (*group.adverbs, word),
                    timeless=group.timeless or word == "ever",
                )
                return self.predicate(rest, subject, group, scope)
            case Not():
                return self._denied(phrase, subject, group, scope)
            case Joined():
                return self._joined_predicates(phrase, subject, group, scope)
            case Purpose(predicate=inner):
                return self.predicate(inner, subject, replace(group, purpose=True), scope)
            case If(condition=Purpose() as condition, result=result):
                purpose = self.predicate(condition, subject, group, scope.inside(negative=True, is_condition=True))
                return purpose.implies(self.predicate(result, subject, replace(group, required=True), scope.inside()))
            case Verb() | Is():
                if scope.subject is subject:
                    self._said = (*self._said[-15:], _Said(subject.key, phrase, group, self.sentence_end))
                return self._simple(phrase, subject, group, scope)
            case Elided():
                return self._elided(phrase, subject, group, scope)
            case Closed():
                return self._closed_predicate(phrase, subject, group, scope)
        return self.meaning(phrase, scope)  # an item of a list that is a whole statement

    def _denied(self, phrase: Not, subject: Entity, group: Group, scope: Scope) -> Formula:
        group = replace(group, timeless=group.timeless or phrase.never)
        if not self._lets_out_not(phrase, subject, group):
            return self.predicate(phrase.operand, subject, replace(group, adverbs=(*group.adverbs, "not")), scope)
        scope = replace(scope, negative=True, outright=scope.outright and not isinstance(phrase.operand, Joined))
        return negate(self.predicate(phrase.operand, subject, replace(group, negated=not group.negated), scope))

    def _joined_predicates(self, phrase: Joined, subject: Entity, group: Group, scope: Scope) -> Formula:
        if not self._lets_out(phrase, subject, group):
            return self._closed_predicate(phrase, subject, group, scope)
        inner = scope if phrase.operator in ("and", "nor") else scope.inside()
        return combined(phrase.operator, [self.predicate(part, subject, group, inner) for part in phrase.parts])

    # Licences

    def _lets_out_not(self, phrase: Not, subject: Entity, group: Group) -> bool:
        """ "Most do not" is no denial of "most do", nor "must not" of "must", nor "often not" of "often"."""
        if (subject.closed and not subject.plural) or not words.TRANSPARENT_ADVERBS.issuperset(group.adverbs):
            return False
        if group.modality == "may" and any(
            modal in ("may", "can")
            for leaf in leaves(phrase)
            for modal, _ in self.usage.modals[leaf.key]
            if len(self.usage.modals[leaf.key]) > 1
        ):
            is_rule = subject.variable or subject.key == "you" or self.concluded
            self.say(
                Kind.ASSUMED if is_rule else Kind.UNSAFE,
                "'may not' is read as a ban, and not as 'perhaps not'.",
                phrase.at,
            )
            return True
        if group.modality == "should":
            self.say(Kind.UNSAFE, "'should not' is read as the denial of 'should', though it says more", phrase.at)
        some = any(
            isinstance(part, Noun)
            and (part.determiner == "some" or self.text[part.at.start].key == "several")
            and self.text[part.at.start].key != "at"
            for part in phrase.walk()
        )
        return group.modality not in ("may", "might", "must") and not some

    def _lets_out(self, phrase: Joined | Not, subject: Entity, group: Group) -> bool:
        operator = phrase.operator if isinstance(phrase, Joined) else "nor"
        if isinstance(phrase, Joined) and phrase.doubt:
            self.say(Kind.AMBIGUOUS, phrase.doubt, phrase.at)
        if subject.closed and not (subject.plural and operator in ("and", "nor")):
            return False
        adverbs = set(group.adverbs) - words.TRANSPARENT_ADVERBS
        if adverbs or (group.timeless and operator == "and"):
            return operator == "and" and adverbs == {"always"}
        if group.modality in ("must", "should"):
            return operator == "and"
        if group.modality in ("may", "can") and operator == "or" and not (group.negated or self.concluded):
            self.say(Kind.CLOSED, "'or' is read as 'one or the other', though both may be allowed", phrase.at)
        if group.modality and operator == "and" and (group.negated or self.concluded):
            self.say(Kind.UNSAFE, "being able to do each is read as being able to do both together", phrase.at)
        return not group.modality or operator in ("and", "or") or (operator == "nor" and group.modality == "can")

    def _only_infers(self, phrase: Auxiliary, scope: Scope) -> bool:
        """In "so it must be raining", "must" marks the inference and is no part of the statement."""
        word, rest = phrase.words[0], phrase.rest
        if word != "must" and not (word in ("can", "could") and isinstance(rest, Not)):
            return False
        uses = [self.usage.modals[leaf.key] for leaf in leaves(rest)]
        inner = rest.operand if isinstance(rest, Not) else rest
        stative = isinstance(inner, Auxiliary) or all(leaf.key[0] in ("have", "contain") for leaf in leaves(rest))
        not_both = (
            stative
            and word != "must"
            and any(isinstance(part, Joined) and part.marked and part.operator == "and" for part in inner.walk())
        )
        plain = any(not modal for each in uses for modal, _ in each)
        if self.concluded and (word == "must" or stative):
            drops = all(
                not modal or concluded or (word != "must" and self._has_not_both)
                for each in uses
                for modal, concluded in each
            )
            drops = drops and not (word == "must" and not plain and self.usage.vocabulary & {"to"})
            kind = Kind.ASSUMED
        else:
            drops = not_both or (
                word == "must" and stative and scope.conditional and any((("", True) in each) for each in uses)
            )
            kind = Kind.ASSUMED if not_both else Kind.UNSAFE
            self._has_not_both |= not_both
        if drops:
            text = f"'{word}' marks an inference, and is no part of \"{self.quote(phrase)}\""
            self.say(kind, f"{text}." if kind is Kind.ASSUMED else text, phrase.at)
        return drops

    _has_not_both = False

    # Simple predicates

    def _simple(self, phrase: Verb | Is, subject: Entity, group: Group, scope: Scope) -> Formula:
        word, form = (phrase.word, phrase.form) if isinstance(phrase, Verb) else ("", "base")
        if not word:  # the last auxiliary is a form of "be", and is the verb
            word, group = (
                (*group.auxiliaries, "is")[-1 - bool(group.auxiliaries)],
                replace(group, auxiliaries=group.auxiliaries[:-1]),
            )
            word, form = (word if word in words.BE else "is"), "gerund" if word == "being" else "base"
        items = (phrase.noun,) if isinstance(phrase, Is) else phrase.items
        time = time_of(group.auxiliaries, word, form)
        if (
            word in words.BE
            and items
            and isinstance(noun := items[0], Noun)
            and not (group.modality or set(group.adverbs) - words.TRANSPARENT_ADVERBS)
        ) and (opened := self._nominal(noun, items[1:], subject, replace(scope, time=time))) is not None:
            return opened

        def finish(rest: tuple[Piece, ...]) -> Formula:
            place = scope.outright, scope.is_condition, scope.negative and (group.negated or not scope.is_condition)
            return self.mention(Mention(self.statement, phrase.at, subject, group, word, form, rest, *place))

        rank = items[0] if items and not (subject.closed or group.modality) else None
        kind = rank.kind if isinstance(rank, Ranked) and rank.place == 1 else None
        if isinstance(rank, Ranked) and kind and self.usage.head(kind) not in self.usage.listed_kinds:
            return self._first_of_its_kind(rank, kind, subject, group, replace(scope, time=time), word)

        lemma = lexicon.verb_forms(word).get(form, word)
        return self._items(items, (), _Frame(lemma, subject, group, finish), replace(scope, time=time))

    def _first_of_its_kind(
        self, rank: Ranked, kind: Noun, subject: Entity, group: Group, scope: Scope, verb: str
    ) -> Formula:
        """The oldest student is a student, and is older than every other."""
        sign = "<" if rank.is_least else ">"
        relation = Relation(rank.word, sign, ("less" if rank.is_least else "more", rank.word, "than"))
        others = replace(kind, modifiers=(*kind.modifiers, Other(kind.at, None)))

        def compared(other: Entity, _: Scope) -> Formula:
            return self.mention(Mention(self.statement, rank.at, subject, group, verb, rest=(relation, other)))

        is_first = self.quantify(others, "every", replace(scope, subject=subject), compared)
        return all_of([*self.describe(kind, subject, scope), is_first])

    def _nominal(self, noun: Noun, more: Sequence[Phrase], subject: Entity, scope: Scope) -> Formula | None:
        """What "is" and a noun phrase say, if that is more than one statement."""
        head = self.usage.head(noun)
        if subject.pieces == ("there",):
            if (
                not (
                    head in self.usage.live
                    or not noun.words
                    or (
                        noun.determiner == "number"
                        and self.can_count(noun)
                        and not noun.unit
                        and noun.bounds[0][0] != "="
                    )
                )
                or noun.determiner in ("the", "vague", "pronoun")
                or (noun.determiner == "number" and not (noun.words and self.can_count(noun)))
            ):
                return None
            force = {"no": "no", "number": "number"}.get(noun.determiner, "some")

            def body(entity: Entity, inner: Scope) -> Formula:
                return (
                    self.predicate(Verb(noun.at, "", "base", tuple(more)), entity, Group(("is",)), inner)
                    if more
                    else TOP
                )

            return (
                self.quantify(noun, force, scope, body) if force != "no" else ~self.quantify(noun, "some", scope, body)
            )
        if more or subject.closed or noun.determiner in ("number", "vague", "every", "each", "any", "only"):
            return None
        if noun.determiner == "the" and noun.words and noun.words[0].key == "only":
            return self.the_only(noun, scope, lambda entity, _: self.identity(entity, subject, noun.at), subject)
        if noun.determiner == "pronoun" or (
            (self.usage.wording(noun) in self.usage.terms or self._are_two_names(subject, noun))
            and (noun.determiner or noun.words[-1].is_name)
            and not (subject.variable and not noun.determiner and head in self.usage.classes)
            and len(noun.words[-1].key) > 1
        ):
            return None if subject.key == "it" else self.identity(subject, self.entity(noun, scope), noun.at)
        is_class = noun.determiner != "the" or noun.owner
        is_one_of_them = noun.plural and not (noun.determiner or subject.plural)  # "Ann and Bob are doctors"
        has_age = any(word.key.endswith("-year-old") for word in noun.words[:-1])
        if is_class and (has_age or head in self.usage.live or subject.variable or is_one_of_them or not noun.words):
            said = all_of(list(self.describe(noun, subject, scope)))
            if said == TOP:
                return None
            return negate(said) if noun.determiner == "no" else said
        return None

    def _are_two_names(self, subject: Entity, noun: Noun) -> bool:
        """ "Bruno is Agnes" is an identity where the passage singles someone out, and "Bruno is French" never is."""
        is_name = not noun.determiner and noun.words[-1].is_name and self.usage.wording(noun) in self.usage.names
        is_adjective = noun.words and noun.words[-1].key.endswith(("an", "ese", "ish", "ch", "eek", "ic", "ss", "i"))
        singles_out = not self.usage.vocabulary.isdisjoint(("only", "other", "else", "exactly", "besides", "except"))
        return bool(subject.personal and is_name and not is_adjective and singles_out)

    def the_only(
        self, noun: Noun, scope: Scope, body: Callable[[Entity, Scope], Formula], known: Entity | None = None
    ) -> Formula:
        """ "The only pets are cats", and "Ann is the only one who sings"."""
        kind = replace(noun, words=noun.words[1:], determiner="every")
        every = self.quantify(kind, "every", scope, body)
        if known:
            return all_of([*self.describe(kind, known, scope), every])
        return every if noun.plural else all_of([self.quantify(kind, "some", scope, lambda *_: TOP), every])

    def _items(self, items: Sequence[Phrase], done: tuple[Piece, ...], frame: "_Frame", scope: Scope) -> Formula:
        if not items:
            return frame.finish(done)
        first, *rest = items
        match first:
            case Plain(word=word):
                return self._items(rest, (*done, word), frame, scope)
            case Compared() | Ranked():
                return self._items(rest, (*done, *self._degree(first, scope)), frame, scope)
            case Items(items=inner):
                return self._items((*inner, *rest), done, frame, scope)
            case Joined() | Not() if self._distributes(first, done, frame):
                if isinstance(first, Not):
                    return negate(self._items((first.operand, *rest), done, frame, scope))
                inner_scope = scope if first.operator == "and" else scope.inside()
                return combined(
                    first.operator, [self._items((part, *rest), done, frame, inner_scope) for part in first.parts]
                )
            case Noun():
                return self._object(first, rest, done, frame, scope)
        self._note_closed(first)
        return self._items(rest, (*done, *self.pieces(first, scope)), frame, scope)

    def _degree(self, phrase: Compared | Ranked, scope: Scope) -> tuple[Piece, ...]:
        said = tuple(word.text for word in self.text[slice(*phrase.at)])
        if isinstance(phrase, Compared):
            margin = self.amount(phrase.margin) if phrase.margin else None
            counted = tuple(word.key for word in phrase.counted)
            return (Relation(phrase.word, phrase.relation, said, margin, counted, phrase.is_stronger),)
        if phrase.kind and (phrase.kind.modifiers or self.usage.head(phrase.kind) not in self.usage.listed_kinds):
            self.say(Kind.CLOSED, f'"{self.quote(phrase)}" is not opened', phrase.at)
            return self.pieces(phrase, scope)
        return (Rank(phrase.word, phrase.place, phrase.is_least, phrase.among, said),)

    def _distributes(self, phrase: Joined | Not, done: tuple[Piece, ...], frame: "_Frame") -> bool:
        is_compared = "than" in done or any(isinstance(piece, Relation) for piece in done)
        if is_compared and not frame.group.negated and getattr(phrase, "operator", "") == "or":
            self.say(Kind.CLOSED, "'or' is read as 'one or the other', though it may mean each", phrase.at)
        together = not words.COLLECTIVES.isdisjoint((frame.lemma, *(piece for piece in done if isinstance(piece, str))))
        is_and = isinstance(phrase, Joined) and phrase.operator == "and"
        wished = frame.lemma in words.INTENSIONAL and not (is_and and frame.lemma in ("need", "want", "require"))
        return not (
            wished or "without" in done or (together and is_and and not getattr(phrase, "marked", False))
        ) and self._lets_out(phrase, frame.subject, frame.group)

    def _object(
        self, noun: Noun, rest: Sequence[Phrase], done: tuple[Piece, ...], frame: "_Frame", scope: Scope
    ) -> Formula:
        """The predicate's formula, where `noun` is its next item, after the `done` and before the `rest`.

        The noun becomes a term if it stands for one thing, and a variable under a quantifier if there is a licence to
        open it. Otherwise its words stay in the predicate's name.
        """
        place = _Object(noun, rest, done, frame, scope)
        if noun.at in scope.bound:
            return self._body(place)(scope.bound[noun.at], scope)
        if noun.words[:1] == (UNSTATED,) and (earlier := self._indefinite_object(frame.lemma)):
            self.say(Kind.ASSUMED, f"'one' is {self.quote(earlier)}.", noun.at)
            return self._object(earlier, rest, done, frame, scope)
        if place.is_compared and not noun.determiner and noun.plural:
            return self._compared_kind(place)
        if not is_quantified(noun):
            return self._one_thing(place)
        return self._opened(place) or self._left_closed(place)

    def _body(self, place: "_Object") -> Callable[[Piece, Scope], Formula]:
        """What makes the rest of the formula, once the object has a term."""
        return lambda entity, inner: self._items(place.rest, (*place.done, entity), place.frame, inner)

    def _as_words(self, place: "_Object", without_determiner: bool = False) -> Formula:
        pieces = self.pieces(place.noun, place.scope)
        self._note_closed(place.noun, skip=without_determiner)
        kept = pieces[1:] if without_determiner else pieces
        return self._items(place.rest, (*place.done, *kept), place.frame, place.scope)

    def _compared_kind(self, place: "_Object") -> Formula:
        """ "Heavier than cats" is about cats as a rule."""
        noun, scope, body = place.noun, place.scope, self._body(place)
        if self.usage.head(noun) in self.usage.live:
            self.general.add(self.statement)
            return self.quantify(noun, "every", scope, body)
        return body(Entity(self.pieces(noun, scope), plural=True, closed=True, many=True), scope)

    def _one_thing(self, place: "_Object") -> Formula:
        """A noun with no quantifier is a term, unless it only describes, as in "is captain" and "goes home"."""
        noun, scope, body = place.noun, place.scope, self._body(place)
        is_bare = not (noun.determiner or place.is_compared) and not noun.words[-1].is_name
        is_a_word = (
            is_bare
            and self.usage.wording(noun) not in self.usage.terms
            and (place.is_complement or "MANNER" in noun.words[-1].classes)
        )
        following = place.rest[0] if place.rest else None
        is_an_operand = isinstance(following, Plain) and following.word in SIGNS
        if is_a_word or (place.is_complement and not is_an_operand) or self.has_inner_quantifier(noun, scope):
            return self._owned(noun, scope, body) or self._as_words(place)
        return body(self.entity(noun, scope), scope)

    def _opened(self, place: "_Object") -> Formula | None:
        """With the noun's quantifier around the predicate, or None if there is no licence for that."""
        noun, frame, scope, body = place.noun, place.frame, place.scope, self._body(place)
        is_blocked = (
            place.has_vague_subject
            or not words.TRANSPARENT_ADVERBS.issuperset(frame.group.adverbs)
            or "without" in place.done
            or self.usage.head(noun) in words.TIMES
        )
        is_real = not (frame.lemma in words.INTENSIONAL or place.is_complement)  # one who wants a dog may have none
        has_amount = any(isinstance(part, Noun) and part.determiner == "number" for part in noun.walk())
        if noun.determiner == "only" and noun.owner and is_real and not (is_blocked or has_amount):
            return self.only(noun.owner, scope, body)
        is_another = noun.determiner == "vague" and self.text[noun.at.start].key == "another"
        if is_another and is_real and not (is_blocked or frame.group.modality):
            other = replace(noun, modifiers=(*noun.modifiers, Other(noun.at, None)))
            return self.quantify(other, "some", scope, body)
        force = self._force(noun, frame, scope)
        if is_blocked or not self._may_quantify(place, force, is_real):
            return None
        self._note_order(noun, force, frame, scope)
        if not noun.determiner and frame.lemma not in words.POSSESSION:
            self.say(Kind.CLOSED, f'"{self.quote(noun)}" is read as some, though it may mean all', noun.at)
        if force == "no":
            return ~self.quantify(noun, "some", scope.inside(negative=True), body)
        return self.quantify(noun, force, scope, body)

    def _may_quantify(self, place: "_Object", force: str, is_real: bool) -> bool:
        """ "Every" always may. Any other needs a noun that matters elsewhere, and no modal that could outrank it."""
        if force in ("every", "not every"):
            return True
        if not force or (force == "no" and len(place.done) > 1):
            return False
        head, group = self.usage.head(place.noun), place.frame.group
        matters = not place.noun.words or head in words.ANYTHING or head in self.usage.live
        is_under_a_modal = group.modality and not (group.negated or force == "no")
        return matters and is_real and not is_under_a_modal

    def _left_closed(self, place: "_Object") -> Formula:
        """ "Has no dog" still denies "has a dog"."""
        noun, group = place.noun, place.frame.group
        is_plain = not (place.done or group.adverbs or group.modality or place.has_vague_subject)
        if noun.determiner == "no" and is_plain and noun.words:
            return negate(self._as_words(place, without_determiner=True))
        if self.usage.head(noun) in self.usage.classes and not place.is_complement and noun.determiner != "number":
            text = f'"{self.quote(noun)}" is not opened, as it is not clear whether it means all of them or some'
            self.say(Kind.CLOSED, text, noun.at)
        return self._as_words(place, noun.determiner == "any" and place.scope.negative and bool(noun.words))

    def _indefinite_object(self, lemma: str) -> Noun | None:
        """For "has not sent one", the "a receipt" of an earlier "sends a receipt"."""
        verbs = (said.phrase for said in reversed(self._said) if isinstance(said.phrase, Verb))
        objects = (item for verb in verbs if next(leaves(verb)).key[0] == lemma for item in verb.items[:1])
        return next((noun for noun in objects if isinstance(noun, Noun) and noun.determiner == "a"), None)

    def _force(self, noun: Noun, frame: "_Frame", scope: Scope) -> str:
        if noun.determiner == "number":
            return (
                "number"
                if noun.words
                and self.can_count(noun)
                and not self.usage.is_measured(self.usage.head(noun))
                and (noun.bounds[0][0] == "=" or frame.lemma not in scales.LIMITS)
                else ""
            )
        if not noun.determiner:
            # "Cats eat mice" says at least that each eats some.
            return (
                "some"
                if frame.lemma in words.POSSESSION
                or (
                    frame.subject.many
                    and frame.lemma != "be"
                    and not scope.negative
                    and not self.concluded
                    and not self.asked
                )
                else ""
            )
        any_ = "some" if scope.negative else "every"
        return {"a": "some", "each": "every", "any": any_, "vague": "", "only": ""}.get(
            noun.determiner, noun.determiner
        )

    def _note_order(self, noun: Noun, force: str, frame: "_Frame", scope: Scope) -> None:
        if (
            frame.subject.variable
            and scope.subject is frame.subject
            and self.subject_force not in ("", force)
            and "no" not in (force, self.subject_force)
        ):
            if self.subject_force == "a":
                self.say(Kind.AMBIGUOUS, f'it may be a different one for "{self.quote(noun)}"', noun.at)
            else:
                self.say(Kind.ASSUMED, "Quantifiers are read in the order in which they stand.", noun.at)

    subject_force = ""

    def has_inner_quantifier(self, noun: Noun, scope: Scope) -> bool:
        """ "The mother of every student" is no one thing."""
        inner = [noun.owner, *(getattr(modifier, "object", None) for modifier in noun.modifiers)]
        return any(
            isinstance(part, Noun)
            and part.determiner not in ("", "the", "pronoun", "gap", "number")
            and part.at not in scope.bound
            and (part is noun.owner or part.determiner != "a")
            for part in inner
        )

    def _owned(self, noun: Noun, scope: Scope, body: Callable[[Entity, Scope], Formula]) -> Formula | None:
        """ "everyone's mother" """
        owner = noun.owner
        if (
            isinstance(owner, Noun)
            and owner.determiner in ("every", "each", "some", "no")
            and not noun.plural
            and owner.at not in scope.bound
        ):
            force = "every" if owner.determiner == "each" else owner.determiner
            return self.quantify(owner, force, scope, lambda _, inner: body(self.entity(noun, inner), inner))
        return None

    def _elided(self, phrase: Elided, subject: Entity, group: Group, scope: Scope) -> Formula:
        """ "Bob does not" takes its predicate from the last clause about Bob, or else from the last of all.

        The clauses of its own sentence come first.
        """
        copula = not words.BE.isdisjoint(group.auxiliaries)
        fitting = [
            said
            for said in self._said
            if not copula or not words.BE.isdisjoint(said.group.auxiliaries) or subject.key == "it"
        ]
        fitting = [said for said in fitting if said.sentence_end == self.sentence_end] or fitting
        same = [said for said in fitting if said.subject == subject.key]
        choices = same or [said for said in fitting if said.subject == fitting[-1].subject][-2:]
        if not choices or (copula and subject.key == "i" and not same):
            *auxiliaries, verb = group.auxiliaries or ("does",)
            return self.mention(
                Mention(
                    self.statement,
                    phrase.at,
                    subject,
                    replace(group, auxiliaries=tuple(auxiliaries)),
                    verb,
                    outright=scope.outright,
                )
            )
        return self.again(choices, subject, group, scope, phrase)

    def again(self, choices: Sequence[_Said], subject: Entity, group: Group, scope: Scope, phrase: Phrase) -> Formula:
        said = choices[-1]
        at = At(max(0, phrase.at.start - 1), max(phrase.at.end, phrase.at.start))
        text = f'what is left out is taken to be "{self.quote(said.phrase)}"'
        # In "Tom loves his job, and so does Bob" it may be either one's job.
        has_pronoun = said.subject != subject.key and any(
            word.key in ("his", "her", "their", "its", *words.REFLEXIVES) for word in self.text[slice(*said.phrase.at)]
        )
        if has_pronoun or len({leaf.key for choice in choices for leaf in leaves(choice.phrase)}) > 1:
            self.say(Kind.AMBIGUOUS, text, at)
        else:
            self.say(Kind.ASSUMED, f"W{text[1:]}.", at)
        own = group if group.modality and not said.group.modality else said.group
        auxiliaries = (
            *own.auxiliaries,
            *[word for word in said.group.auxiliaries if word in words.BE and own is group][:1],
        )
        return self._simple(
            said.phrase, subject, replace(said.group, auxiliaries=auxiliaries, negated=group.negated), scope
        )

    def said_of(self, key: str) -> list[_Said]:
        return [said for said in self._said if said.subject == key]

    def _closed_predicate(self, phrase: Phrase, subject: Entity, group: Group, scope: Scope) -> Formula:
        self._note_closed(phrase)
        first = self.text[phrase.at.start]
        auxiliaries, verb, pieces = group.auxiliaries, first.key, self.pieces(phrase, scope)
        if auxiliaries and auxiliaries[-1] in words.BE:
            auxiliaries, verb = auxiliaries[:-1], auxiliaries[-1]
        else:
            pieces = pieces[1:]
        forms = lexicon.verb_forms(verb)
        form = "third" if "third" in forms else "base" if "base" in forms or not forms else next(iter(forms))
        return self.mention(
            Mention(
                self.statement,
                phrase.at,
                subject,
                replace(group, auxiliaries=auxiliaries),
                verb,
                form,
                pieces,
                scope.outright,
            )
        )

    def _note_closed(self, phrase: Phrase, skip: bool = False) -> None:
        inside = self.text[phrase.at.start + skip : phrase.at.end]
        kind = phrase.kind if isinstance(phrase, Closed) else ""
        if kind == "adjunct" or (
            isinstance(phrase, Noun) and (phrase.determiner == "number" or self.usage.head(phrase) in words.TIMES)
        ):
            return
        if logical := next((word.key for word in inside if word.key in words.LOGICAL_WORDS), None):
            self.say(Kind.CLOSED, f"the '{logical}' inside \"{self.quote(phrase)}\" is not opened", phrase.at)
        elif kind in ("clause", "unread") or getattr(phrase, "determiner", "") == "vague":
            self.say(Kind.CLOSED, f'"{self.quote(phrase)}" is not opened', phrase.at)


class _Frame(NamedTuple):
    """A verb, while its objects are being read."""

    lemma: str
    subject: Entity
    group: Group
    finish: Callable[[tuple[Piece, ...]], Formula]
