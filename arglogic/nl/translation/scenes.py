"""Spell a formula out over a few things, so that each of its parts is a fact that can be said in English."""

from collections.abc import Callable, Mapping, Sequence

from arglogic.errors import LimitError
from arglogic.logic.language import (
    AND,
    FALSE,
    OR,
    TRUE,
    Atom,
    Comparison,
    Formula,
    Step,
    Term,
    as_test,
    connect,
    formula_of,
    has_numbers,
    has_quantifier,
    instantiate,
    operators,
    quote,
    spell_function,
    terms_of,
    with_operands,
)
from arglogic.nl.feedback import in_english, term_in_words

_MOST_STEPS = 5_000


def quantifiers_of(formula: Formula, is_denied: bool = False) -> list[str]:
    """What each amounts to, "forall" or "exists", once negations are moved inward. Under "iff" and "xor" it is both."""
    if not has_quantifier(formula):
        return []
    operands = formula.operands
    match formula.operator:
        case "forall" | "exists":
            is_universal = (formula.operator == "forall") != is_denied
            return ["forall" if is_universal else "exists", *quantifiers_of(operands[0], is_denied)]
        case "not":
            return quantifiers_of(operands[0], not is_denied)
        case "implies":
            return [*quantifiers_of(operands[0], not is_denied), *quantifiers_of(operands[1], is_denied)]
        case "iff" | "xor":
            return [kind for side in operands for denied in (False, True) for kind in quantifiers_of(side, denied)]
    return [kind for operand in operands for kind in quantifiers_of(operand, is_denied)]


def expanded(formula: Formula, things_for: Callable[[str], Sequence[Term]]) -> Formula:
    """Each quantifier becomes an "and" or an "or" over the things for its variable. Raises `LimitError` if too long."""
    if not has_quantifier(formula):
        return formula
    if not formula.variable:
        return with_operands(formula, *(expanded(operand, things_for) for operand in formula.operands))
    cases = [expanded(instantiate(formula, thing), things_for) for thing in things_for(formula.variable)]
    if sum(len(case.postfix) for case in cases) > _MOST_STEPS:
        raise LimitError("the formula is too large to spell out")
    return connect(AND if formula.operator == "forall" else OR, cases)


class Wording:
    """Renames each fact and each quantity of a formula with no quantifier to its English."""

    def __init__(self, meanings: Mapping[str, str], made_up: Sequence[Term]) -> None:
        """The `made_up` things differ from each other and from all that has a name."""
        self._meanings, self._made_up = meanings, frozenset(made_up)
        self._known: dict[Step, Step] = {}

    def of(self, formula: Formula) -> Formula:
        for step in formula.postfix:
            if step not in self._known:
                self._known[step] = self._step(step)
        return Formula(tuple(self._known[step] for step in formula.postfix))

    def _step(self, step: Step) -> Step:
        if isinstance(step, Comparison) and has_numbers(step):
            return Comparison(self._term(step.left), step.relation, self._term(step.right))
        if isinstance(step, Comparison) and step.left == step.right:
            return TRUE
        is_of_names = isinstance(step, Comparison) and not (step.left.arguments or step.right.arguments)
        if is_of_names and not self._made_up.isdisjoint(terms_of(step)):
            return FALSE
        if isinstance(step, Atom | Comparison):
            return Atom(quote(in_english(Formula((step,)), self._meanings, quoting=False)))
        return step

    def _term(self, term: Term) -> Term:
        if term.is_number or term.name in term.sort.values:
            return term
        if term.name == operators.CONDITIONAL:
            test = as_test(self.of(formula_of(term.arguments[0])))
            return Term(term.name, (test, *map(self._term, term.arguments[1:])))
        if term.is_operation:
            return Term(term.name, tuple(map(self._term, term.arguments)))
        return Term(spell_function(term_in_words(term, self._meanings), 0), (), term.sort)
