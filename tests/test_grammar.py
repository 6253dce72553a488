"""The formulas that the rules reader gives, and that no rule of its grammar is idle."""

from collections import defaultdict
from pathlib import Path

import pytest

from arglogic import InputError, Passage, ask, read, verify
from arglogic.logic.language import CAVEATS
from arglogic.nl.english.grammar import GRAMMAR
from arglogic.nl.readers import as_reader, surely_concludes_nothing


def lines(name, separator, most=-1):
    found = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n").split(separator, most) for line in found if line and not line.startswith("#")]


def formulas(text):
    (argument,) = read(Passage(text, claim="Z"))
    kinds = sorted({str(note.kind) for note in argument.notes if note.kind in CAVEATS} - {"not_deductive"})
    return ", ".join(map(str, argument.premises)) + (f" ? {' '.join(kinds)}" if kinds else "")


def statuses(text):
    return " ".join(verify(argument).status + "?" * bool(argument.caveats) for argument in read(text))


def answer(context, question):
    (argument,) = read(Passage(context, claim=question))
    return ask(argument).answer + "?" * bool(argument.caveats)


CASES = [
    *((formulas, [text], expected) for text, expected in lines("formulas.txt", " => ")),
    *((statuses, texts, expected) for expected, *texts in lines("english.txt", " | ", 1)),
    *((answer, texts, expected) for expected, *texts in lines("questions.txt", " | ")),
]


@pytest.mark.parametrize(("job", "texts", "expected"), CASES, ids=[" ".join(texts) for _, texts, _ in CASES])
def test_readings(job, texts, expected):
    assert job(*texts) == expected


def endings(state):
    yield state.finished
    for following in state.edges.values():
        yield from endings(following)


def passes(case):
    job, texts, expected = case
    try:
        return job(*texts) == expected
    except InputError:
        return False


def test_deleting_any_rule_fails_a_case():
    users, deleted, current = defaultdict(list), [], None

    def watched(meaning):
        # Rules that are made in a loop, or that only pass on or fix a value, share their code and count as one.
        name = f"{meaning.__module__.rpartition('.')[2]}.{meaning.__name__}"
        users[name] = []

        def run(*parts):
            value = None if name in deleted else meaning(*parts)
            if value is not None and current and users[name][-1:] != [current]:
                users[name].append(current)
            return value

        return run

    saved = [(finished, list(finished)) for start in GRAMMAR.starts.values() for finished in endings(start)]
    try:
        for finished, rules in saved:
            finished[:] = [(watched(meaning), *rest) for meaning, *rest in rules]
        for current in CASES:
            assert passes(current)
        current, idle = None, []
        for name, cases in users.items():
            deleted[:] = [name]
            if all(map(passes, cases)):
                idle.append(name)
    finally:
        for finished, rules in saved:
            finished[:] = rules
    assert not idle, " ".join(idle)


@pytest.mark.parametrize("subject", ["More people", "Red cars"])
def test_a_capital_that_only_opens_a_sentence_is_not_read_back(subject):
    (argument,) = read(f"{subject} wait if it rains. It rains. So {subject.lower()} wait.")
    assert all(meaning.islower() for meaning in argument.meanings.values())


def test_more_than_with_no_adjective_is_no_measure():
    (argument,) = read("It is nothing more than glorified murder. So it is nothing more than glorified murder.")
    assert not argument.is_first_order


def test_no_text_with_a_conclusion_is_passed_over_unparsed():
    reader = as_reader("rules")
    texts = {text for _, own, _ in CASES for text in own}
    texts |= {"Ann sings, for she is glad.", "As it rains, we stay.", "Is it wet? True.", "That makes Ann a member."}
    passed_over = [text for text in texts if surely_concludes_nothing(Passage(text), reader)]
    for text in passed_over:
        with pytest.raises(InputError):
            read(text)
    assert len(passed_over) > len(texts) / 3
