"""Suggest the next line of an unfinished proof."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import BOTTOM, TOP, Formula, Term, free_names, instantiate
from arglogic.logic.solving import verify
from arglogic.logic.syntax import Argument
from arglogic.proofs.advice import justifications
from arglogic.proofs.checker import Scope, faults, unjustified
from arglogic.proofs.proof import Citation, Line, in_symbols
from arglogic.proofs.prover import prove
from arglogic.proofs.rules import Subproof, instance_term, parts

_WORK_LIMIT = 300_000
_MOST_AIMS = 500
_MOST_PLANS = 8
_NO_PROOF = "What you aim for does not follow from here."


def hint(lines: Sequence[Line], goal: Argument) -> str:
    """The lines must have no fault, though subproofs may be open."""
    if all(line.rule == "PR" for line in lines):
        written = {line.formula for line in lines}
        if missing := [premise for premise in goal.premises if premise not in written]:
            if _is_invalid(goal):
                return _NO_PROOF
            return f"Write the premise: {in_symbols(missing[0])} :PR"
    try:
        plan = _plan_followed(lines, goal.conclusion)
    except InputError:
        return _NO_PROOF if _is_invalid(goal) else _wrong_turn(lines, goal)
    except LimitError:
        return "No next step was found."
    line, number = plan[len(lines)], len(lines) + 1
    said = f"write {in_symbols(line.formula or TOP)} :{line.justification}"
    if line.rule == "AS":
        last = next(cited.last for each in plan for cited in each.citations if cited.first == number and cited.last)
        said = f"start a subproof that aims for {in_symbols(plan[last - 1].formula or TOP)}, and {said}"
    ends = lines and line.depth - (line.rule == "AS") < lines[-1].depth
    return f"End the subproof. Then {said}" if ends else said[0].upper() + said[1:]


def _wrong_turn(lines: Sequence[Line], goal: Argument) -> str:
    """The goal follows, and not from here. So a premise is missing, or an open assumption is of no use."""
    written = {line.formula for line in lines if line.rule == "PR"}
    if missing := [premise for premise in goal.premises if premise not in written]:
        return f"A premise is missing. Write it with the others, at the top: {in_symbols(missing[0])} :PR"
    innermost = _scopes(lines, lines[-1].depth)[-1]
    if not innermost.start:
        return _NO_PROOF
    assumption, instead = in_symbols(innermost.assumptions[0]), hint(lines[: innermost.start - 1], goal)
    return f"Assuming {assumption} leads nowhere, so delete line {innermost.start} and any after it. {instead}"


def _is_invalid(goal: Argument) -> bool:
    with suppress(LimitError):
        return verify(goal, work_limit=_WORK_LIMIT).status == "invalid"
    return False


def _plan_followed(lines: Sequence[Line], conclusion: Formula) -> list[Line]:
    """The plan from the last line at which the student left one. A new plan at each line might never end."""
    start = sum(line.rule == "PR" for line in lines)
    for _ in range(_MOST_PLANS):
        plan = _plan(lines[:start], conclusion)
        pairs = zip(lines, plan, strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0][:2] == pair[1][:2], pairs))
        if same == len(lines) < len(plan):
            return plan
        start = min(same + (same < len(plan)), len(lines))
    return _plan(lines, conclusion)


def _plan(lines: Sequence[Line], conclusion: Formula) -> list[Line]:
    """These lines, and then those that reach the aim of the innermost unfinished subproof."""
    scopes = _scopes(lines, lines[-1].depth if lines else 0)
    aims = [conclusion]
    for scope in scopes[1:]:
        aims.append(_aim(scope.assumptions[0], aims[-1]))
    if scopes[1:] and lines[-1].formula == aims[-1]:
        conditional = scopes[-1].assumptions[0].implies(aims[-1])
        scopes, aims = _scopes(lines, len(scopes) - 2), aims[:-1]
        # The prover would choose a name of its own, and so start the subproof again.
        if aims[-1].variable and conditional in _instances(aims[-1], conditional):
            aims[-1] = conditional
    return [*lines, *_steps(scopes, aims[-1], len(lines))]


def _scopes(lines: Sequence[Line], depth: int) -> list[Scope]:
    """The checker gives them with each fault, and so with a further line that has no rule."""
    found = faults([*lines, Line(depth, TOP, "")], {}, basic=False)
    return next(scopes for fault, scopes in found if fault.line > len(lines))


def _aim(assumption: Formula, outer: Formula) -> Formula:
    """What a subproof with this assumption is likely for. In a proof by cases, that is the outer aim itself."""
    for part in _instances(outer, assumption):
        if part.operator == "implies" and part.operands[0] == assumption:
            return part.operands[1]
        if part.operator == "iff" and assumption in part.operands:
            return part.operands[part.operands[0] == assumption]
        if assumption == ~part or part == ~assumption:
            return BOTTOM
    return outer


def _instances(formula: Formula, assumption: Formula) -> Iterator[Formula]:
    """Its parts, with the assumption's names for the variables."""
    names = [Term(name) for name in free_names(assumption.postfix)]
    waiting = [formula]
    for _, part in zip(range(_MOST_AIMS), waiting, strict=False):
        yield part
        waiting += [instantiate(part, name) for name in names] if part.variable else part.operands


def _steps(scopes: Sequence[Scope], aim: Formula, written: int) -> list[Line]:
    """A proof from the usable lines, without what is there already, and numbered to follow the `written` lines."""
    depth = len(scopes) - 1
    for line in justifications(Line(depth, aim, "R"), scopes):
        if not unjustified(line, written + 1, scopes, basic=False):
            return [line]
    usable = {cited: citation for scope in scopes for citation, cited in scope.citable.items() if cited}
    assumed = [scope.assumptions[0] for scope in scopes[1:]]
    given = [each for each in usable if isinstance(each, Formula) and not _is_opened(each, assumed)]
    lines = prove(Argument(given, aim), work_limit=_WORK_LIMIT).lines
    ends = {citation.first: citation.last for line in lines for citation in line.citations if citation.last}
    numbers: dict[int, int] = {}
    steps: list[Line] = []
    skipped = 0  # up to this line
    for number, line in enumerate(lines, 1):
        if not line.formula or number <= skipped:
            continue
        result = lines[ends[number] - 1].formula if line.rule == "AS" else None
        known = usable.get(Subproof(line.formula, result) if result else line.formula)
        if known and line.depth == (line.rule == "AS") and number < len(lines):
            skipped = ends[number] if result else number
            numbers |= {skipped: known.last or known.first, number: known.first}
        else:
            cited = (Citation(numbers[first], last and numbers[last]) for first, last in line.citations)
            steps.append(Line(depth + line.depth, line.formula, line.rule, tuple(cited)))
            numbers[number] = written + len(steps)
    return steps


def _is_opened(formula: Formula, assumed: Sequence[Formula]) -> bool:
    """An open assumption is one of its cases, and so says all that it does."""
    return any(each in parts(formula, "or") or instance_term(formula, "exists", each) for each in assumed)
