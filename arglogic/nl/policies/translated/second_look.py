"""Have a fresh conversation decide each rule's boundary cases from the document alone.

It sees no formula and no verdict. Where it disagrees, the rule gets a caveat that shows the case, and is never changed.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import TRUTH, Kind, atom
from arglogic.nl.models import LLM, Schema, consult
from arglogic.nl.policies.rulings import case_in_english, for_case
from arglogic.nl.policies.translated import prompts
from arglogic.nl.policies.translated.entries import entry_of
from arglogic.nl.policies.translated.numbered_sentences import Sentence, numbered, sections_with
from arglogic.nl.text import clipped
from arglogic.nl.translation import as_json, check_quote, quotable
from arglogic.parallel import in_threads
from arglogic.policies import BoundaryCase, Doubt, Rulebook, boundary_cases, decide, given

_CASES_A_REQUEST = 100
_MOST_CASES = 8  # of one rule or row
_UNCHECKED = Doubt("no case could be found for a second look at it.")


class Missed(Schema):
    words: str
    asked: str


class Answers(Schema):
    answers: list[str]
    missed: list[Missed]


class _Probe(NamedTuple):
    case: BoundaryCase
    rulebook: Rulebook
    """Unrolled for the case."""
    facts: str
    asked: str
    answer: str
    """The rules' own: yes, no, a value, or unclear."""
    applying: tuple[str, ...]
    """The entries that give it."""
    is_hedged: bool
    """Whether the answer has a caveat already, as where the document says "usually"."""


def doubts_about(
    rulebook: Rulebook, entries: Collection[str], sentences: Sequence[Sentence], llm: LLM
) -> Mapping[str, list[Doubt]]:
    """By entry. Of the cases that the second look decides otherwise, one where it applies and one where it does not."""
    if not entries:
        return {}
    probes = _probes(rulebook, entries)
    batches = [probes[start : start + _CASES_A_REQUEST] for start in range(0, len(probes), _CASES_A_REQUEST)]
    replies = in_threads(partial(_second_look, sentences=sentences, llm=llm), batches, llm.concurrency)
    disputes: defaultdict[str, dict[bool, Doubt]] = defaultdict(dict)
    limits: defaultdict[str, dict[Doubt, None]] = defaultdict(dict)
    for batch, reply in zip(batches, replies, strict=True):
        for probe, answer in zip(batch, reply.answers, strict=True):
            for entry in [] if _agrees(probe, answer.strip()) else _to_blame(probe, answer, rulebook):
                applies = entry in probe.applying
                disputes[entry].setdefault(applies, Doubt(_dispute(probe, answer), applies))
            for words in (missed.words for missed in reply.missed if missed.asked == probe.asked):
                for entry in _quoting(words, probe, rulebook) or _entries_of(probe, rulebook):
                    limits[entry][Doubt(f'a second look finds that "{clipped(words)}" limits it too.')] = None
    checked = {entry for probe in probes for entry in _entries_of(probe, rulebook)}
    return {
        entry: [*limits[entry], *disputes[entry].values(), *([] if entry in checked else [_UNCHECKED])]
        for entry in entries
    }


def _entries_of(probe: _Probe, rulebook: Rulebook) -> set[str]:
    return {entry_of(rulebook.by_id[probe.case.rule]), *probe.applying}


def _quoting(words: str, probe: _Probe, rulebook: Rulebook) -> set[str]:
    """The entries for what is asked that come from these words. If any lacks a part of them, it is one of those."""
    names = probe.rulebook.needed_for([probe.case.outcome])
    rules = (rule for name in names for rule in probe.rulebook.rules_for.get(name, ()))
    said = quotable(words).casefold()
    quoting = (rule for rule in rules if said in quotable(rule.quote.text).casefold())
    return {entry_of(rulebook.by_id[rule.label]) for rule in quoting}


def _to_blame(probe: _Probe, theirs: str, rulebook: Rulebook) -> set[str]:
    """The entries that give a disputed answer, and those that would give another if they applied."""
    own = rulebook.by_id[probe.case.rule]
    if theirs.strip().lower() == "unclear" and probe.applying:  # no other rule would make the answer unclear
        return set(probe.applying)
    if probe.answer not in ("yes", "no") or own.denies == (probe.answer == "yes"):
        return _entries_of(probe, rulebook)
    contrary = (rule for rule in rulebook.rules_for[own.outcome] if rule.denies != own.denies)
    return set(probe.applying) or set(map(entry_of, contrary)) or {entry_of(own)}


def _dispute(probe: _Probe, answer: str) -> str:
    ours = "gives no answer" if probe.answer == "unclear" else f"gives {probe.answer}"
    return f'where {probe.facts}, it {ours} for "{probe.asked}", and a second look {clipped(answer)}.'


def _second_look(probes: Sequence[_Probe], sentences: Sequence[Sentence], llm: LLM) -> Answers:
    document = _document_for(probes, sentences)
    request = {"document": numbered(document), "cases": [{"facts": one.facts, "asked": one.asked} for one in probes]}
    return consult(llm, prompts.SECOND_LOOK, as_json(request), Answers, partial(_checked, probes, document))


def _probes(rulebook: Rulebook, entries: Collection[str]) -> list[_Probe]:
    """A rule's cases are thinned out evenly. They are sorted by their words, so that their order tells nothing."""
    by_rule: defaultdict[str, list[BoundaryCase]] = defaultdict(list)
    for case in boundary_cases(rulebook):
        if entry_of(rulebook.by_id[case.rule]) in entries:
            by_rule[case.rule].append(case)
    probes = []
    for cases in by_rule.values():
        count = min(len(cases), _MOST_CASES)
        for case in (cases[place * len(cases) // count] for place in range(count)):
            try:
                probes.append(_probe(case, rulebook))
            except (InputError, LimitError):  # the rule then counts as unchecked, unless it has another case
                continue
    order = {name: place for place, name in enumerate(dict.fromkeys(probe.asked for probe in probes))}
    return sorted(probes, key=lambda probe: (order[probe.asked], probe.facts))


def _probe(case: BoundaryCase, written: Rulebook) -> _Probe:
    rulebook = for_case(case.facts, written)
    name, sort, meaning = rulebook.variables[case.outcome]
    facts = [given(rulebook, *fact) for fact in case.facts.items() if fact[0] not in written.open_lists]
    decision = decide(rulebook, atom(name) if sort == TRUTH else name, facts)
    answer = decision.value or ("unclear" if decision.answer == "unknown" else str(decision.answer))
    applying = [rule.label for settled in decision.settled if settled.variable.name == name for rule in settled.rules]
    entries = tuple(dict.fromkeys(entry_of(written.by_id[label]) for label in applying))
    asked = f"{meaning} ({', '.join(sort.values)})" if sort.values else meaning
    is_hedged = any(note.kind in (Kind.DOUBT, Kind.UNSAFE) for note in decision.notes)
    return _Probe(case, rulebook, case_in_english(case.facts, written), asked, answer, entries, is_hedged)


def _document_for(probes: Sequence[_Probe], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sections with a rule that the cases depend on."""
    quoted = set()
    for probe in probes:
        for name in probe.rulebook.needed_for([probe.case.outcome]):
            for rule in probe.rulebook.rules_for.get(name, ()):
                quoted.update(rule.quote.sentences)
    return sections_with(quoted, sentences)


def _checked(probes: Sequence[_Probe], document: Sequence[Sentence], reply: Answers) -> Answers:
    if len(reply.answers) != len(probes):
        raise InputError(f'"answers" must have {len(probes)} entries, and has {len(reply.answers)}')
    for missed in reply.missed:
        check_quote(missed.words, quotable(" ".join(sentence.quote.text for sentence in document)))
        if all(probe.asked != missed.asked for probe in probes):
            raise InputError(f'no case asks "{clipped(missed.asked)}"', "Copy it exactly.")
    return reply


def _agrees(probe: _Probe, answer: str) -> bool:
    """Where the document is silent, a "no" is given with its assumption, and no amount is given."""
    if answer.lower() == probe.answer.lower():
        return True
    if answer.lower() == "unclear":
        return probe.is_hedged or (probe.answer == "no" and not probe.applying)
    if not probe.rulebook.variables[probe.case.outcome].sort.unit:
        answer = re.sub(r"(?<=[0-9]) [a-z ]+$", "", answer)  # what is counted, as in "3 bags"
    try:
        theirs = given(probe.rulebook, probe.case.outcome, answer)
        ours = given(probe.rulebook, probe.case.outcome, "0" if probe.answer == "unclear" else probe.answer)
    except InputError:
        return False
    return bool(theirs.name) and theirs.value == ours.value
