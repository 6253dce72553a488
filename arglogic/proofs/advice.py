"""Check a proof, and say of each faulty step what would mend it, or why nothing would."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice, product

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import Formula
from arglogic.logic.solving import Budget, solver_for
from arglogic.logic.syntax import Notation
from arglogic.proofs.checker import STILL_INDENTED, Fault, Scope, faults, unjustified
from arglogic.proofs.proof import Citation, Line, Proof
from arglogic.proofs.reading import read_proof
from arglogic.proofs.rules import RULES

_ADVISED = 10  # faults in one proof
_TRIES = 300  # choices of citations for one rule
_WORK_LIMIT = 100_000


@dataclass(frozen=True)
class CheckedProof:
    """What `check_proof` found. It is true if there is no fault.

    Attributes:
        premises: The formulas of the `PR` lines.
        conclusion: That of the last line, or None if it cannot be read.
        faults: In the order of their lines.
        proof: The proof as it was read.

    Example:
        >>> bool(check_proof("p :PR\\np | q :|I 1"))
        True
    """

    premises: tuple[Formula, ...]
    conclusion: Formula | None
    faults: tuple[Fault, ...]
    proof: Proof

    def __bool__(self) -> bool:
        return not self.faults


def check_proof(text: str | Proof, *, basic: bool = False, notation: Notation = "standard") -> CheckedProof:
    """Check a Fitch proof in the system of *forall x: Calgary*.

    Args:
        text: A line for each step, as `formula :RULE citations` or in another layout of docs/proofs.md.
        basic: Whether to refuse the derived rules.
        notation: As in `parse`.

    Raises:
        InputError: If the proof is empty or too long. A line that cannot be read is a fault, and no error.

    Example:
        >>> print(check_proof("p -> q :PR\\n~q :PR\\n~p :->E 1, 2").faults[0].cause)
        →E does not fit: it gives B from A → B and A. The step is sound, and MT 1, 2 would do.
    """
    if not isinstance(text, str | Proof):
        raise InputError(f"expected the text of a proof, not {type(text).__name__}")
    return check_lines(*read_proof(str(text), notation), basic)


def check_lines(lines: Sequence[Line], problems: Mapping[int, str], basic: bool) -> CheckedProof:
    found: list[Fault] = []
    for fault, scopes in faults(lines, problems, basic):
        line = lines[fault.line - 1]
        is_step = (
            scopes
            and line.rule not in ("PR", "AS")
            and len(found) < _ADVISED
            and fault.line < min(problems, default=len(lines) + 1)
        )
        found.append(_advised(fault, line, scopes, basic) if is_step else fault)
    premises = tuple(line.formula for line in lines if line.rule == "PR" and line.formula)
    return CheckedProof(premises, lines[-1].formula, tuple(found), Proof(tuple(lines)))


def _advised(fault: Fault, line: Line, scopes: Sequence[Scope], basic: bool) -> Fault:
    if not line.formula or STILL_INDENTED in fault.cause or not unjustified(line, fault.line, scopes, basic):
        return fault
    for mended in justifications(line, scopes):
        if not unjustified(mended, fault.line, scopes, basic):
            return fault._replace(cause=f"{fault.cause} The step is sound, and {mended.justification} would do.")
    usable = [cited for scope in scopes for cited in scope.citable.values() if isinstance(cited, Formula)]
    with suppress(LimitError, InputError):
        solver = solver_for([*usable, line.formula], Budget(work_limit=_WORK_LIMIT))
        if solver.satisfiable([solver.encode(formula) for formula in (*usable, ~line.formula)]):
            return Fault(fault.line, f"{fault.cause} The line does not follow at all.", solver.model())
        return fault._replace(cause=f"{fault.cause} The line does follow, but it takes more than one step.")
    return fault


def justifications(line: Line, scopes: Sequence[Scope]) -> Iterator[Line]:
    """Other rules with the same citations come first, then the same rule with others."""
    yield from (line._replace(rule=name) for name in RULES)
    latest = sorted((citation for scope in scopes for citation in scope.citable), key=lambda c: -c.first)
    formulas, subproofs = ([c for c in latest if (c.last is None) == is_line] for is_line in (True, False))
    for name in sorted(RULES, key=lambda name: name != line.rule):
        choices = product(
            combinations(formulas[:25], RULES[name].lines), combinations(subproofs[:6], RULES[name].subproofs)
        )
        for cited in islice(choices, _TRIES):
            citations: list[Citation] = sorted((*cited[0], *cited[1]), key=lambda citation: citation.first)
            yield line._replace(rule=name, citations=tuple(citations))
