"""Prove: each line of a proof with its fault, and a hint."""

from pydantic import Field

from arglogic.logic.syntax import Argument, as_argument, grouped_from_left, has_turnstile
from arglogic.marking import as_sequent, read_proof_of
from arglogic.nl.feedback import fault_in_words
from arglogic.proofs import UNFINISHED, check_lines, from_keyboard, hint, in_symbols, in_the_system
from arglogic.service.operations import Records
from arglogic.service.requests import Request
from arglogic.service.setup import Setup


class ProofRequest(Request):
    goal: str = Field(max_length=5_000)
    proof: str = Field(max_length=200_000)
    hint: bool = False


def prove(request: ProofRequest, _: Setup) -> Records:
    goal = _goal_in(request.goal)
    lines, problems = read_proof_of(request.proof, goal) if request.proof.strip() else ([], {})
    found = check_lines(lines, problems, basic=False).faults if lines else ()
    faults = {fault.line: fault_in_words(fault) for fault in found if UNFINISHED not in fault.cause}
    premises = [line.formula for line in lines if line.rule == "PR" and line.formula]
    for number, line in enumerate(lines, 1):
        if goal and line.rule == "PR" and line.formula not in goal.premises:
            faults.setdefault(number, "This is not one of the premises.")
    proved = advice = ""
    if lines and not (found or faults) and (last := lines[-1].formula) and (not goal or last == goal.conclusion):
        proved = as_sequent(Argument(premises, last))
    elif request.hint:
        advice = f"Mend line {min(faults)} first." if faults else hint(lines, goal) if goal else "Give a goal first."
    shown = [
        {
            "depth": line.depth,
            "formula": line.formula and in_symbols(line.formula),
            "rule": line.justification,
            "fault": faults.get(number, ""),
        }
        for number, line in enumerate(lines, 1)
    ]
    return [{"lines": shown, "proved": proved, "hint": advice}]


def _goal_in(text: str) -> Argument | None:
    """It takes the same keyboard spellings as the proof."""
    if not text.strip():
        return None
    goal = as_argument(grouped_from_left(from_keyboard(text if has_turnstile(text) else f"|- {text}")))
    return Argument(map(in_the_system, goal.premises), in_the_system(goal.conclusion))
