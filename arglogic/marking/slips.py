"""Name the slip in a wrong symbolisation. A slip is named only if undoing it in the answer gives the right formula."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice

from arglogic.errors import InputError, LimitError
from arglogic.logic.diagnosis import Difference
from arglogic.logic.language import (
    AND,
    Comparison,
    Formula,
    Symbol,
    as_tree,
    connect,
    evaluate,
    free_names,
    is_first_order,
    negate,
    rename,
    split,
    with_operands,
)
from arglogic.logic.solving import Budget, Situation, Structure, equivalent, holds

Mended = Iterator[tuple[Formula, str]]
"""Formulas with one slip undone, each with the slip's name."""

_LARGEST = 80  # steps in a formula that is searched for slips
_MOST_TRIES = 300
_MOST_CONJUNCTS = 4
_WORK_LIMIT = 20_000
_OTHER = "other_thing"  # a variable that no answer has

_REVERSED = "The conditional is reversed. 'A if B' is B → A, and 'A only if B' is A → B."
_ONLY_IF = "The conditional is reversed: 'A only if B' is A → B, with what follows 'only if' on the right."
_SCOPE = "A negation has the wrong scope."
_UNIQUENESS = "Uniqueness is missing: 'exactly one' and 'the' also say that any other such thing is that one."
_DISTINCTNESS = "Distinctness is missing: two terms may stand for one thing, unless ¬x = y says otherwise."
_NO_ONE_ELSE = "'No one else' is missing: it must also say that anything of which this holds is that one."


def slip(answer: Formula, right: Formula, differs: Difference, sentence: str = "") -> str:
    """What turns the right formula into the answer, or nothing if no common slip does."""
    if len(answer.postfix) > _LARGEST:
        return ""
    kinds: list[Callable[[Formula], Mended]] = [_of_parts, _of_quantifier, _of_scope, _of_connective, _of_negation]
    if _identities(right):
        # Adding an identity can hide another slip, so it comes first only for an answer that lacks one.
        place = 0 if _identities(answer) < _identities(right) else len(kinds)
        kinds.insert(place, partial(_of_identity, names=sorted(free_names(answer.postfix))))
    tried = set()
    for mended, name in islice((found for kind in kinds for found in _anywhere(answer, kind)), _MOST_TRIES):
        with suppress(LimitError, InputError):
            if (
                mended not in tried
                and _may_be_right(mended, differs)
                and equivalent(mended, right, work_limit=_WORK_LIMIT)
            ):
                return _ONLY_IF if name == _REVERSED and "only if" in sentence.lower() else name
        tried.add(mended)
    return ""


def _may_be_right(mended: Formula, differs: Difference) -> bool:
    """Most changes fail in a situation that tells the answer from the right formula, and that takes no solver."""
    is_too_weak = _value_in(differs.only_argument, mended) is True
    return not is_too_weak and _value_in(differs.only_reference, mended) is not False


def _value_in(situation: "Situation | None", formula: Formula) -> bool | None:
    """None where that would take arithmetic, or values that the situation lacks."""
    if isinstance(situation, dict) and not is_first_order(formula) and situation.keys() >= set(formula.atoms):
        return bool(evaluate(formula, lambda atom: situation[atom.name]) & 1)
    if isinstance(situation, Structure) and not situation.signature:
        return holds(as_tree(formula), {}, situation.interpretation, Budget(work_limit=_WORK_LIMIT))
    return None


def _identities(formula: Formula) -> int:
    return sum(isinstance(step, Comparison) and step.relation in ("=", "!=") for step in formula.postfix)


def _anywhere(formula: Formula, undo: Callable[[Formula], Mended]) -> Mended:
    yield from undo(formula)
    sides = formula.operands
    for place, side in enumerate(sides):
        for mended, name in _anywhere(side, undo):
            yield with_operands(formula, *sides[:place], mended, *sides[place + 1 :]), name


def _of_parts(formula: Formula) -> Mended:
    """These come first, since another change may give the right formula just by making a part idle."""
    if formula.operator == "and":
        yield from ((part, "It has a part too many.") for part in formula.operands)
    if formula.operator == "implies":
        yield connect(AND, formula.operands), "It has → for ∧."
    if formula.operator == "exists" and (body := formula.operands[0]).operator == "implies":
        text = "It has → under ∃. 'Some A is B' is ∃x (A(x) ∧ B(x)); with →, anything that is not A makes it true."
        yield with_operands(formula, connect(AND, body.operands)), text


def _of_connective(formula: Formula) -> Mended:
    match formula.operator, formula.operands:
        case "implies", (left, right):
            yield right.implies(left), _REVERSED
            yield left.iff(right), "It has → for ↔. 'If and only if' goes both ways."
        case "iff", (left, right):
            for half in left.implies(right), right.implies(left):
                yield half, "It has ↔ for →, and so also says the converse."
        case "or", (left, right):
            yield left & right, "It has ∨ for ∧."
        case "and", (left, right):
            yield left | right, "It has ∧ for ∨."
        case "xor", (left, right):
            yield left | right, "'Or' is inclusive here: it allows both."


def _of_quantifier(formula: Formula) -> Mended:
    if not formula.variable:
        return
    variable, (body,), is_universal = formula.variable, formula.operands, formula.operator == "forall"
    if is_universal and body.operator == "and":
        text = "It has ∧ under ∀. 'Every A is B' is ∀x (A(x) → B(x)); with ∧, it says that everything is A."
        *antecedent, consequent = split(body, AND)
        yield Formula.forall(variable, body.operands[0].implies(body.operands[1])), text
        yield Formula.forall(variable, connect(AND, antecedent).implies(consequent)), text
    if body.variable and body.operator != formula.operator:
        yield with_operands(body, with_operands(formula, *body.operands)), "The quantifiers are in the wrong order."
    other = Formula.exists if is_universal else Formula.forall
    yield other(variable, body), "It has ∀ for ∃." if is_universal else "It has ∃ for ∀."


def _of_scope(formula: Formula) -> Mended:
    """A negation moves inward or outward by one place, or past "all A are"."""
    if formula.operator == "not":
        (inner,) = formula.operands
        for mended in _negated_inside(inner):
            yield mended, _SCOPE
        return
    sides = formula.operands
    for place, side in enumerate(sides):
        if side.operator == "not":
            yield ~with_operands(formula, *sides[:place], negate(side), *sides[place + 1 :]), _SCOPE
    if sides[1:] and all(side.operator == "not" for side in sides):
        yield ~with_operands(formula, *map(negate, sides)), _SCOPE
    if formula.variable and len(parts := sides[0].operands) == 2 and parts[1].operator == "not":
        yield ~with_operands(formula, with_operands(sides[0], parts[0], negate(parts[1]))), _SCOPE


def _negated_inside(formula: Formula) -> Iterator[Formula]:
    sides = formula.operands
    if not sides or formula.operator == "not":
        return
    yield with_operands(formula, negate(sides[0]), *sides[1:])
    if sides[1:]:
        yield with_operands(formula, sides[0], negate(sides[1]))
        yield with_operands(formula, *map(negate, sides))
    if formula.variable and len(parts := sides[0].operands) == 2:
        yield with_operands(formula, with_operands(sides[0], parts[0], negate(parts[1])))


def _of_negation(formula: Formula) -> Mended:
    yield negate(formula), "A negation is added." if formula.operator == "not" else "A negation is missing."


def _of_identity(formula: Formula, names: Sequence[str]) -> Mended:
    """`names` are those of the whole answer."""
    for name in set(names).intersection(free_names(formula.postfix)):
        for no_other in _no_other(formula, name):
            yield formula & no_other, _NO_ONE_ELSE
    if not formula.variable:
        return
    variable, (body,) = formula.variable, formula.operands
    if formula.operator == "exists":
        for no_other in _no_other(body, variable):
            yield Formula.exists(variable, body & no_other), _UNIQUENESS
    others = sorted({*free_names(formula.postfix), *names})
    for chosen in dict.fromkeys([*((other,) for other in others), tuple(others)]) if others else ():
        differs = connect(AND, [~Formula.compare(variable, "=", other) for other in chosen])
        yield (
            with_operands(formula, body & differs if formula.operator == "exists" else differs.implies(body)),
            _DISTINCTNESS,
        )
    yield from _all_distinct(formula)


def _no_other(formula: Formula, term: str) -> Iterator[Formula]:
    """That anything is `term` if it meets some of the formula's conjuncts on that term."""
    parts = [part for part in split(formula, AND) if term in free_names(part.postfix)][:_MOST_CONJUNCTS]
    for chosen in (some for size in range(1, len(parts) + 1) for some in combinations(parts, size)):
        described = rename(connect(AND, chosen), {Symbol(term, 0, False): _OTHER})
        yield Formula.forall(_OTHER, described.implies(Formula.compare(_OTHER, "=", term)))


def _all_distinct(formula: Formula) -> Mended:
    """For three or more existential quantifiers in a row."""
    variables, body = [], formula
    while body.operator == "exists":
        variables.append(str(body.variable))
        (body,) = body.operands
    if len(variables) > 2:
        mended = connect(AND, [body, *(~Formula.compare(one, "=", other) for one, other in combinations(variables, 2))])
        for variable in reversed(variables):
            mended = Formula.exists(variable, mended)
        yield mended, _DISTINCTNESS
