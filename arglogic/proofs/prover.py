"""From an argument to a proof that the checker has passed."""

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import (
    BOTTOM,
    TRUE,
    XOR,
    Formula,
    Quantifier,
    has_arithmetic,
    symbols_of,
    without_sorts,
)
from arglogic.logic.solving import WORK_LIMIT, Budget, Status, verify
from arglogic.logic.syntax import Argument, as_argument
from arglogic.proofs.checker import faults
from arglogic.proofs.derivation import by
from arglogic.proofs.facts import Facts
from arglogic.proofs.layout import lay_out
from arglogic.proofs.proof import Proof
from arglogic.proofs.reading import read_proof
from arglogic.proofs.search import Search

MAX_LINES = 500
MAX_SIZE = 500
"""Atoms and connectives in one formula."""

_REWRITTEN = {
    XOR: "The proof system has no ⊕, so A ⊕ B is written as (A ∨ B) ∧ ¬(A ∧ B).",
    TRUE: "The proof system has no ⊤, so it is written as ¬⊥.",
}


def prove(argument: Argument | str, *, timeout: float | None = None, work_limit: int | None = None) -> Proof:
    """Find a Fitch proof in the system of *forall x: Calgary*. It has passed `check_proof`.

    Args:
        argument: An argument, or a sequent.
        timeout: The most seconds for the verdict, and then for the search.
        work_limit: Likewise in steps. The default is 2,000,000.

    Raises:
        InputError: If the conclusion does not follow.
        LimitError: If it does, but no proof of at most 500 lines is found within the limits, or arithmetic is needed.

    Example:
        >>> print(prove("p -> q, q -> r |- p -> r"))
        p → q :PR
        q → r :PR
            p :AS
            q :→E 1, 3
            r :→E 2, 4
        p → r :→I 3-5
    """
    argument = as_argument(argument)
    verdict = verify(argument, timeout=timeout, work_limit=work_limit)
    if verdict.status is Status.INVALID:
        raise InputError("the conclusion does not follow, so there is no proof", "verify() gives a countermodel.")
    # The proof system has no sorts, so a proof must not need them.
    given = [without_sorts(formula) for formula in argument.formulas]
    steps = {step for formula in given for step in formula.postfix}
    taken = {symbol.name for symbol in symbols_of(given)} | {s.variable for s in steps if isinstance(s, Quantifier)}
    budget = Budget(timeout=timeout, work_limit=work_limit or WORK_LIMIT)
    try:
        *formulas, conclusion = map(in_the_system, given)
        premises = [by("PR", formula) for formula in formulas]
        facts = Facts(budget).plus(*(premises[position] for position in (*verdict.support, *verdict.conflict)))
        lines = lay_out(premises, Search(taken, budget).derive(conclusion, facts))
    except (LimitError, RecursionError) as error:
        if has_arithmetic(*argument.formulas):
            raise LimitError("no proof was found, and the proof system has no rules for arithmetic") from None
        raise LimitError(f"no proof was found: {getattr(error, 'cause', 'it would be nested too deeply')}") from None
    if len(lines) > MAX_LINES:
        raise LimitError(f"the proof that was found has {len(lines):,} lines, and the limit is {MAX_LINES}")
    proof = Proof(lines, argument.meanings, tuple(note for step, note in _REWRITTEN.items() if step in steps))
    _confirm(proof, formulas, conclusion)
    return proof


def _confirm(proof: Proof, premises: list[Formula], conclusion: Formula) -> None:
    """Check the text, which is what the user gets."""
    lines, problems = read_proof(str(proof))
    if found := next(faults(lines, problems, basic=False), None):
        raise LimitError("the proof that was found did not pass the checker", f"Line {found[0].line}: {found[0].cause}")
    if [line.formula for line in lines if line.rule == "PR"] != premises or lines[-1].formula != conclusion:
        raise LimitError("the proof that was found does not read back as one of this argument")


def in_the_system(formula: Formula) -> Formula:
    """Without ⊕ and ⊤."""
    if len(formula.postfix) > MAX_SIZE:
        raise LimitError(f"a formula has more than {MAX_SIZE} parts")
    if formula.operator == "true":
        return ~BOTTOM
    sides = list(map(in_the_system, formula.operands))
    if formula.operator == "xor":
        formula = (sides[0] | sides[1]) & ~(sides[0] & sides[1])
    else:
        formula = Formula((*(step for side in sides for step in side.postfix), formula.postfix[-1]))
    if len(formula.postfix) > MAX_SIZE:
        raise LimitError(f"without ⊕, a formula has more than {MAX_SIZE} parts")
    return formula
