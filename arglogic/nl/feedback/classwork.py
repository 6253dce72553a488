"""Mark the answers of a class, each a symbolisation or a proof."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.counting import Classes
from arglogic.logic.language import Kind
from arglogic.logic.solving import WORK_LIMIT, Budget
from arglogic.logic.syntax import Argument, Notation, as_argument, has_turnstile
from arglogic.nl.feedback.grading import feedback
from arglogic.nl.feedback.situations import when
from arglogic.proofs import Fault, check_proof, from_keyboard, in_symbols, in_the_system, looks_like_proof


class Grade(NamedTuple):
    correct: bool | None
    """None if that could not be decided within the work limit."""
    feedback: str
    read_as: Argument | None = None


def grade(answer: str, key: Argument, basic: bool, notation: Notation, needs_proof: bool) -> Grade:
    """An answer that is right as a textbook writes it, with `Fa` for `F(a)`, is right."""
    if not answer.strip(" \n\t-"):
        return Grade(False, "There is no answer.")
    if needs_proof and not looks_like_proof(answer):
        return Grade(False, "This question asks for a proof, with a rule on each line.")
    found = _grade(answer, key, basic, notation)
    if found.correct is False and notation == "standard" and re.search(r"[A-Z][a-z]{1,3}(?![a-z(])", answer):
        as_textbook = _grade(answer, key, basic, "textbook")
        return as_textbook if as_textbook.correct else found
    return found


def _grade(answer: str, key: Argument, basic: bool, notation: Notation) -> Grade:
    try:
        if looks_like_proof(answer):
            faults = list(_proof_faults(answer, key, basic, notation))
            return Grade(not faults, " ".join(faults))
        argument = _symbolisation(answer, notation)
        if any(note.kind in (Kind.WIDENED, Kind.REGROUPED, Kind.UNBOUND) for note in argument.notes):
            return Grade(False, "A quantifier does not reach its variable. Check the brackets and the letters.")
        faults = feedback(argument, key, {}, Budget(work_limit=WORK_LIMIT))
        return Grade(not faults, " ".join(faults), argument)
    except InputError as error:
        return Grade(False, f"The answer does not parse: {error.cause}" + f" ({error.place})" * bool(error.place) + ".")
    except LimitError:
        return Grade(None, "It could not be decided whether this is right. Mark it by hand.")


def _symbolisation(answer: str, notation: Notation) -> Argument:
    """A sequent, or formulas one on a line with the conclusion last. So a lone formula is a conclusion."""
    answer = from_keyboard(answer)
    lines = (re.sub(r"^(?:P[0-9]*|C):|^[-_]{3,}$", "", line.strip()).rstrip(",;") for line in answer.splitlines())
    *premises, last = [line for line in lines if line.strip()] or [answer]
    if has_turnstile(answer):
        try:
            return as_argument(answer, notation)
        except InputError:
            if not premises:
                raise
            return as_argument(", ".join((*premises, last)), notation)
    return Argument(premises, last, notation=notation)


def _proof_faults(text: str, key: Argument, basic: bool, notation: Notation) -> Iterator[str]:
    checked = check_proof(text, basic=basic, notation=notation)
    yield from (f"Line {fault.line}: {fault_in_words(fault)}" for fault in checked.faults)
    for premise in checked.premises:
        if premise not in (*key.premises, *map(in_the_system, key.premises)):
            yield f"{in_symbols(premise)} is not one of the premises."
    if checked.conclusion and checked.conclusion not in (key.conclusion, in_the_system(key.conclusion)):
        yield f"The proof ends with {in_symbols(checked.conclusion)}, and must end with {in_symbols(key.conclusion)}."


def fault_in_words(fault: Fault) -> str:
    if fault.countermodel is None:
        return fault.cause
    return f"{fault.cause} It is false, and the lines that it may use are true, {when(fault.countermodel, {})}"


def commonest_wrong(answers: Iterable[tuple[str, Grade]]) -> list[tuple[int, str, Grade]]:
    """The wrong answers in groups, the largest first: each with its size and its most frequent member."""
    classes = Classes(WORK_LIMIT)
    groups: dict[object, Counter[tuple[str, Grade]]] = {}
    for (text, found), times in Counter(answer for answer in answers if answer[1].correct is False).items():
        group: object = found.feedback
        if argument := found.read_as:
            with suppress(LimitError):
                group = tuple(sorted(map(classes.add, argument.premises))), classes.add(argument.conclusion)
        groups.setdefault(group, Counter())[text, found] += times
    return sorted(((each.total(), *each.most_common(1)[0][0]) for each in groups.values()), key=lambda row: -row[0])
