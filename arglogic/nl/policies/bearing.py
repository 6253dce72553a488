"""Which outcomes an unread sentence may bear on, and which sentences must be unread for what they do to others.

"Gift cards cannot be returned for cash" is clear by itself. Beside "items can be returned", it may be an exception or
another matter, and a rule for an outcome of its own would lose the first.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arglogic.logic.language import AND, TOP, Formula, split, symbols_of
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.sections import OF_THE_DOCUMENT, is_about
from arglogic.nl.policies.thresholds import dimension_of, is_money
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import key_of, stems_in
from arglogic.policies import Quote, Unread

_OF_FEES = stems_in("free waived pay discount rebate reduction surcharge supplement half double")


class Left(NamedTuple):
    """An unread sentence."""

    quote: Quote
    headings: tuple[str, ...]


def settled(
    drafts: Sequence[Draft], left: Sequence[Left], vocabulary: Vocabulary
) -> tuple[list[Draft], tuple[Unread, ...]]:
    """The drafts that become rules, and all that is unread."""
    dropped: dict[Quote, Left] = {}
    for draft in filter(_Outcomes(drafts, vocabulary).is_unclear, drafts):
        for quote in (draft.quote, *(quote for _, quote in draft.exceptions if quote)):
            dropped[quote] = Left(quote, draft.headings)
    kept = [draft for draft in drafts if draft.quote not in dropped]
    outcomes = _Outcomes(kept, vocabulary)
    return kept, tuple(Unread(sentence.quote, outcomes.reached_by(sentence)) for sentence in (*left, *dropped.values()))


def _names(*formulas: Formula) -> set[str]:
    return {symbol.name for symbol in symbols_of(formulas) if not symbol.is_number}


class _Outcomes:
    def __init__(self, drafts: Iterable[Draft], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._drafts: defaultdict[str, list[Draft]] = defaultdict(list)
        self._under: defaultdict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        self._with_stem: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._limited: set[object] = set()
        """The dimensions of the thresholds in sentences."""
        for draft in drafts:
            self._drafts[draft.outcome].append(draft)
            self._under[draft.headings][draft.outcome] = None
            for name in self._variables_in(draft.kind, draft.condition, draft.result):
                for stem in stems_in(vocabulary.meaning(name)):
                    self._with_stem[stem][draft.outcome] = None
                if name != draft.outcome and not draft.is_cell:
                    self._limited.add(dimension_of(vocabulary.variables[name].sort))
        self._all = tuple(self._drafts)
        self._set = {name for name, own in self._drafts.items() if any(d.effect is Effect.SETS for d in own)}
        self._in_sentences = {name for name, own in self._drafts.items() if not all(d.is_cell for d in own)}
        self._by_rarest_stem: defaultdict[str, list[str]] = defaultdict(list)
        for name in self._all:
            stems = sorted(stems_in(vocabulary.meaning(name)))
            self._by_rarest_stem[min(stems, key=lambda stem: len(self._with_stem[stem]), default="")].append(name)

    def reached_by(self, sentence: Left) -> tuple[str, ...]:
        """All of them, unless its heading names the outcomes of its section. Then those, and any with its words."""
        own, stems = self._under.get(sentence.headings, {}), _stems(sentence.quote.text)
        meanings = " ".join(map(self._vocabulary.meaning, own))
        if not (sentence.headings and is_about(sentence.headings[-1], meanings)) or stems & OF_THE_DOCUMENT:
            return self._all
        return tuple(dict.fromkeys([*own, *(name for stem in sorted(stems) for name in self._with_stem.get(stem, ()))]))

    def is_unclear(self, draft: Draft) -> bool:
        is_unconditional = draft.kind == draft.condition == TOP and not draft.exceptions
        if draft.may_qualify and draft.effect is not Effect.SETS and is_unconditional:
            return True  # "the shop is in Leeds" is no rule
        if self._may_qualify(draft):
            others = set(self.reached_by(Left(draft.quote, draft.headings))) - {draft.outcome}
            if others & self._in_sentences or (others and not draft.is_cell):
                return True
        return not draft.is_cell and (self._names_another(draft) or self._may_mean_more(draft))

    def _may_qualify(self, draft: Draft) -> bool:
        has_other_amounts = len(self._set) > (draft.outcome in self._set)
        if draft.effect is Effect.WAIVES:
            return has_other_amounts and draft.outcome not in self._set
        is_like_a_threshold = dimension_of(self._vocabulary.variables[draft.outcome].sort) in self._limited
        if draft.effect is Effect.SETS and is_like_a_threshold and not self._is_money(draft.outcome):
            return True
        may_change_a_fee = not _OF_FEES.isdisjoint(stems_in(self._vocabulary.meaning(draft.outcome)))
        return draft.may_qualify or (has_other_amounts and may_change_a_fee)

    def _is_money(self, name: str) -> bool:
        return is_money(self._vocabulary.variables[name].sort.unit)

    def _names_another(self, draft: Draft) -> bool:
        """Its kind and outcome have all the words of another outcome. A price is no condition on what it is for."""
        named = self._variables_in(draft.kind, draft.result)
        stems = _stems(" ".join(map(self._vocabulary.meaning, named)))
        own = _names(draft.kind, draft.condition, draft.result, *(e.condition for e in draft.exceptions))
        for name in (name for stem in stems for name in self._by_rarest_stem.get(stem, ()) if name not in own):
            is_its_price = self._is_money(draft.outcome) and not self._vocabulary.variables[name].sort.is_number
            is_same_sentence = self._drafts[name][0].quote == draft.quote
            if stems_in(self._vocabulary.meaning(name)) <= stems and not (is_its_price or is_same_sentence):
                return True
        return False

    def _may_mean_more(self, draft: Draft) -> bool:
        """By what it suggests of the cases that it leaves out, where other rules decide those."""
        if draft.effect in (Effect.SETS, Effect.WAIVES):
            return False
        grants = [
            other for other in self._drafts[draft.outcome] if other.effect is Effect.GRANTS and other is not draft
        ]
        if draft.effect is Effect.GRANTS:
            return any(self._may_restrict(draft, other) for other in grants)
        if not grants:  # the outcome will hold for all others, which is so only of what is banned
            is_a_ban = "can" in key_of(self._vocabulary.meaning(draft.outcome))
            return not is_a_ban or (draft.effect is Effect.REQUIRES and draft.kind != TOP)
        if not draft.exceptions:
            return False
        # "Not after 30 days, unless it is faulty" suggests a permission that no other rule may give.
        own = _names(draft.condition, *(e.condition for e in draft.exceptions))
        return not any(other.kind in (TOP, draft.kind) and own.isdisjoint(_names(other.condition)) for other in grants)

    def _may_restrict(self, draft: Draft, other: Draft) -> bool:
        """Beside a wider permission, "sale items can be returned if they are unused" suggests "only if"."""
        if draft.kind == TOP or (draft.condition == TOP and (other.kind, other.condition) != (TOP, TOP)):
            return False
        if other.kind == TOP:  # `priorities` compares two limits on one amount
            return any(not part.terms for part in split(draft.condition, AND)) or _names(draft.condition) != _names(
                other.condition
            )
        ours, theirs = (" ".join(map(self._vocabulary.meaning, self._variables_in(one.kind))) for one in (draft, other))
        is_any_thing = theirs.startswith("it is ")  # as for "unused items"
        return other.kind != draft.kind and (is_any_thing or stems_in(theirs) <= stems_in(ours))

    def _variables_in(self, *formulas: Formula) -> list[str]:
        return sorted(_names(*formulas) & self._vocabulary.variables.keys())


def _stems(text: str) -> frozenset[str]:
    stems = stems_in(text)
    return stems if stems.isdisjoint(_OF_FEES) else stems | {"fee"}
