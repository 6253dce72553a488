"""Decide whether mentions that differ only in tense or aspect are one statement."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations

from arglogic.logic.language import Kind, Note
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.mentions import Mention, note_at


def turns_on_tense(group: Sequence[Mention], concluded: Container[int]) -> bool:
    """As in "it rained, so it will rain", "if it rained, …; it will rain" and "he would have come"."""
    asserted: dict[str, set[str]] = {}
    for mention in group:
        if mention.outright:
            asserted.setdefault(mention.name(), set()).add(mention.time)
    unreal = any(m.outright and m.time == "hypothetical" and m.statement not in concluded for m in group)
    foretold = group[0].time == "past" and any("future" in times for times in asserted.values())
    return (
        any(len(times) > 1 for times in asserted.values()) or foretold or (unreal and len({m.time for m in group}) > 1)
    )


def differences(group: Sequence[Mention], concluded: Container[int], times: set[str]) -> Iterator[tuple[int, Note]]:
    """For mentions that are taken as one statement. `times` are those that the conclusions are about."""
    kinds: dict[tuple[str, str], list[Mention]] = {}
    has_one_time = not all(mention.group.timeless for mention in group)
    for mention in group:
        kinds.setdefault((mention.time, mention.aspect), []).append(mention)
        if mention.group.timeless and (mention.statement in concluded or mention.is_condition) and has_one_time:
            yield note_at(
                mention.statement,
                Kind.TENSE,
                "'never' or 'ever' is matched with a statement that may be about one time only",
                mention.at,
            )
    for (first, *_), later in combinations(kinds.values(), 2):
        for mention in later:
            pair = f'"{mention.text()}" and "{first.text()}" are'
            if _differ_in_aspect(first, mention, mention.statement in concluded):
                yield note_at(
                    mention.statement,
                    Kind.TENSE,
                    f"{pair} read as one statement, though what is going on may be no habit, and may never be finished",
                    mention.at,
                )
            elif _differ_in_time(first, mention, times):
                yield note_at(
                    mention.statement,
                    Kind.TENSE,
                    f"{pair} read as one statement, though they may be about different times",
                    mention.at,
                )
            else:
                yield note_at(mention.statement, Kind.ASSUMED, f"{pair} one statement, whatever the tense.", mention.at)


def _differ_in_aspect(first: Mention, later: Mention, is_concluded: bool) -> bool:
    aspects = {first.aspect, later.aspect}
    if aspects == {"perfect", "simple"}:  # what expires need not have expired
        perfect, simple = (first, later) if first.aspect == "perfect" else (later, first)
        is_event = simple.lemma not in words.STATES
        return is_event and simple.outright and simple.time == "present" and not (perfect.outright or is_concluded)
    # "If it rains" covers "it is raining". But that all dogs bark does not show that Rex is barking.
    from_habit = is_concluded and later.aspect == "progressive" and any(slot.varies for slot in first.slots)
    is_ongoing = later.lemma in words.ONGOING and "perfect" not in aspects and not from_habit
    return "progressive" in aspects and len(aspects) > 1 and not is_ongoing


def _differ_in_time(first: Mention, later: Mention, concluded: set[str]) -> bool:
    """A rule about events holds for past ones too."""
    times, perfect = {first.time, later.time}, "perfect" in (first.aspect, later.aspect)
    if times == {"past", "future"}:  # what has not happened yet still may
        return later.time == "past" and ("future" in concluded or (later.group.negated and later.aspect == "perfect"))
    if times == {"present", "future"}:  # what will be so is not so yet
        future, present = (later, first) if later.time == "future" else (first, later)
        return future.outright and concluded == {"present"} and not present.outright
    if times != {"past", "present"} or later.lemma not in words.STATES:
        return False
    # A state that held once need not hold now.
    general = any(slot.varies for slot in first.slots) and concluded == {"past"} and later.time == "past"
    passive = bool(later.rest) and "participle" in lexicon.verb_forms(str(later.rest[0])) and first.time != "past"
    if passive and later.rest[1:]:  # "was returned within a week" tells of an event
        return False
    return not general and ((later.lemma == "be" and not passive) or (concluded != {"past"} and not perfect))
