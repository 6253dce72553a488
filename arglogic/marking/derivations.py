"""A proof, which is right if each line fits an allowed rule, from the key's premises to its conclusion."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from arglogic.errors import InputError
from arglogic.logic.language import BOTTOM, Formula, Symbol, symbols_of
from arglogic.logic.syntax import Argument, with_plain_signs
from arglogic.marking.grades import RIGHT, Grade, for_review, wrong
from arglogic.marking.questions import Question
from arglogic.marking.respelling import respellings
from arglogic.marking.tasks import first_lines
from arglogic.nl.feedback import fault_in_words
from arglogic.proofs import (
    RULES,
    CheckedProof,
    Fault,
    Line,
    check_lines,
    from_keyboard,
    in_symbols,
    in_the_system,
    read_lines,
    read_proof,
    typed_lines,
)

_MOST_SHOWN = 5  # faults


def read_proof_of(
    text: str, goal: Argument | None, vocabulary: Sequence[Symbol] = ()
) -> tuple[list[Line], dict[int, str]]:
    """As `read_proof`, but the goal's symbols come first. Raises `InputError` if it is empty or too long."""
    if goal is None:
        return read_proof(text)
    symbols = vocabulary or symbols_of(goal.formulas)

    def respelt(formula: str) -> str:
        for others in ("", "names", "symbols"):
            if found := [each for each in respellings(formula, symbols, others) if "|-" not in each]:
                return min(found, key=len)
        return from_keyboard(formula)

    premises = [in_symbols(in_the_system(premise)) for premise in goal.premises]
    return read_lines(typed_lines(with_plain_signs(text, has_key=True), premises), respelt)


def grade_proof(answer: str, question: Question) -> Grade:
    """A proof may leave out its premises and cite them as the first lines. A `--` may count as a line, or not."""
    found = _as_it_stands(answer, question)
    if found.correct:
        return found
    unruled = re.sub(r"(?m)^[ \t]*-+[ \t]*\n", "", answer)
    if unruled != answer and (other := grade_proof(unruled, question)).correct:
        return other
    if not question.argument.premises or _has_premises(answer, question):
        return found
    completed = _as_it_stands(first_lines(replace(question, kind="prove")) + answer, question)
    return completed if completed.correct or "only an earlier line" in found.feedback else found


def _has_premises(answer: str, question: Question) -> bool:
    with suppress(InputError):
        lines, _ = read_proof_of(answer, question.argument, question.vocabulary)
        return any(line.rule == "PR" for line in lines) or not any(line.citations for line in lines)
    return True


def _as_it_stands(answer: str, question: Question) -> Grade:
    try:
        lines, problems = read_proof_of(answer, question.argument, question.vocabulary)
    except InputError as error:
        return for_review(f"It could not be read: {error.cause}.")
    if not any(line.rule for line in lines) and not (problems and lines[1:]):
        return wrong("This question asks for a proof, with a rule on each line.")
    checked = check_lines(lines, problems, basic=False)
    first_unread = min(problems, default=len(lines) + 1)
    doubtful = [
        fault for fault in checked.faults if fault.line >= first_unread or _is_other_rule(fault, checked, question)
    ]
    faults = [f"Line {fault.line}: {fault_in_words(fault)}" for fault in checked.faults if fault not in doubtful]
    off_task = [*_off_task(checked, question), *_forbidden(checked, question)]
    if problems and not faults:
        return for_review(f"Line {first_unread}: {problems[first_unread]}")
    if faults or off_task:
        is_one_slip = len(checked.faults) == 1 and not off_task and "The step is sound" in checked.faults[0].cause
        share = Fraction(1, 2) if is_one_slip else Fraction(0)
        slip = re.sub(r"(?i)lines? [-0-9]+:? ?", "", [*faults, *off_task][0]).partition(". ")[0].rstrip(".")
        return wrong(" ".join((*faults[:_MOST_SHOWN], *off_task)), share, slip)
    if doubtful:
        return for_review(f"Line {doubtful[0].line}: {doubtful[0].cause}")
    return RIGHT


def _is_other_rule(fault: Fault, checked: CheckedProof, question: Question) -> bool:
    """A sound step by a rule of another book, such as HS. Such a book may also take "DN" both ways."""
    line = checked.proof.lines[fault.line - 1]
    is_unknown = line.rule not in (*RULES, "", "PR", "AS", "--")
    is_doubled = line.rule == "DNE" and line.formula and line.formula.postfix[-2:] == (~~BOTTOM).postfix[-2:]
    return question.rules is None and fault.countermodel is None and bool(is_unknown or is_doubled)


def _off_task(checked: CheckedProof, question: Question) -> Iterator[str]:
    key = question.argument
    for premise in checked.premises:
        if premise not in _as_written(key.premises):
            yield f"{in_symbols(premise)} is not one of the premises."
    if checked.conclusion and checked.conclusion not in _as_written([key.conclusion]):
        yield f"The proof ends with {in_symbols(checked.conclusion)}, and must end with {in_symbols(key.conclusion)}."


def _as_written(formulas: Sequence[Formula]) -> list[Formula]:
    return [*formulas, *map(in_the_system, formulas)]


def _forbidden(checked: CheckedProof, question: Question) -> Iterator[str]:
    for number, line in enumerate(checked.proof.lines, 1):
        if question.rules is not None and line.rule in RULES and line.rule not in question.rules:
            yield f"Line {number}: {line.rule} is not allowed in this question."
