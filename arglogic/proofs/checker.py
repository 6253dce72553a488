"""Check each line of a proof. This knows nothing of the search or of the solver."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import TYPE_CHECKING, NamedTuple

from arglogic.logic.language import Formula, Quantifier, free_names
from arglogic.proofs.proof import SEPARATOR, Citation, Line
from arglogic.proofs.rules import RULES, Subproof, instance_term

if TYPE_CHECKING:
    from arglogic.logic.solving import Situation

UNFINISHED = "A proof must end"
"""In the cause of each fault that further lines can mend."""
STILL_INDENTED = "The line is still indented"


class Fault(NamedTuple):
    """What is wrong with a line of a proof.

    Attributes:
        line: Its number, from 1.
        cause: In a student's words.
        countermodel: If the line does not follow from those that it may use, a situation that shows it.

    Example:
        >>> check_proof("p -> q :PR\\nq :PR\\np :->E 1, 2").faults[0].countermodel
        {'p': False, 'q': True}
    """

    line: int
    cause: str
    countermodel: "Situation | None" = None


@dataclass
class Scope:
    """The main proof or an open subproof, with what may be cited in it."""

    start: int
    assumptions: list[Formula] = field(default_factory=list)
    citable: dict[Citation, Formula | Subproof | None] = field(default_factory=dict)
    """None stands for what could not be read."""


def faults(lines: Sequence[Line], problems: Mapping[int, str], basic: bool) -> Iterator[tuple[Fault, list[Scope]]]:
    """Each with the scopes that are open at its line. `problems` has the lines that could not be read."""
    scopes = [Scope(0)]
    variables = _variables(lines)
    for number, line in enumerate(lines, 1):
        # An assumption ends any subproof at its own depth.
        while len(scopes) - 1 > max(0, line.depth - (line.rule == "AS")):
            _close(scopes, number - 1, lines)
        if line.rule == SEPARATOR:
            continue
        cause = problems.get(number) or _misplaced(line, lines[: number - 1], len(scopes) - 1)
        if line.rule == "AS" and line.depth:
            scopes.append(Scope(number))
        if line.formula and not cause:
            cause = _unbound(line.formula, variables)
            cause = cause or ("" if line.rule in ("PR", "AS") else unjustified(line, number, scopes, basic))
        if cause:
            yield Fault(number, cause), scopes
        if line.rule in ("PR", "AS") and line.formula:
            scopes[-1].assumptions.append(line.formula)
        scopes[-1].citable[Citation(number)] = line.formula
    if lines[-1].rule == SEPARATOR:
        yield Fault(len(lines), f"{UNFINISHED} with its conclusion."), []
    if len(scopes) > 1:
        cause = f"The subproof that starts on line {scopes[-1].start} is left open. {UNFINISHED} outside it."
        yield Fault(len(lines), cause), []


def _close(scopes: list[Scope], end: int, lines: Sequence[Line]) -> None:
    closed = scopes.pop()
    if Citation(end) in closed.citable:  # a subproof that ends inside another has no result
        first, last = lines[closed.start - 1].formula, lines[end - 1].formula
        scopes[-1].citable[Citation(closed.start, end)] = Subproof(first, last) if first and last else None


def _misplaced(line: Line, earlier: Sequence[Line], depth: int) -> str:
    if line.rule == "AS":
        return "" if line.depth else "An assumption starts a subproof, so it must be indented. A premise takes PR."
    if line.depth > depth:
        return "The line is indented, but a subproof must start with an assumption (AS)."
    if line.rule == "PR" and any(other.rule != "PR" for other in earlier):
        return "Premises must all come first, outside any subproof."
    return ""


def _variables(lines: Sequence[Line]) -> set[str]:
    """The letters that some quantifier binds, unless the argument itself uses them as names."""
    steps = [step for line in lines if line.formula for step in line.formula.postfix]
    bound = {step.variable for step in steps if isinstance(step, Quantifier) and re.fullmatch("[s-z]", step.variable)}
    own = [line.formula for line in lines if line.rule == "PR" or line is lines[-1]]
    return bound - {name for formula in own if formula for name in free_names(formula.postfix)}


def _unbound(formula: Formula, variables: set[str]) -> str:
    free = variables.intersection(free_names(formula.postfix))
    return f"The variable {min(free)} has no quantifier here. Use a name, such as a." if free else ""


def unjustified(line: Line, number: int, scopes: Sequence[Scope], basic: bool) -> str:
    """Why a line's rule and citations do not give its formula, or nothing."""
    if not (rule := RULES.get(line.rule)):
        return f"There is no rule {line.rule[:30]}." if line.rule else "The line needs a rule, as in :→E 1, 2."
    if basic and rule.is_derived:
        return f"{line.rule} is a derived rule, and only the basic ones are allowed."
    cited = []
    for citation in line.citations:
        if not (holders := [scope.citable for scope in scopes if citation in scope.citable]):
            return _out_of_reach(citation, number, scopes)
        cited.append(holders[0][citation])
    if None in cited:
        return "It cites a line that could not be read."
    formulas, subproofs = ([c for c in cited if isinstance(c, kind)] for kind in (Formula, Subproof))
    if line.rule == "∧I" and len(formulas) == 1:
        formulas *= 2
    if (len(formulas), len(subproofs)) != rule[:2]:
        counts = (
            f"{n} {word}{'s' if n > 1 else ''}" for n, word in zip(rule[:2], ("line", "subproof"), strict=True) if n
        )
        return f"{line.rule} must cite {' and '.join(counts) or 'nothing'}: it {rule.use}."
    if not any(rule.fits(line.formula, *a, *b) for a, b in product(permutations(formulas), permutations(subproofs))):
        return f"{line.rule} does not fit: it {rule.use}."
    return _not_fresh(line, cited, scopes) if line.rule in ("∀I", "∃E") else ""


def _out_of_reach(citation: Citation, number: int, scopes: Sequence[Scope]) -> str:
    if citation.last == number - 1 and citation.first == scopes[-1].start:
        return f"{STILL_INDENTED}, so the subproof that it cites is not closed. Move it out of the subproof."
    if not 0 < (citation.last or citation.first) < number:
        return f"It cites line {citation.last or citation.first}, and only an earlier line can be cited."
    if citation.last is None:
        return f"Line {citation} is in a closed subproof, or is no step, so it cannot be cited here."
    return f"Lines {citation} are not a whole subproof that is closed and within reach."


def _not_fresh(line: Line, cited: Sequence[Formula | Subproof | None], scopes: Sequence[Scope]) -> str:
    (formula,), result = (c for c in cited if isinstance(c, Formula)), line.formula
    assert result
    if line.rule == "∀I":
        quantified, term = result, instance_term(result, "forall", formula)
    else:
        (subproof,) = (c for c in cited if isinstance(c, Subproof))
        quantified, term = formula, instance_term(formula, "exists", subproof.assumption)
    assert term
    if quantified.variable not in free_names(quantified.operands[0].postfix):
        return ""
    if term.arguments or term.is_number:
        return f"{line.rule} needs a name, and {term} is none."
    places = {
        "a premise or an open assumption": [assumed for scope in scopes for assumed in scope.assumptions],
        "the quantified formula": [quantified],
        "this line": [result],
    }
    for place, formulas in places.items():
        if any(term.name in free_names(other.postfix) for other in formulas):
            return f"The name {term} is not fresh: it occurs in {place}, so it does not stand for just anything."
    return ""
