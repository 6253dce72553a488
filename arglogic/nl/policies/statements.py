"""The rules of one main clause with its conditions: what it grants, denies, requires or sets, and for whom."""

import re
from collections.abc import Iterator, Sequence

from arglogic.logic.language import TOP, Formula, negate
from arglogic.nl.english import lexicon, words
from arglogic.nl.policies.amounts import Amount, amounts_in, without
from arglogic.nl.policies.clauses import Clause, Parts, clause_of
from arglogic.nl.policies.conditions import (
    LIST,
    Conditions,
    Listed,
    all_of,
    anchor_and_rest,
    any_of,
    list_word,
)
from arglogic.nl.policies.document import Item
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import FEE, about, affirmed, is_duty, stems_of, trimmed

_BACK = re.compile(r"(?i)(?:this|these|that|it|they|such)\b")
_EXEMPTING = re.compile(r"(?i)(?:exempt(?:ed)?|excluded|prohibited|banned|barred|final sale|final)\b(?: from)? ?")
_FOR_WHOM = re.compile(
    r"(?i)(?<=apply )to |(?<=applies )to |(?:(?<=available )|(?<=open )|(?<=limited )|(?<=paid )|(?<=granted )"
    r"|(?<=offered )|(?<=charged )|(?<=waived )|(?<=free )|(?<=required ))(?:to|for|on) "
    rf"|^for |^includes? |(?<!up )\b(?:to|for|on) (?=(?:[\w'-]+ ){{1,4}}(?:who|that|aged?s?|over|under|of \$)\b|"
    rf"(?:[\w-]+ ){{1,3}}(?:members|customers|employees)\b)"
    rf"|(?:\b(?:to|for|on|in|of) )?(?=(?:[\w-]+ )?(?:including|such as|like|for example),? ?{LIST})|\b(?:to|for|on"
    rf"|in) (?=(?:the following\b[^{LIST}]*)?{LIST})|(?={LIST})"
)
_WITH = re.compile(r"(?i)\b(?=with(?:out)? (?!a \w+ fee|no\b))")
_AIM = re.compile(
    r"(?i),? (?:in order to|(?:to|before (?:you|they)(?: can)?)(?= (?:be eligible|qualify|get|receive|claim|apply"
    r"|use)\b)|before you(?: can)?) "
)
_FREE = re.compile(
    r"(?i)\b(?:free of charge|at no (?:extra |additional )?(?:cost|charge)|(?:for )?free|waived?|complimentary)\b"
)
_AMBIGUOUS_LIST = "its list does not say whether one item is enough or all are needed, and one is taken to be enough."

_ONLY_STRUCTURE = "only its conditions were understood, and its main clause is kept whole."


class Statement:
    def __init__(self, parts: Parts, items: Sequence[Item], vocabulary: Vocabulary) -> None:
        self._parts, self._items, self._vocabulary = parts, items, vocabulary

    def _reader(self, needs_all: bool = False, implied: str = "") -> Conditions:
        return Conditions(self._vocabulary, Listed(self._items, needs_all), stems_of(implied))

    def drafts(self) -> list[Draft]:
        return self._understood() or self._by_structure()

    def _by_structure(self) -> list[Draft]:
        """The conditions or the list are read, and the main clause stays whole."""
        parts = self._parts
        outcome, is_denied = affirmed(trimmed(parts.main.replace(LIST, "")))
        if parts.exceptions or parts.needed or amounts_in(outcome) or not about(f"{parts.aim} {outcome}"):
            return []
        condition, doubts = self._conditions(outcome)
        if LIST in parts.main:
            condition = all_of(condition, self._reader(needs_all=is_duty(outcome)).kind(LIST))
        if condition == TOP:
            return []
        outcome = f"{outcome} to {parts.aim}" if parts.aim else outcome
        effect = Effect.DENIES if is_denied else Effect.GRANTS
        return [Draft(effect, outcome[:1].lower() + outcome[1:], condition, doubts=(*doubts, _ONLY_STRUCTURE))]

    def _understood(self) -> list[Draft]:
        parts = self._parts
        main = parts.main
        if "base" in lexicon.verb_forms(main.partition(" ")[0]) and parts.conditions and not clause_of(main):
            main = f"you can {main}"
        elif re.match("(?i)an? ", main) and parts.conditions and not clause_of(main):
            main = f"you can get {main.lower()}"
        if not (clause := clause_of(main)) or not _is_subject(clause.subject):
            return []
        if re.match(r"(?i)(?:some|certain|many|few) ", clause.subject) and not parts.conditions:
            return []
        if clause.is_demand and not clause.is_denied and (found := self._requirement(clause)):
            return found
        return self._result(clause) if not parts.aim else []

    def _conditions(self, implied: str) -> tuple[Formula, tuple[str, ...]]:
        texts = self._parts.conditions
        is_unclear = any(LIST in text and not list_word(text, self._items) and self._items[1:] for text in texts)
        found = [*map(self._reader().kind, self._parts.kinds), *map(self._reader(implied=implied).clause, texts)]
        return all_of(*found), (_AMBIGUOUS_LIST,) if is_unclear else ()

    def _exceptions(self) -> Formula | None:
        reader = self._reader()
        found = [reader.clause(said) if is_clause else reader.kind(said) for said, is_clause in self._parts.exceptions]
        return any_of(*found) if found else None

    def _requirement(self, clause: Clause) -> list[Draft]:
        """None for a duty, such as "you must register if …", which is an outcome of its own."""
        demand, *aims = _AIM.split(clause.rest, maxsplit=1)
        aim = self._parts.aim or "".join(aims)
        is_state = clause.auxiliaries.endswith("be") or bool(
            re.match("(?:have|meet|include|weigh|hold|live|apply)\\b", demand)
        )
        limits = [amount for amount in amounts_in(demand) if not amount.is_exact]
        is_timed = limits and not limits[0].is_age and _is_an_act(demand, clause)
        if not (
            aim
            or is_timed
            or (is_state and not _is_an_act(demand, clause))
            or (LIST in demand and not self._parts.conditions)
        ):
            return []
        is_own = _is_definite(clause.subject) or LIST in demand
        kind = TOP if is_own else self._reader().kind(clause.subject)
        subject = clause.subject.lower() if is_own and not re.match("(?i)all|the following", clause.subject) else "it"
        if is_timed and not aim:
            act = anchor_and_rest(demand, limits[0])[1]
            aim = f"{clause.subject} {act}" if about(act) <= stems_of("made submitted requested") else act
            aim, kind = (
                (f"be {aim}", kind)
                if clause.auxiliaries.endswith("be") and aim == act
                else (aim, kind if aim == act else TOP)
            )
        verb = "is " if clause.auxiliaries.endswith("be") else ""
        needed = self._reader(True, aim).clause(f"{subject} {'are ' if verb and subject == 'you' else verb}{demand}")
        if needed == TOP:
            return []
        condition, doubts = self._conditions(aim)
        excused = self._exceptions()
        outcome = (
            ""
            if not about(aim) - stems_of("benefit program programme loan")
            else f"{'it' if aim.startswith('be ') and is_timed else 'you'} can {aim}"
        )
        failing = all_of(kind, condition, negate(needed), negate(excused) if excused else TOP)
        found = [Draft(Effect.REQUIRES, outcome, failing, kind, doubts=doubts)]
        return (
            [Draft(Effect.GRANTS, outcome, all_of(kind, condition, needed), kind), *found]
            if is_timed and kind != TOP
            else found
        )

    def _result(self, clause: Clause) -> list[Draft]:
        subject, rest, is_denied = clause.subject, clause.rest, clause.is_denied
        if exempting := _EXEMPTING.match(rest):
            rest, is_denied = rest[exempting.end() :], not is_denied
        rest, *whom = _FOR_WHOM.split(rest, maxsplit=1) if LIST not in subject else (rest,)
        whom = [each for each in whom if not re.fullmatch(r"(?:all|any|every) \w+", each)]
        rest, *having = _WITH.split(rest, maxsplit=1) if clause.is_permission else (rest,)
        limits, amount = _limits_and_value(rest, clause)
        if not clause.is_permission and sum(each not in limits for each in amounts_in(rest)) > 1:
            return []
        said = rest
        for limit in reversed(limits):
            said = anchor_and_rest(said, limit)[1]
        is_free = bool(_FREE.search(f"{subject} {rest}")) or (
            is_denied and not FEE.isdisjoint(about(f"{subject} {said}"))
        )
        amount = next((each for each in amounts_in(said) if amount and each.bounds == amount.bounds), None)
        is_back = bool(_BACK.match(subject)) and not (self._parts.conditions and about(said) and not about(subject))
        if is_back and not (is_denied or is_free or about(subject)):
            return []
        is_passive = bool(re.search(r"\b(?:be|is|are)$", clause.auxiliaries))
        is_topic = _is_topic(
            subject,
            without(said, [amount] if amount else []),
            bool(whom),
            is_passive or clause.is_permission,
            self._vocabulary,
        )
        kinds = [] if is_topic or _BACK.match(subject) else [subject]
        shown = (
            subject
            if is_topic or subject.lower() in ("you", "we")
            else "it"
            if is_passive or _BACK.match(subject)
            else "you"
        )
        shown = shown[0].lower() + shown[1:] if shown[1:2].islower() or shown[:2] == "A " else shown
        said = without(said, [amount]) if amount else said
        outcome = trimmed(f"{shown} {_agreeing(shown, clause.auxiliaries)} {said}".replace(LIST, ""))
        reader = self._reader(implied=outcome)
        kind = all_of(*map(self._reader().kind, (*kinds, *whom)))
        timing = [
            reader.clause(rest[limit.span[0] : len(rest) - len(anchor_and_rest(rest, limit)[1][limit.span[0] :])])
            for limit in limits
        ]
        condition, doubts = self._conditions(outcome)
        needed = all_of(*map(self._reader(True).clause, self._parts.needed))
        own = all_of(condition, *timing, *(reader.clause(f"it is done {each}") for each in having), needed)
        if not about(outcome) - stems_of("benefit program programme rule policy limit requirement restriction"):
            if not (is_back and is_denied) and not re.search(
                "eligib|qualif|entitled|(?:can|may) apply|accepted", f"{outcome} {'eligible' if exempting else ''}"
            ):
                return []
            outcome = ""
        effect = (
            Effect.WAIVES
            if is_free
            else Effect.SETS
            if amount and not is_denied
            else Effect.DENIES
            if is_denied
            else Effect.GRANTS
        )
        if is_back and effect is Effect.DENIES and not about(said):
            effect = Effect.EXCEPTS
        if (amount and effect is not Effect.SETS) or (LIST in f"{subject} {clause.rest}" and kind == own == TOP):
            return []
        draft = Draft(effect, outcome, all_of(kind, own), kind, amount, doubts=doubts)
        grants = (
            [draft._replace(effect=Effect.GRANTS, amount=None)] if amount and clause.is_permission and outcome else []
        )
        return grants * (not self._parts.exceptions) + list(
            self._with_exceptions(
                draft, needed, own if clause.is_only and own != TOP else kind if clause.is_only else TOP
            )
        )

    def _with_exceptions(self, draft: Draft, needed: Formula, only: Formula) -> Iterator[Draft]:
        excepted = self._exceptions()
        if excepted and draft.effect is Effect.DENIES:  # "cannot … unless" lifts the ban, and grants nothing
            yield draft._replace(condition=all_of(draft.condition, negate(excepted)))
            return
        yield draft
        if excepted:
            yield draft._replace(effect=Effect.EXCEPTS, condition=excepted, kind=TOP)
        if draft.effect is Effect.GRANTS and (needed != TOP or only != TOP):
            scope = draft.kind if only != draft.kind else TOP
            failing = all_of(scope, negate(needed if needed != TOP else only))
            yield draft._replace(effect=Effect.REQUIRES, condition=failing, kind=scope)


def _limits_and_value(rest: str, clause: Clause) -> tuple[list[Amount], Amount | None]:
    """In "can be returned within 30 days" the amount is a condition, and in "is paid within 5 days" the result."""
    amounts = amounts_in(rest)
    values = [
        each
        for each in amounts
        if each.is_exact
        or (
            re.match("(?i)up to|a maximum", rest[each.span[0] :])
            and not re.match(" (?:before|after|from)", rest[each.span[1] :])
        )
    ]
    limits = [each for each in amounts if each not in values]
    has_own_result = clause.is_permission or clause.is_denied or _FREE.search(rest)
    if not (values or has_own_result) and limits and not limits[0].is_age:
        values, limits = limits[:1], limits[1:]
    return limits, values[0] if len(values) == 1 else None


def _is_an_act(demand: str, clause: Clause) -> bool:
    first = demand.partition(" ")[0].lower()
    if not clause.auxiliaries.endswith("be"):
        return first not in ("have", "meet", "include", "weigh", "hold", "live", "apply", LIST)
    is_participle = "participle" in lexicon.verb_forms(first) and lexicon.is_known(first) and not first.startswith("un")
    return (
        is_participle
        and bool(re.match(r"\w+ (?:within|at least|by|no later|before|after)\b", demand))
        and first != "aged"
    )


def _is_subject(said: str) -> bool:
    """Not an order's verb, or a clause that was taken for a subject."""
    first = said.partition(" ")[0].lower()
    is_order = "base" in lexicon.verb_forms(first) and lexicon.is_known(first) and not lexicon.can_be(first, "NOUN")
    is_order = (
        is_order and not lexicon.can_be(first, "ADJ") and first not in words.FUNCTION_WORDS
    ) or first == "report"
    has_clause = re.search(r"\w,? (?:we|you|they)\b", said) and not re.search(r"\b(?:who|that|which)\b", said)
    return bool(said) and not (is_order or has_clause)


def _is_definite(subject: str) -> bool:
    return bool(re.match(r"(?i)(?:you|your|the|all of|both)\b", subject))


def _is_topic(subject: str, said: str, names_whom: bool, is_passive: bool, vocabulary: Vocabulary) -> bool:
    """ "Refunds are available" is about refunds. "Gifts cannot be returned" is about returning a gift."""
    if LIST in subject or re.search(r"(?i)\b(?:who|that|with)\b|^(?:you|we)$", subject):
        return False
    if any(not each.is_exact for each in amounts_in(subject)) or vocabulary.chosen(about(subject)):
        return False
    is_person = lexicon.is_person(lexicon.singular(subject.split()[-1].lower()))
    says_little = not about(_FREE.sub("", said)) - FEE - stems_of("issued given paid provided offered made")
    is_excluded = bool(re.search("(?i)eligible|qualif|entitled", said)) or not said
    is_active = not is_passive and not is_excluded and FEE.isdisjoint(about(said)) and not _FREE.search(said)
    return not is_person and (
        is_active
        or "required" in said
        or _is_definite(subject)
        or names_whom
        or not FEE.isdisjoint(about(subject))
        or (says_little and not is_excluded and "fee" not in said)
    )


def _agreeing(subject: str, auxiliaries: str) -> str:
    return re.sub("^are", "is", auxiliaries) if subject == "it" else auxiliaries
