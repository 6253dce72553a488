"""Hold each claim of a reply against the rules. A claim is supported only if all its words and numbers are placed."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from arglogic.logic.language import CAVEATS, Comparison, Formula, Kind, Note, negate, unit_named
from arglogic.logic.solving import Reply
from arglogic.nl.policies.amounts import Amount, amounts_in, term_for, without
from arglogic.nl.policies.conditions import anchor_and_rest
from arglogic.nl.policies.glossary import Entry, Glossary
from arglogic.nl.policies.questions import FREE, Asked, claim_about, question_for
from arglogic.nl.policies.rulings import Claim, formula_in_english, worst
from arglogic.nl.policies.scenarios import facts_in, measure_for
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
    trimmed,
)
from arglogic.nl.text import as_sentence, sentence_texts
from arglogic.policies import Decision, Fact, Rule, decide

_OPENING = re.compile(
    r"(?i)(?:(?:unfortunately|(?:i am |we are )?(?:so |very )?sorry(?: (?:for|about|to hear)[^,;.]*)?|i am afraid"
    r"|keep in mind that|please note that|(?:good|great) news|absolutely|of course|sure"
    r"|certainly|hi|hello|no problem|not to worry|but|however|so|and)\b[,.!: —–-]*)*"
    r"(?:(?P<answer>yes|no)(?:[,.!:]| ?[—–-] ?|$) ?)?"
)
_COURTESY = re.compile(
    r"(?i)(?:thank(?:s| you)|i hope|hope (?:that|this)|let (?:me|us) know|(?:i am )?(?:happy|glad) to help"
    r"|is there anything"
    r"|have a|enjoy|safe travels|congratulations|to hear|about (?:that|the))\b(?!.*\b(?:and|but|so|will"
    r"|can)\b)[^0-9,;]*"
)
_LINK = re.compile(
    r"(?i)[;:] |,? (?:because|since(?! delivery| purchase| \w+ing)|so|but|which means|as(?= (?:you|your|it"
    r"|the)\b))\b|, (?:and|which)\b| and (?=(?:you|it|we|there|the|your|will|can)\b)| ?[—–] ?(?![0-9$])"
)
_REASON_FIRST = re.compile(r"(?i)(?:because|since|as|with|at) [^,]+(?:,[0-9][^,]*)?, ")
_IF = re.compile(r"(?i)\b(?:if|as long as|provided)\b")
_INSIDE = re.compile(r"(?i)\b(?:within|under|inside|below|less than)\b")
_OUTSIDE = re.compile(r"(?i)\b(?:over|past|outside|beyond|above|exceeds?|more than|passed|closed|expired|missed)\b")
_FILLER = PARTIES | stems_of(
    "policy limit window period allowance threshold fall falls well right now today yet mean means fine happy ahead go "
    "back unfortunately definitely simply only subject need would amount standard total"
)
_CHANGING = re.compile(
    r"(?i)\b(?:no(?:body|ne| one)|nothing (?:can|is|may)|off|per|each|twice|without|we (?:will )?(?:pay|owe))\b|-[$€£]"
)
_A_LITTLE = Fraction(1, 100)


class Checker:
    """For the replies to one case. `asked` is None if the question is not known, or was not understood."""

    def __init__(self, glossary: Glossary, asked: Asked | None, facts: Sequence[Fact], words: str) -> None:
        self._glossary, self._rulebook = glossary, glossary.rulebook
        self._asked, self._facts, self._words = asked, facts, plain(words)
        self._stems = about(self._words)
        self._told = {(amount.bounds, amount.unit) for amount in amounts_in(self._words)}
        self._topic = self._rulebook.asked_about(asked.question) if asked else []
        self.notes: list[Note] = []

    def claims(self, reply: str) -> Iterator[Claim]:
        for sentence in sentence_texts(plain(reply.replace("**", ""))):
            opening = _OPENING.match(sentence)
            assert opening
            rest = trimmed(sentence[opening.end() :])
            if opening["answer"]:
                yield self._answer(opening["answer"], opening["answer"].lower() == "yes")
            if rest and not (_COURTESY.fullmatch(rest) or (sentence.endswith("?") and not re.search("[0-9]", rest))):
                yield from map(self._claim, _parts(rest))

    def _answer(self, text: str, is_yes: bool) -> Claim:
        if not self._asked or self._asked.notes or isinstance(question := self._asked.question, str):
            return _unread(text)
        return self._held(text, question if is_yes else negate(question), self._facts)

    def _claim(self, text: str) -> Claim:
        amounts = [amount for amount in amounts_in(text) if not self._is_told(amount, text)]
        said = about(without(text, amounts_in(text))) | (FEE if FREE.search(text) else frozenset())
        if self._topic and re.fullmatch(
            r"(?i)(?:you|it|that|they) (?:can|will|do|does|is|are|would)(?: not)?(?: qualify| eligible)?", text
        ):
            return self._answer(text, not negations(text))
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
        if not facts or re.search(r"(?i)\b(?:can|may|will|eligible|entitled|qualif\w+|free|fee|must|need)\b", text):
            return None
        is_about_outcome = any(entry.stems <= said for entry in self._glossary.outcomes(said))
        return None if is_about_outcome else worst([self._held(text, fact.formula, self._facts) for fact in facts])

    def _outcome_for(self, text: str, said: Stems, amounts: Sequence[Amount]) -> Entry | None:
        dimensions = {amount.dimension for amount in amounts if amount.is_exact or "up to" in text.lower()}

        def fit(entry: Entry) -> float:
            has_value = entry.dimension in dimensions or (bool(entry.dimension) and said & entry.stems >= FEE)
            bonus: float = 1 if has_value else -1 if entry.dimension and not amounts else 0
            bonus += 0.1 * bool(entry.dimension and decide(self._rulebook, entry.name, self._facts).value)
            return 2 * share(entry.stems, said) + share(said, entry.stems) + share(entry.stems, self._stems) + bonus

        topic = [self._glossary.entries[name] for name in self._topic]
        candidates = dict.fromkeys(
            [
                *self._glossary.outcomes(said),
                *(e for e in topic if e.dimension in dimensions or (e.dimension and said >= FEE)),
            ]
        )
        fits = {e: fit(e) for e in candidates if share(e.stems - FEE or e.stems, said | self._stems) > 0.5}
        ranked = sorted(fits, key=fits.__getitem__, reverse=True)
        is_tie = ranked[1:] and fits[ranked[0]] == fits[ranked[1]] and ranked[0] not in topic
        return ranked[0] if ranked and not is_tie else None

    def _about_outcome(self, text: str, entry: Entry, said: Stems, amounts: Sequence[Amount]) -> Claim:
        main, *condition = _IF.split(text, maxsplit=1) if not _IF.match(text) else reversed(text.split(", ", 1))
        values = [each for each in amounts_in(main) if each.dimension == entry.dimension][:1]
        claim = claim_about(self._glossary, entry, main, values)
        if (
            isinstance(claim, str)
            or negations(FREE.sub("", main)) > 1
            or re.search(r"(?i)\b(?:unless|except|might)\b", text)
        ):
            return _unread(text)
        if self._says_otherwise(main, entry, bool(values)):
            return _unread(text)
        needed = self._rulebook.needed_for([entry.name])
        limits = [each for each in amounts if all((each.bounds, each.unit) != (v.bounds, v.unit) for v in values)]
        stated = facts_in(self._glossary, _IF.sub("", without(text, amounts_in(text))), needed)
        stated = [f for f in stated if set(self._rulebook.names_in([f.formula])) <= set(needed) - {entry.name}]
        is_general = bool(condition) or not re.search(r"(?i)\b(?:you|your|it|that)\b", main)
        is_of_all = bool(re.search(r"(?i)\b(?:all|any\w*|every\w*|always)\b", main))
        facts = stated if is_of_all else self._supposing(stated, self._facts) if is_general else self._facts
        found = [self._held(text, fact.formula, facts) for fact in stated if not is_general]
        found += [self._limit(text, claim, limit, facts) for limit in limits]
        if not (limits and is_general):
            found.insert(0, self._held(text, claim, facts))
        quoted = self._glossary.quoted_for(needed)
        is_placed = (
            not said
            - quoted
            - entry.stems
            - self._stems
            - _FILLER
            - stems_of("free nothing")
            - (FEE if FREE.search(text) else frozenset())
        )
        is_placed = (
            is_placed
            and entry.stems - FEE <= said | self._stems
            and not (values and values[0].bounds[1:] and str(values[0].bounds[0][1]) not in quoted)
        )
        result = worst(found)
        return result if is_placed or result.finding == "contradicted" else _unread(text)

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
        self.notes += decision.notes
        said = about(f"{self._words} {text}") - _FILLER - FEE
        said = said.difference(*(self._glossary.entries[name].stems for name in self._rulebook.asked_about(claim)))
        # An unread sentence holds back a finding if it has a word of the case.
        doubts = [
            n for n in decision.notes if n.kind in CAVEATS and (n.kind is not Kind.UNREAD or said & about(n.words))
        ]
        is_unsure = any(note.kind is Kind.UNREAD for note in doubts) or any(rule.doubts for rule in decision.rules)
        if decision.answer is Reply.NO and not is_unsure:
            return Claim(
                text, "contradicted", decision.rules, f"{self._instead(claim, facts)} {_quoted(decision.rules)}".strip()
            )
        if decision.answer is Reply.YES and not doubts:
            return Claim(text, "supported", decision.rules)
        return Claim(text, "depends", decision.rules, self._what_is_open(decision))

    def _instead(self, claim: Formula, facts: Sequence[Fact]) -> str:
        (name, *_) = self._rulebook.asked_about(claim)
        value = decide(self._rulebook, name, facts).value if self._glossary.entries[name].dimension else None
        said = (
            f"{self._glossary.entries[name].meaning} is {value}"
            if value
            else formula_in_english(negate(claim), self._rulebook)
        )
        return as_sentence(f"in this case, {said}")

    def _what_is_open(self, decision: Decision) -> str:
        questions = [question_for(self._rulebook.variables[name]) for name in decision.open]
        return f"Ask first: {' '.join(questions)}" if questions else f"This is in doubt. {' '.join(decision.caveats)}"


def _is_at(step: Comparison, limit: Amount) -> bool:
    own = step.right.amount
    if own.is_date or limit.unit in ("date", "%"):
        return own.value == limit.term().amount.value
    ours, theirs = unit_named(own.unit), unit_named(limit.unit)
    return ours.dimension == theirs.dimension and own.value * ours.size == limit.bounds[-1][1] * theirs.size


def _parts(sentence: str) -> list[str]:
    if _IF.match(sentence):
        return [sentence]
    if reason := _REASON_FIRST.match(sentence):
        return [*_parts(trimmed(reason[0].partition(" ")[2])), *_parts(sentence[reason.end() :])]
    return list(filter(None, map(trimmed, _LINK.split(sentence))))


def _unread(text: str) -> Claim:
    return Claim(
        text, "unread", (), "This could not be held against the rules. Say it in the policy's words, or leave it out."
    )


def _quoted(rules: Sequence[Rule]) -> str:
    quotes = list(dict.fromkeys(f'"{rule.quote.text}"' for rule in rules if rule.quote.text))
    return f"The policy says: {' '.join(quotes[:3])}" if quotes else ""
