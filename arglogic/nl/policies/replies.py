"""Hold each claim of a reply against the rules. A claim is supported only if all its words and numbers are placed."""

import re
from collections.abc import Sequence
from fractions import Fraction

from arglogic.errors import InputError
from arglogic.logic.language import AND, CAVEATS, Comparison, Formula, Kind, Note, negate, split, unit_named
from arglogic.logic.solving import Reply
from arglogic.nl.policies.amounts import MONEY, Amount, amounts_in, dimension_of, term_for, without
from arglogic.nl.policies.claims import IF, claims_in
from arglogic.nl.policies.conditions import anchor_and_rest
from arglogic.nl.policies.glossary import Entry, Glossary
from arglogic.nl.policies.questions import FREE, Asked, as_formula, claim_about, question_for
from arglogic.nl.policies.rulings import Claim, formula_in_english, worst
from arglogic.nl.policies.scenarios import denied_parties, facts_in, measure_for
from arglogic.nl.policies.vocabulary import anchor_of
from arglogic.nl.policies.wording import (
    FEE,
    PARTIES,
    Stems,
    about,
    affirmed,
    is_duty,
    negations,
    permits,
    plain,
    share,
    stems_of,
)
from arglogic.nl.text import as_sentence
from arglogic.policies import Decision, Fact, Rule, decide

_FORMAL = re.compile(r"[&|~=<>_]")
_BARE = re.compile(
    r"(?i)yes|no|not(?: at all)?"
    r"|(?:you|we|it|that|they) (?:can|will|do|does|is|are|would)(?: not)?(?: qualify| eligible)?"
)
_INSIDE = re.compile(r"(?i)\b(?:within|under|inside|below|less than)\b")
_OUTSIDE = re.compile(r"(?i)\b(?:over|past|outside|beyond|above|exceeds?|more than|passed|closed|expired|missed)\b")
_FILLER = PARTIES | stems_of(
    "policy limit window period allowance threshold fall falls well right now today yet mean means fine happy ahead go "
    "back unfortunately definitely simply only subject need would amount standard total"
)
_CHANGING = re.compile(
    r"(?i)\b(?:no(?:body|ne| one)|nothing (?:can|is|may)|off|per|each|twice|without|we (?:will )?(?:pay|owe))\b|-[$€£]"
)
_RATE = re.compile(r"(?i)\b(?:per|each|an? (?:hour|day|night|week|month|year|mile))\b")
_OF_FEES = [dimension_of(unit) for unit in (*MONEY, "%")]
_A_LITTLE = Fraction(1, 100)


class Checker:
    """For the replies to one case. `asked` is None if the question is not known, or was not understood."""

    def __init__(self, glossary: Glossary, asked: Asked | None, facts: Sequence[Fact], words: str) -> None:
        self._glossary, self._rulebook = glossary, glossary.rulebook
        self._asked, self._facts, self._words = asked, facts, plain(words)
        self._stems = about(self._words)
        self._told = {(amount.bounds, amount.unit) for amount in amounts_in(self._words)}
        self._topic = self._rulebook.asked_about(asked.question) if asked else []
        self._claimed: set[str] = set()
        self.notes: list[Note] = []

    def claims(self, reply: str) -> list[Claim]:
        is_formal = _FORMAL.search(reply) or reply.strip() in self._rulebook.rules_for
        if is_formal and (formula := as_formula(self._glossary, reply)):
            return [self._formal(part) for part in split(formula, AND)]
        texts = list(claims_in(reply))
        # The others come first, since they may show what a bare "Yes" is about.
        others = {text: self._claim(text) for text in texts if not _BARE.fullmatch(text)}
        return [others.get(text) or self._answer(text) for text in texts]

    def _formal(self, claim: Formula) -> Claim:
        """A conditional is held against this case with its condition met, so an unmet condition supports nothing."""
        text, facts = str(claim), self._facts
        while claim.operator == "implies":
            condition, claim = claim.operands
            if decide(self._rulebook, condition, facts).answer is not Reply.YES:
                facts = self._supposing([Fact(part, text) for part in split(condition, AND)], facts)
        try:
            return self._held(text, claim, facts)
        except InputError:  # no such case can be
            return _unread(text)

    def _answer(self, text: str) -> Claim:
        if not self._asked or isinstance(question := self._asked.question, str):
            return _unread(text)
        if self._asked.notes and not self._claimed.issuperset(self._topic):
            return _unread(text)
        found = self._held(text, negate(question) if negations(text) else question, self._facts)
        return _unread(text) if self._asked.notes and found.finding == "contradicted" else found

    def _claim(self, text: str) -> Claim:
        amounts = [amount for amount in amounts_in(text) if not self._is_told(amount, text)]
        said = about(without(text, amounts_in(text))) | (FEE if FREE.search(text) else frozenset())
        if not amounts and said - _FILLER <= self._stems and (found := self._repeated(text, said)):
            return found
        if entry := self._outcome_for(text, said, amounts):
            return self._about_outcome(text, entry, said, amounts)
        return self._about_limit(text, said, amounts) or _unread(text)

    def _is_told(self, amount: Amount, text: str) -> bool:
        """It only repeats a number of the case."""
        is_own = (amount.bounds, amount.unit) in self._told
        return is_own and not (
            about(text) >= FEE or re.search(r"(?i)\b(?:get|receive|entitled|refund\w*|limit|take)\b", text)
        )

    def _repeated(self, text: str, said: Stems) -> Claim | None:
        """A reason that the case itself gives, as in "since you are a member"."""
        needed = self._rulebook.needed_for(self._topic)
        facts = facts_in(self._glossary, text, needed)
        if (
            not facts
            or IF.search(text)
            or re.search(r"(?i)\b(?:can|may|will|eligible|entitled|qualif\w+|free|fee|must|need)\b", text)
        ):
            return None
        is_about_outcome = any(entry.stems <= said for entry in self._glossary.outcomes(said))
        return None if is_about_outcome else worst([self._held(text, fact.formula, self._facts) for fact in facts])

    def _outcome_for(self, text: str, said: Stems, amounts: Sequence[Amount]) -> Entry | None:
        glossary = self._glossary
        values = [amount for amount in amounts if amount.is_exact or "up to" in text.lower()]
        dimensions = {amount.dimension for amount in values}

        def has_value(entry: Entry) -> bool:
            return entry.dimension in dimensions if dimensions else said >= FEE and entry.dimension in _OF_FEES

        def is_named(entry: Entry) -> bool:
            """By most of its words. With a value, the words or the numbers of its rules will do too."""
            is_asked = entry.name in self._topic and has_value(entry)
            if share(own := entry.stems - FEE, said | self._stems) > 0.5:
                return is_asked or not own.isdisjoint(said)
            if is_asked and (not said - FEE - _FILLER or _has_result(self._rulebook.rules_for[entry.name], values)):
                return True
            return has_value(entry) and glossary.likeness(said - FEE - _FILLER, entry) > 0.5

        def fit(entry: Entry) -> float:
            bonus: float = 1 if has_value(entry) else -1 if entry.dimension and not amounts else 0
            if entry.dimension and decide(self._rulebook, entry.name, self._facts).value:
                bonus += 0.1
            by_words = 2 * share(entry.stems, said) + share(said, entry.stems) + glossary.likeness(said, entry)
            return by_words + share(entry.stems, self._stems) + bonus

        topic = [glossary.entries[name] for name in self._topic if name in glossary.quoted]
        fits = {entry: fit(entry) for entry in (*glossary.outcomes_quoting(said), *topic) if is_named(entry)}
        ranked = sorted(fits, key=fits.__getitem__, reverse=True)
        is_tie = ranked[1:] and fits[ranked[0]] == fits[ranked[1]] and ranked[0] not in topic
        return ranked[0] if ranked and not is_tie else None

    def _about_outcome(self, text: str, entry: Entry, said: Stems, amounts: Sequence[Amount]) -> Claim:
        main, *condition = IF.split(text, maxsplit=1) if not IF.match(text) else reversed(text.split(", ", 1))
        values = [each for each in amounts_in(main) if each.dimension == entry.dimension][:1]
        claim = claim_about(self._glossary, entry, main, values)
        is_hedged = negations(FREE.sub("", main)) > 1 or re.search(r"(?i)\b(?:unless|except|might)\b", text)
        if isinstance(claim, str) or is_hedged or self._says_otherwise(main, entry, bool(values)):
            return _unread(text)
        limits = [each for each in amounts if all((each.bounds, each.unit) != (v.bounds, v.unit) for v in values)]
        stated = self._conditions_in(text, entry)
        is_general = bool(condition) or not re.search(r"(?i)\b(?:you|your|it|that)\b", main)
        is_of_all = bool(re.search(r"(?i)\b(?:all|any\w*|every\w*|always)\b", main))
        facts = stated if is_of_all else self._supposing(stated, self._facts) if is_general else self._facts
        found = [] if limits and is_general else [self._held(text, claim, facts)]
        found += [self._held(text, fact.formula, facts) for fact in stated if not is_general]
        found += [self._limit(text, claim, limit, facts) for limit in limits]
        result = worst(found)
        if result.finding != "contradicted" and not self._is_placed(text, said, entry, values):
            return _unread(text)
        if result.finding == "contradicted" and values and _may_be_a_total(text, result.rules):
            return _unread(text)
        self._claimed.add(entry.name)
        return result

    def _conditions_in(self, text: str, entry: Entry) -> list[Fact]:
        inputs = set(self._rulebook.needed_for([entry.name])) - {entry.name}
        stated = facts_in(self._glossary, IF.sub("", without(text, amounts_in(text))), inputs)
        return [fact for fact in stated if inputs.issuperset(self._rulebook.names_in([fact.formula]))]

    def _is_placed(self, text: str, said: Stems, entry: Entry, values: Sequence[Amount]) -> bool:
        """Each word of the claim is in the rules or the case, and each word of the outcome in the claim or the case."""
        quoted = self._glossary.quoted_for(self._rulebook.needed_for([entry.name]))
        known = quoted | entry.stems | self._stems | _FILLER | stems_of("free nothing")
        has_other_range = any(each.bounds[1:] and str(each.bounds[0][1]) not in quoted for each in values)
        is_whole = entry.stems - FEE <= said | self._stems
        return said - (FEE if FREE.search(text) else frozenset()) <= known and is_whole and not has_other_range

    def _says_otherwise(self, text: str, entry: Entry, has_value: bool) -> bool:
        """By a small word, which has no stem: "must" for "can", "nobody", "$10 off"."""
        quotes = " ".join(rule.quote.text for rule in self._rulebook.rules_for[entry.name]).lower()
        if any(word.lower() not in quotes for word in _CHANGING.findall(text)):
            return True
        if entry.dimension:
            return has_value and bool(FREE.search(text))
        is_other_mood = is_duty(text) != is_duty(entry.meaning) or (permits(entry.meaning) and not permits(text))
        return is_other_mood or bool(FREE.search(text) and not FREE.search(entry.meaning))

    def _supposing(self, supposed: Sequence[Fact], facts: Sequence[Fact]) -> list[Fact]:
        names = set(self._rulebook.names_in(fact.formula for fact in supposed))
        return [*supposed, *(fact for fact in facts if names.isdisjoint(self._rulebook.names_in([fact.formula])))]

    def _limit(self, text: str, claim: Formula, limit: Amount, facts: Sequence[Fact]) -> Claim:
        """A limit is right if the claim holds just inside it, and does not hold just outside."""
        names = self._rulebook.asked_about(claim)
        needed = self._rulebook.needed_for(names)
        entry = measure_for(self._glossary.measures_among(needed), limit, about(text))
        if not entry or anchor_of(anchor_and_rest(text, limit)[0]) - entry.stems:
            return _unread(text)
        if not self._thresholds_at(limit, names):
            return self._wrong_limit(text, names, limit)
        relation, value = limit.bounds[-1]
        is_upper = relation in ("<", "<=") or (
            relation == "=" and not _OUTSIDE.search(text) and claim.operator != "not"
        )
        step = -_A_LITTLE if is_upper else _A_LITTLE
        inside, outside = (
            self._supposing([Fact(Formula.compare(entry.name, "=", term_for(point, limit.unit)), text)], facts)
            for point in (
                (value + step, value - step) if limit.unit != "date" else (value + 100 * step, value - 100 * step)
            )
        )
        found = self._held(text, claim, inside)
        if relation in ("<=", ">="):
            at_limit = Fact(Formula.compare(entry.name, "=", limit.term()), text)
            found = worst([found, self._held(text, claim, self._supposing([at_limit], facts))])
        if found.finding == "supported" and decide(self._rulebook, claim, outside).answer is Reply.YES:
            return self._wrong_limit(text, names, limit) if claim.operator != "not" else _unread(text)
        return found

    def _thresholds_at(self, limit: Amount, names: Sequence[str]) -> list[Comparison]:
        return [step for step in self._glossary.thresholds(names) if _is_at(step, limit)]

    def _wrong_limit(self, text: str, names: Sequence[str], limit: Amount) -> Claim:
        rules = decide(
            self._rulebook,
            names[0] if self._glossary.entries[names[0]].dimension else Formula.atom(names[0]),
            self._facts,
        ).rules
        return Claim(
            text, "contradicted", rules, f"The policy sets no limit of {limit.term()} here. {_quoted(rules)}".strip()
        )

    def _about_limit(self, text: str, said: Stems, amounts: Sequence[Amount]) -> Claim | None:
        """As in "that is within our 30-day window"."""
        needed = self._rulebook.needed_for(self._topic)
        measures = self._glossary.measures_among(needed)
        if len(amounts) != 1 or not (entry := measure_for(measures, limit := amounts[0], said)):
            return None
        is_inside, is_outside = bool(_INSIDE.search(text)), bool(_OUTSIDE.search(text))
        quoted = self._glossary.quoted_for(needed)
        if is_inside == is_outside or said - quoted - self._stems - _FILLER - stems_of(_OUTSIDE.pattern + " inside"):
            return None
        if not (at := self._thresholds_at(limit, self._topic)):
            return self._wrong_limit(text, self._topic, limit)
        formula = Formula.compare(entry.name, "<=" if is_inside else ">", limit.term())
        found = self._held(text, negate(formula) if affirmed(text)[1] else formula, self._facts)
        rules = decide(self._rulebook, self._asked.question, self._facts).rules if self._asked else ()
        is_used = any(step in rule.condition.postfix for rule in rules for step in at)
        return found if is_used or found.finding != "supported" else None

    def _held(self, text: str, claim: Formula, facts: Sequence[Fact]) -> Claim:
        decision = decide(self._rulebook, claim, facts)
        notes = (*decision.notes, *denied_parties(self._words, decision.rules, facts))
        self.notes += notes
        doubts = [note for note in notes if note.kind in CAVEATS]
        is_unsure = any(note.kind is Kind.UNREAD for note in doubts) or any(rule.doubts for rule in decision.rules)
        # A fee that no rule sets in this case is not owed.
        is_ungiven = any(note.kind is Kind.QUALIFICATION for note in decision.notes) and _is_a_sum(claim)
        if (decision.answer is Reply.NO or is_ungiven) and not is_unsure:
            return Claim(
                text, "contradicted", decision.rules, f"{self._instead(claim, facts)} {_quoted(decision.rules)}".strip()
            )
        if decision.answer is Reply.YES and not doubts:
            return Claim(text, "supported", decision.rules)
        return Claim(text, "depends", decision.rules, self._what_is_open(decision, doubts))

    def _instead(self, claim: Formula, facts: Sequence[Fact]) -> str:
        (name, *_) = self._rulebook.asked_about(claim)
        value = decide(self._rulebook, name, facts).value if self._glossary.entries[name].dimension else None
        said = (
            f"{self._glossary.entries[name].meaning} is {value}"
            if value
            else formula_in_english(negate(claim), self._rulebook)
        )
        return as_sentence(f"in this case, {said}")

    def _what_is_open(self, decision: Decision, doubts: Sequence[Note]) -> str:
        questions = [question_for(self._rulebook.variables[name]) for name in decision.open]
        if questions:
            return f"Ask first: {' '.join(questions)}"
        return " ".join(("This is in doubt.", *(note.text for note in doubts)))


def _may_be_a_total(text: str, rules: Sequence[Rule]) -> bool:
    """The rules give a rate, and the claim does not."""
    return not _RATE.search(text) and any(_RATE.search(rule.quote.text) for rule in rules)


def _has_result(rules: Sequence[Rule], values: Sequence[Amount]) -> bool:
    return any(value.term() in rule.result.terms for rule in rules for value in values)


def _is_a_sum(claim: Formula) -> bool:
    step, *others = claim.postfix
    is_equation = not others and isinstance(step, Comparison) and step.relation == "="
    return is_equation and isinstance(step, Comparison) and step.right.is_number and step.right.amount.value != 0


def _is_at(step: Comparison, limit: Amount) -> bool:
    own = step.right.amount
    if own.is_date or limit.unit in ("date", "%"):
        return own.value == limit.term().amount.value
    ours, theirs = unit_named(own.unit), unit_named(limit.unit)
    return ours.dimension == theirs.dimension and own.value * ours.size == limit.bounds[-1][1] * theirs.size


def _unread(text: str) -> Claim:
    return Claim(
        text, "unread", (), "This could not be held against the rules. Say it in the policy's words, or leave it out."
    )


def _quoted(rules: Sequence[Rule]) -> str:
    quotes = list(dict.fromkeys(f'"{rule.quote.text}"' for rule in rules if rule.quote.text))
    return f"The policy says: {' '.join(quotes[:3])}" if quotes else ""
