"""Have a fresh conversation decide each rule's boundary cases from the document alone.

It sees no formula and no verdict. Where it disagrees, the rule gets a caveat that shows the case, and is never changed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import TRUTH, atom, normalise
from arglogic.nl.models import LLM, Schema, consult
from arglogic.nl.policies.rulings import case_in_english, for_case
from arglogic.nl.policies.translated import prompts
from arglogic.nl.policies.translated.entries import entry_of
from arglogic.nl.policies.translated.sentences import Sentence, numbered, sections_with
from arglogic.nl.policies.vetting import sentences_in
from arglogic.nl.text import clean, clipped
from arglogic.nl.translation import as_json, check_quote
from arglogic.policies import BoundaryCase, Rulebook, boundary_cases, decide, given

_CASES_A_REQUEST = 100
_MOST_CASES = 8  # of one rule or row
_UNCHECKED = "no case could be found for a second look at it."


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
    entries: tuple[str, ...]
    """Those that the answer rests on."""


def doubts_about(
    rulebook: Rulebook, entries: Collection[str], sentences: Sequence[Sentence], llm: LLM
) -> Mapping[str, list[str]]:
    """By entry, with one case for each that the second look decides otherwise."""
    if not entries:
        return {}
    probes = list(_probes(rulebook, entries))
    reached = {entry for probe in probes for entry in probe.entries}
    doubts = defaultdict(list, {entry: [_UNCHECKED] for entry in entries if entry not in reached})
    disputed: dict[str, str] = {}
    for start in range(0, len(probes), _CASES_A_REQUEST):
        some = probes[start : start + _CASES_A_REQUEST]
        document = _document_for(some, sentences)
        request = {"document": numbered(document), "cases": [{"facts": p.facts, "asked": p.asked} for p in some]}
        reply = consult(llm, prompts.SECOND_LOOK, as_json(request), Answers, partial(_checked, some, document))
        for probe, answer in zip(some, reply.answers, strict=True):
            if not _agrees(probe, answer):
                ours = "gives no answer" if probe.answer == "unclear" else f"gives {probe.answer}"
                doubt = f'where {probe.facts}, it {ours} for "{probe.asked}", and a second look {clipped(answer)}.'
                disputed = dict.fromkeys(probe.entries, doubt) | disputed
        for missed in reply.missed:
            for entry in {entry for probe in some if probe.asked == missed.asked for entry in probe.entries}:
                doubts[entry].append(f'a second look finds that "{clipped(missed.words)}" limits it too.')
    for entry, doubt in disputed.items():
        doubts[entry].append(doubt)
    return {entry: own for entry, own in doubts.items() if entry in entries}


def _probes(rulebook: Rulebook, entries: Collection[str]) -> Iterator[_Probe]:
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
    yield from sorted(probes, key=lambda probe: (order[probe.asked], probe.facts))


def _probe(case: BoundaryCase, written: Rulebook) -> _Probe:
    rulebook = for_case(case.facts, written)
    name, sort, meaning = rulebook.variables[case.outcome]
    facts = [given(rulebook, *fact) for fact in case.facts.items() if fact[0] not in written.open_lists]
    decision = decide(rulebook, atom(name) if sort == TRUTH else name, facts)
    answer = decision.value or ("unclear" if decision.answer == "unknown" else str(decision.answer))
    applying = [rule.label for settled in decision.settled if settled.variable.name == name for rule in settled.rules]
    entries = tuple(dict.fromkeys(entry_of(written.by_id[label]) for label in (case.rule, *applying)))
    asked = f"{meaning} ({', '.join(sort.values)})" if sort.values else meaning
    return _Probe(case, rulebook, case_in_english(case.facts, written), asked, answer, entries)


def _document_for(probes: Sequence[_Probe], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sections with a rule that the cases depend on."""
    quoted = set()
    for probe in probes:
        for name in probe.rulebook.needed_for([probe.case.outcome]):
            for rule in probe.rulebook.rules_for.get(name, ()):
                quoted.update(sentences_in(rule))
    return sections_with(quoted, sentences)


def _checked(probes: Sequence[_Probe], document: Sequence[Sentence], reply: Answers) -> Answers:
    if len(reply.answers) != len(probes):
        raise InputError(f'"answers" must have {len(probes)} entries, and has {len(reply.answers)}')
    for missed in reply.missed:
        check_quote(missed.words, normalise(clean(" ".join(sentence.quote.text for sentence in document)).text))
        if all(probe.asked != missed.asked for probe in probes):
            raise InputError(f'no case asks "{clipped(missed.asked)}"', "Copy it exactly.")
    return reply


def _agrees(probe: _Probe, answer: str) -> bool:
    if answer.strip().lower() == probe.answer.lower():
        return True
    try:
        theirs, ours = (given(probe.rulebook, probe.case.outcome, value) for value in (answer, probe.answer))
    except InputError:
        return False
    return bool(theirs.name) and theirs.value == ours.value
