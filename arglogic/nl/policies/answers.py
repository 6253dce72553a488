"""The facts in questions that the asker has answered, however those are worded. Their order plays no part."""

import re
from collections import defaultdict
from collections.abc import Iterable

from arglogic.errors import InputError
from arglogic.logic.language import AND, OR, Formula, Kind, Note, Term, atom, connect, negate
from arglogic.nl.policies.amounts import amounts_in, without
from arglogic.nl.policies.glossary import Entry, Glossary
from arglogic.nl.policies.questions import question_for
from arglogic.nl.policies.scenarios import measure_for
from arglogic.nl.policies.wording import A_KIND, PARTIES, Stems, about, affirmed, negations, plain, share
from arglogic.policies import Fact, given

_REPLIES = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}
_LEAST_FIT = 0.5  # of the 2 that the same words get
_MOST_OF_IT = 0.66


def facts_from(glossary: Glossary, pairs: Iterable[tuple[str, object]]) -> tuple[list[Fact], list[Note]]:
    rulebook, notes = glossary.rulebook, []
    exact = {question_for(variable): name for name, variable in rulebook.variables.items()}
    facts: list[Fact] = []
    about_one: defaultdict[Formula, list[tuple[bool, str, bool]]] = defaultdict(list)
    for question, answer in sorted((question.strip(), str(answer).strip()) for question, answer in pairs):
        source = f"{question} {answer}"
        if question in exact or re.fullmatch(r"\w+", question):
            facts.append(given(rulebook, exact.get(question, question), answer)._replace(source=source))
        elif (reply := _REPLIES.get(answer.lower().rstrip(".!"))) is None:
            raise InputError(f"the answer to {question!r:.80} must be yes or no", "Give any other value by its name.")
        elif found := _condition_in(glossary, plain(question)):
            formula, is_denied, is_clear = found
            about_one[formula].append((reply != is_denied, source, is_clear))
        else:
            notes.append(Note(Kind.LEFT_OUT, f'"{question}" is about no condition of the rules, and is left out.'))
    for formula, answers in about_one.items():
        truths, sources, clear = zip(*answers, strict=True)
        meanings = [glossary.entries[name].meaning for name in rulebook.names_in([formula])]
        if all(clear) and len(set(truths)) > 1 and len({about(each.rpartition(" ")[0]) for each in sources}) == 1:
            raise InputError(f"these facts contradict each other: {'; '.join(sources)}")
        # Several questions may each ask about a part of one condition.
        holds = (any if re.search(r"\bor\b|,", meanings[0]) else all)(truths)
        is_sure = all(clear) and len(set(truths)) == 1
        doubt = "" if is_sure else f'"{" ".join(sources)}" is taken to be about "{" and ".join(meanings)}".'
        facts.append(Fact(formula if holds else negate(formula), " ".join(sources), doubt))
    return facts, notes


def _condition_in(glossary: Glossary, question: str) -> tuple[Formula, bool, bool] | None:
    """With whether the question denies it, and whether the two have much the same words."""
    parts, used = [], []
    for amount in amounts_in(question):
        if entry := measure_for(glossary.measures, amount, about(question)):
            parts.append(amount.formula(entry.name))
            used.append((amount, entry))
    rest = without(question, [amount for amount, _ in used])
    said = about(rest) - PARTIES or about(rest)
    left = said.difference(*(entry.stems | about(entry.meaning) for _, entry in used))
    candidates = [(atom(entry.name), entry) for entry in glossary.statements(said)]
    candidates += [
        (Formula.compare(name, "=", Term(value)), Entry(name, value, stems, None))
        for name, value, stems in glossary.choices
        if stems <= said
    ]
    is_clear = True
    for formula, entry in sorted(candidates, key=lambda each: _fit(each[1].stems, said), reverse=True):
        new = entry.stems - (said - left)
        is_first = not parts and _fit(entry.stems, said) >= _LEAST_FIT
        if is_first or (new and share(new, left) >= _MOST_OF_IT):
            parts.append(formula)
            is_clear = is_clear and share(entry.stems, said) >= _MOST_OF_IT and not negations(entry.meaning)
            left -= entry.stems
    if not parts:
        return None
    is_denied = affirmed(rest)[1]
    names = glossary.rulebook.names_in(parts)
    if len(names) == 1 and negations(glossary.entries[names[0]].meaning) == 1:  # as in "unused leave"
        is_denied = not is_denied
    is_clear = is_clear and 2 * len(left) <= len(said) and negations(rest) <= (len(parts) == 1)
    are_kinds = all(glossary.entries[name].meaning.startswith(A_KIND) for name in names)
    return (
        connect(OR if re.search(r"\bor\b", rest) or (are_kinds and " and " in rest) else AND, parts),
        is_denied,
        is_clear,
    )


def _fit(stems: Stems, said: Stems) -> float:
    return share(stems, said) + share(said, stems)
