"""The meanings of statements, as formulas over mentions."""

from collections.abc import Sequence
from dataclasses import replace

from arglogic.logic.language import BOTTOM, TOP, Formula, Kind, negate
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.entities import Scope
from arglogic.nl.english.grammar import UNSTATED, first_verb
from arglogic.nl.english.mentions import Entity, Group, Mention
from arglogic.nl.english.parsing import is_general, leaves, subjects
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Clause,
    Closed,
    Except,
    If,
    Is,
    Joined,
    Listing,
    Not,
    Noun,
    Phrase,
    Relative,
    Verb,
)
from arglogic.nl.english.predicates import Predicates
from arglogic.nl.english.pronouns import is_quantified
from arglogic.nl.english.quantifiers import Body, all_of, combined, rule_for


class Meanings(Predicates):
    first_bound: Scope | None = None
    """The scope of the current statement's first quantifier, in which an exception to it is read."""

    def whole(self, phrase: Phrase, is_condition: bool = False) -> Formula:
        """A statement that stands by itself. A word in it that stands for anyone makes it a rule."""
        scope, general = Scope(negative=is_condition), []
        subject_places = {part.subject.at for part in phrase.walk() if isinstance(part, Clause)}
        for noun in (part for part in phrase.walk() if isinstance(part, Noun) and part.words):
            unstated, head = noun.words[0] is UNSTATED and noun.at in subject_places, self.usage.head(noun)
            generic = (
                head in self.usage.generic
                and self.usage.wording(noun) in (("you",), ("the", head))
                and noun.at.start not in self.links
            )
            if (unstated or generic) and (key := "one" if unstated else head) not in scope.bound:
                is_pronoun = noun.determiner == "pronoun"
                entity, scope = self.variable(Noun(noun.at, "every", personal=True) if is_pronoun else noun, scope, key)
                general.append(
                    (entity, [] if is_pronoun else list(self.describe(noun, entity, replace(scope, negative=True))))
                )
                if generic:
                    text = f'"{self.quote(noun)}" is taken to stand for {"anyone" if is_pronoun else f"any {head}"}'
                    both_sides = sum(word.key == head for word in self.text[phrase.at.start : phrase.at.end]) > 1
                    sure = both_sides or not is_pronoun or isinstance(phrase, Clause)
                    self.say(Kind.ASSUMED if sure else Kind.UNSAFE, f"{text}." if sure else text, noun.at)
        self.first_bound = scope if general else None
        formula = self.meaning(phrase, scope)
        for entity, conditions in reversed(general):
            formula = rule_for(entity, conditions, formula)
        return formula

    def variable(self, noun: Noun, scope: Scope, key: object = None) -> tuple[Entity, Scope]:
        entity, inner = super().variable(noun, scope, key)
        self.first_bound = self.first_bound or inner
        return entity, inner

    def meaning(self, phrase: Phrase, scope: Scope) -> Formula:
        if isinstance(phrase, Joined | If | Not) and phrase.doubt:
            self.say(Kind.AMBIGUOUS, phrase.doubt, phrase.at)
        match phrase:
            case Clause():
                return self._clause(phrase, scope)
            case Not(operand=operand):
                return negate(
                    self.meaning(
                        operand, replace(scope, negative=True, outright=scope.outright and isinstance(operand, Clause))
                    )
                )
            case Joined():
                return self._joined(phrase, scope)
            case If():
                return self._conditional(phrase, scope)
            case Except(rule=Phrase() as rule):
                start = len(self.mentions)
                formula = self.meaning(rule, scope)
                return self.excepted(formula, self.mentions[start:], self.first_bound, [phrase]) or self._unread(
                    phrase, scope
                )
            case Listing():
                return self._listing(phrase, scope)
            case Closed(kind="calculation"):
                return TOP if "TRUE" in self.text[phrase.at.start].classes else BOTTOM
            case Closed(kind="letter"):
                return self.mention(
                    Mention(
                        self.statement, phrase.at, None, rest=(self.quote(phrase).upper(),), outright=scope.outright
                    )
                )
        return self._unread(phrase, scope)

    def _listing(self, phrase: Listing, scope: Scope) -> Formula:
        said = self.mention(Mention(self.statement, phrase.at, None, rest=self.pieces(phrase, scope), outright=True))
        members = [self.entity(noun, scope) for noun in phrase.members]
        self.listed.append((said, members))
        kind = Noun(phrase.introduction, "a", phrase.kind)
        if self.usage.head(kind) not in self.usage.live:
            return said
        return all_of([said, *(part for member in members for part in self.describe(kind, member, scope))])

    def _unread(self, phrase: Phrase, scope: Scope) -> Formula:
        self.say(Kind.UNREAD, f'"{self.quote(phrase)}" is not understood, and is kept as one statement', phrase.at)
        return self.mention(
            Mention(self.statement, phrase.at, None, rest=self.pieces(phrase, scope), outright=scope.outright)
        )

    def _joined(self, phrase: Joined, scope: Scope) -> Formula:
        if phrase.operator == "and":  # "a man came and he sang"
            for part in phrase.parts:
                for noun in self.taken_up(part, phrase.at, scope):
                    if noun.determiner in ("a", "some") and not any(isinstance(p, Not) for p in part.walk()):
                        return self.quantify(noun, "some", scope, lambda _, inner: self._joined(phrase, inner))
        elif isinstance(first := phrase.parts[0], Clause) and is_general(first.predicate):
            for noun in self.taken_up(first.subject, phrase.at, scope):  # "either a bird flies or it swims"
                if noun.determiner in ("a", ""):
                    self.say(
                        Kind.UNSAFE, f'"{self.quote(noun)}" is read as every one, though it may mean some', noun.at
                    )
                    return self.quantify(noun, "every", scope, lambda _, inner: self._joined(phrase, inner))
        inner = scope if phrase.operator in ("and", "nor") else scope.inside()
        return combined(phrase.operator, [self.meaning(part, inner) for part in phrase.parts])

    def _conditional(self, phrase: If, scope: Scope) -> Formula:
        """In "if someone is late, they pay", the quantifier covers both sides and means anyone."""
        sides = sorted((phrase.condition, phrase.result), key=lambda side: side.at.start)
        for side in sides:
            for noun in self.taken_up(side, phrase.at, scope):
                leads = noun.at.start == phrase.at.start
                weak = noun.determiner in ("", "a", "any") or (noun.determiner == "some" and not (leads and noun.words))
                if weak or (leads and noun.determiner in ("every", "each", "no", "some")):
                    force = "some" if noun.determiner == "some" and not weak else "every"
                    return self.quantify(noun, force, scope, lambda _, inner: self._conditional(phrase, inner))
        inner = scope.inside(conditional=True)
        found = {}
        for side in sides:
            is_condition = side is phrase.condition or phrase.both_ways or phrase.link == "only if"
            found[side.at] = self.meaning(
                side, replace(inner, negative=side is phrase.condition, is_condition=is_condition)
            )
        condition, result = found[phrase.condition.at], found[phrase.result.at]
        formula = condition.iff(result) if phrase.both_ways else condition.implies(result)
        return (
            formula & negate(condition).implies(self.meaning(phrase.otherwise, inner)) if phrase.otherwise else formula
        )

    # Clauses

    def _clause(self, clause: Clause, scope: Scope) -> Formula:
        if (predicate := _without_not_all(clause.predicate)) is not None:  # "Tom and Sue did not both come"
            subject = replace(clause.subject, marked=True) if isinstance(clause.subject, Joined) else clause.subject
            return negate(self._clause(Clause(clause.at, subject, predicate), scope.inside()))
        if (cleft := self._cleft(clause, scope)) is not None:
            return cleft
        past = (isinstance(verb := first_verb(clause.predicate), Verb) and verb.form == "past") or (
            isinstance(verb, Auxiliary) and verb.words[0] in ("was", "were", "did", "had")
        )

        def body(entity: Entity, inner: Scope) -> Formula:
            return self.predicate(clause.predicate, entity, Group(), replace(inner, subject=entity))

        return self._subject(clause.subject, clause, replace(scope, time="past" if past else ""), body)

    def _subject(self, subject: Phrase, clause: Clause, scope: Scope, body: Body) -> Formula:
        """The clause's formula, where `body` says the predicate of whatever its subject comes to.

        A subject of several parts is taken apart first. A pronoun then gives way to what it stands for, and a noun
        becomes a term or a quantifier's variable. One that can be neither stays closed.
        """
        if isinstance(subject, Not):
            return negate(self._subject(subject.operand, clause, scope.inside(), body))
        if isinstance(subject, Joined):
            return self._several_subjects(subject, clause, scope, body)
        assert isinstance(subject, Noun)
        self.subject_force = ""
        if subject.at in scope.bound and subject.determiner == "no":
            return negate(body(scope.bound[subject.at], replace(scope, negative=True)))
        if subject.at in scope.bound:
            return body(scope.bound[subject.at], scope)
        if group := self._group_meant_by(subject, scope):
            return self._subject(group, clause, scope, body)
        return self._only_subject(subject, clause, scope, body) or self._noun_subject(subject, clause, scope, body)

    def _several_subjects(self, subject: Joined, clause: Clause, scope: Scope, body: Body) -> Formula:
        if subject.doubt:
            self.say(Kind.AMBIGUOUS, subject.doubt, subject.at)
        names = [p for p in subject.parts if isinstance(p, Noun) and not p.determiner and p.words[-1].is_name]
        if subject.operator == "and" and len(names) == len(subject.parts) and scope.outright:
            self.listed.append((TOP, [self.entity(name, scope) for name in names]))
        if subject.operator == "and" and not subject.marked and not self._is_said_of_each(clause):
            self.say(Kind.CLOSED, f'what is said of "{self.quote(subject)}" together is not said of each', subject.at)
            return body(Entity(self.pieces(subject, scope), plural=True), scope)
        inner = scope if subject.operator in ("and", "nor") else scope.inside()
        return combined(subject.operator, [self._subject(part, clause, inner, body) for part in subject.parts])

    def _group_meant_by(self, subject: Noun, scope: Scope) -> Phrase | None:
        """For "they", the "Ann and Bob" or the "dogs" of an earlier sentence."""
        is_a_pronoun = subject.determiner == "pronoun" and subject.at.start < subject.at.end
        link = self.links.get(subject.at.start) if is_a_pronoun else None
        if not link or not (referent := link.referent) or referent.at in scope.bound:
            return None
        is_a_plural = isinstance(referent, Noun) and referent.determiner in ("", "every") and referent.plural
        if not (is_a_plural or isinstance(referent, Joined)):
            return None
        self.say(Kind.PRONOUN if link.rivals else Kind.ASSUMED, f"'they' are {self.quote(referent)}.", subject.at)
        return referent

    def _only_subject(self, subject: Noun, clause: Clause, scope: Scope, body: Body) -> Formula | None:
        """For "only members" and "the only member"."""
        owner = subject.owner
        if subject.determiner == "only" and owner and all(noun.determiner != "vague" for noun in subjects(owner)):
            return self.only(owner, scope, body)
        if subject.determiner == "the" and subject.words and subject.words[0].key == "only":
            return self.the_only(subject, scope, lambda entity, inner: self._identifying(clause, entity, inner, body))
        return None

    def _noun_subject(self, subject: Noun, clause: Clause, scope: Scope, body: Body) -> Formula:
        is_a_class = self.usage.head(subject) in self.usage.classes
        if not is_quantified(subject) and not self.has_inner_quantifier(subject, scope):
            if subject.plural and subject.determiner == "the" and is_a_class:
                text = f'"{self.quote(subject)}" is read as one group, and not as each of them'
                self.say(Kind.CLOSED, text, subject.at)
            return body(self.entity(subject, scope), scope)
        if force := self._subject_force(subject, clause, scope):
            self.subject_force = "a" if subject.determiner == "a" and force == "some" else force
            return self.quantify(subject, force, scope, body)
        if owned := self._owned(subject, scope, body):
            return owned
        if (is_a_class or subject.determiner not in ("", "a")) and not self.usage.only_repeats(clause):
            reason = "it may be about only some of them"
            if subject.determiner in ("vague", "number"):
                reason = "first-order logic cannot count like that"
            self.say(Kind.CLOSED, f'"{self.quote(subject)}" is not opened, as {reason}', subject.at)
        pieces = self.pieces(subject, scope)
        return body(Entity(pieces, plural=not subject.determiner, closed=True, many=bool(subject.plural)), scope)

    def _identifying(self, clause: Clause, entity: Entity, scope: Scope, body: Body) -> Formula:
        """After "the only …", "is Ann" is an identity."""
        rest = clause.predicate.rest if isinstance(clause.predicate, Auxiliary) else None
        if isinstance(rest, Is):
            return self.is_one_of(rest.noun, entity, scope)
        if isinstance(rest, Joined) and all(isinstance(part, Is) for part in rest.parts):
            return self.is_one_of(
                replace(rest, parts=tuple(part.noun for part in rest.parts if isinstance(part, Is))), entity, scope
            )
        return body(entity, scope)

    def _subject_force(self, noun: Noun, clause: Clause, scope: Scope) -> str:
        """How a subject is quantified, or nothing if it stays closed."""
        determiner, head = noun.determiner, self.usage.head(noun)
        said = {word for leaf in leaves(clause.predicate) for word in leaf.key}
        is_of_the_whole = not said.isdisjoint(words.OF_KINDS | words.COLLECTIVES - {"cost", "weigh"})
        if determiner in ("vague", "the", "only") or (determiner in ("", "number") and is_of_the_whole):
            return ""
        if determiner == "number":
            is_of_each = noun.bounds[0][1] <= 1 or self._is_said_of_each(clause)
            return "number" if is_of_each and self.can_count(noun) else ""
        if determiner not in ("", "a"):
            return self._stated_force(noun, clause, scope)
        is_described = head in words.ANYTHING | words.ANYONE and (noun.modifiers or noun.words[1:])
        if head not in self.usage.live and not is_described:
            return ""
        return self._force_of_a(noun, clause, scope) if determiner == "a" else self._force_of_plural(noun, clause)

    def _stated_force(self, noun: Noun, clause: Clause, scope: Scope) -> str:
        is_denied = isinstance(clause.predicate, Auxiliary) and isinstance(clause.predicate.rest, Not)
        if noun.determiner == "every" and is_denied and self.text[noun.at.start].key.startswith(("all", "every")):
            text = f"\"{self.quote(noun)} … not\" is read as 'none', though it may mean 'not all'"
            self.say(Kind.UNSAFE, text, noun.at)
        if noun.determiner != "any":
            return "every" if noun.determiner == "each" else noun.determiner
        opening = self.text[noun.at.start - 1].key if self.asked and noun.at.start else ""
        if opening in words.AUXILIARIES:  # "Does anyone sing?"
            if opening in words.MODALS or noun.modifiers:
                self.say(Kind.AMBIGUOUS, f'"{self.quote(noun)}" is read as some one, though it may mean all', noun.at)
            return "some"
        return "some" if scope.negative and not noun.modifiers else "every"

    def _force_of_a(self, noun: Noun, clause: Clause, scope: Scope) -> str:
        """ "A dog barked" is about some dog, and "a dog barks" about every one."""
        is_habit, head = is_general(clause.predicate), self.usage.head(noun)
        if not is_habit or scope.conditional:
            if is_habit and not scope.negative:
                self.say(Kind.AMBIGUOUS, f'"{self.quote(noun)}" is read as some one, though it may mean any', noun.at)
            return "some"
        self.general.add(self.statement)
        if _states_a_rule(noun, head, clause.predicate) and not self.usage.is_said_of_one(head):
            self.say(Kind.ASSUMED, f'"{self.quote(noun)}" is read as every one.', noun.at)
        else:
            self.say(Kind.UNSAFE, f'"{self.quote(noun)}" is read as every one, though it may mean some', noun.at)
        return "every"

    def _force_of_plural(self, noun: Noun, clause: Clause) -> str:
        is_restricted = any(isinstance(modifier, Relative) for modifier in noun.modifiers)
        if not (is_general(clause.predicate) or is_restricted) and self.usage.head(noun) in self.usage.classes:
            return ""
        if self.usage.has_subkind(noun) and not self.concluded:
            text = f'"{self.quote(noun)}" is read as all of them, though some kinds may be exceptions'
            self.say(Kind.UNSAFE, text, noun.at)
        self.general.add(self.statement)
        self.say(Kind.ASSUMED, "A plural with no quantifier is read as being about all of them.", noun.at)
        return "every"

    def _is_said_of_each(self, clause: Clause) -> bool:
        """Whether what several do is done by each. "Ann and Bob lifted the piano" may not be."""
        inner = list(clause.predicate.walk())
        if any(isinstance(part, Adverb) and part.word == "all" for part in inner):
            return True
        said = {lexicon.singular(word.key) for word in self.text[clause.predicate.at.start : clause.predicate.at.end]}
        if not words.COLLECTIVES.isdisjoint(said | {leaf.key[0] for leaf in leaves(clause.predicate)}):
            return False
        for verb in (part for part in inner if isinstance(part, Verb | Is)):
            first = verb.noun if isinstance(verb, Is) else next(iter(verb.items), None)
            lemma = next(leaves(verb)).key[0]
            if isinstance(first, Noun) and first.determiner in ("a", "the", "number") and lemma not in words.OF_EACH:
                self.say(
                    Kind.UNSAFE,
                    f'what is said of "{self.quote(clause.subject)}" is taken to be so of each alone',
                    clause.subject.at,
                )
        return True

    def _cleft(self, clause: Clause, scope: Scope) -> Formula | None:
        """ "It wasn't Ann", after "Ann or Bob took it"."""
        predicate = clause.predicate
        if not (self.usage.wording(clause.subject) == ("it",) and isinstance(predicate, Auxiliary)):
            return None
        rest, denied = predicate.rest, False
        while isinstance(rest, Not | Auxiliary | Adverb):
            rest, denied = (rest.operand, not denied) if isinstance(rest, Not) else (rest.rest, denied)
        if (
            not isinstance(rest, Is)
            or is_quantified(rest.noun)
            or not rest.noun.words
            or (predicate.words[0] in ("may", "might") or (predicate.words[0] in ("can", "could") and not denied))
        ):
            return None
        noun = rest.noun
        if (
            noun.modifiers
            and isinstance(relative := noun.modifiers[-1], Relative)
            and self.text[relative.at.start].key in ("who", "that")
            and not noun.determiner
        ):
            focus = replace(noun, at=At(noun.at.start, relative.at.start), modifiers=noun.modifiers[:-1])
            formula = (
                None
                if isinstance(relative.body, Clause)
                else self._clause(Clause(clause.at, focus, relative.body), scope)
            )
        elif choices := self.said_of(self.quote(noun).casefold()):
            formula = self.again(choices, self.entity(noun, scope), Group(negated=denied), scope, rest)
        else:
            return None
        return formula and (negate(formula) if denied else formula)

    # Exceptions

    def excepted(
        self, rule: Formula, mentions: Sequence[Mention], scope: Scope | None, exceptions: Sequence[Except]
    ) -> Formula | None:
        """The rule for all but the exceptions, or None if it cannot be told what they are among."""
        variables = []
        while rule.operator == "forall":
            variables.append(str(rule.variable))
            (rule,) = rule.operands
        condition, result = rule.operands if rule.operator == "implies" else (TOP, rule)
        scope = (scope if variables and scope else Scope()).inside(
            negative=True, is_condition=True, variables=len(variables) + 3
        )
        cases = []
        for phrase in exceptions:
            if not any(subjects(phrase.exception)):
                cases.append(self.meaning(phrase.exception, scope))
            elif among := next(iter(scope.bound.values())) if scope.bound else self._excepted_thing(mentions, phrase):
                cases.append(self.is_one_of(phrase.exception, among, scope))
            else:
                return None
        reversals = [
            case.implies(negate(result)) for case, phrase in zip(cases, exceptions, strict=True) if phrase.reverses
        ]
        formula = all_of([all_of([condition, *map(negate, cases)]).implies(result), *reversals])
        for variable in reversed(variables):
            formula = Formula.forall(variable, formula)
        return formula

    def _excepted_thing(self, mentions: Sequence[Mention], phrase: Except) -> Entity | None:
        """In a rule about "the item", sale items are an exception if the item is one."""
        nouns = list(subjects(phrase.exception))
        if not all(map(self.is_class, nouns)):
            return None
        things = [thing for mention in mentions for thing in mention.slots if not thing.varies]
        heads = {self.usage.head(noun) for noun in nouns}
        if alike := [thing for thing in things if thing.key.rpartition(" ")[2] in heads]:
            return alike[0]
        if things:
            self.say(Kind.QUALIFICATION, f"the exception is taken to be about {things[0].text}", phrase.exception.at)
        return next(iter(things), None)


def _without_not_all(predicate: Phrase) -> Phrase | None:
    match predicate:
        case Auxiliary(rest=Not(operand=Adverb(word="all") as inner)):
            return replace(predicate, rest=inner)
    return None


def _states_a_rule(subject: Noun, head: str, predicate: Phrase) -> bool:
    """As "a whale is a mammal" and "a guest must pay" do, and "a guest has a dog" need not."""
    if any(isinstance(modifier, Relative) for modifier in subject.modifiers):
        return True
    nouns = [part for part in predicate.walk() if isinstance(part, Noun)]
    is_about_kinds = bool(nouns) and all(noun.determiner in ("a", "number") or noun.plural for noun in nouns)
    verbs = ("be",) if lexicon.is_person(head) else ("be", "have")
    return all(leaf.modal or (leaf.key[0] in verbs and is_about_kinds) for leaf in leaves(predicate))
