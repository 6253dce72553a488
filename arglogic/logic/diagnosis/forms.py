"""Name an argument's form or fallacy, by matching its formulas against the textbook schemata."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from arglogic.logic.diagnosis.syllogisms import name_syllogism
from arglogic.logic.language import (
    AND,
    IFF,
    IMPLIES,
    NOT,
    Atom,
    Formula,
    Term,
    free_names,
    has_arithmetic,
    implies,
    instantiate,
    negate,
    split,
)
from arglogic.logic.solving import Budget, Status, Verdict, equivalent
from arglogic.logic.syntax import Argument, as_argument

VALID_FORMS = {
    "modus ponens": ["A -> B, A |- B"],
    "modus tollens": ["A -> B, ~B |- ~A"],
    "hypothetical syllogism": ["A -> B, B -> C |- A -> C"],
    "disjunctive syllogism": ["A | B, ~A |- B", "A xor B, ~A |- B"],
    "conjunctive syllogism": ["~(A & B), A |- ~B"],
    "constructive dilemma": ["A -> C, B -> D, A | B |- C | D", "A -> C, B -> C, A | B |- C"],
    "destructive dilemma": ["A -> C, B -> D, ~C | ~D |- ~A | ~B", "A -> C, A -> D, ~C | ~D |- ~A"],
    "bidirectional dilemma": ["A -> C, B -> D, A | ~D |- C | ~B"],
    "proof by cases": ["A -> B, ~A -> B |- B"],
    "reductio ad absurdum": ["A -> B, A -> ~B |- ~A"],
    "contraposition": ["A -> B |- ~B -> ~A"],
    "material implication": ["A -> B |- ~A | B", "~A | B |- A -> B"],
    "De Morgan's law": [
        "~(A & B) |- ~A | ~B",
        "~(A | B) |- ~A & ~B",
        "~A | ~B |- ~(A & B)",
        "~A & ~B |- ~(A | B)",
    ],
}
FALLACIES = {
    "affirming the consequent": ["A -> B, B |- A"],
    "denying the antecedent": ["A -> B, ~A |- ~B"],
    "affirming a disjunct": ["A | B, A |- ~B"],
    "denying a conjunct": ["~(A & B), ~A |- B"],
    "converting a conditional": ["A -> B |- B -> A"],
    "inverting a conditional": ["A -> B |- ~A -> ~B"],
}
BEGGING = "begging the question"

Binding: TypeAlias = dict[Atom, Formula]


def name_form(verdict: Verdict, budget: Budget) -> str | None:
    argument = verdict.argument
    if verdict.status is Status.INCONSISTENT:
        return None
    premises = [argument.premises[p] for p in verdict.support] if verdict.entailed else argument.premises
    parts = dict.fromkeys(part for premise in premises for part in (premise, *split(premise, AND)))
    facts = [fact for part in parts for fact in _directions(part)]
    form = None
    if argument.is_first_order:
        form = name_syllogism(list(parts), argument.conclusion, verdict.entailed, budget)
        facts += _instances(facts, argument.conclusion)
    table = VALID_FORMS if verdict.entailed else FALLACIES
    form = form or next(_fitting(table, facts, argument.conclusion, budget), None)
    # A premise that is the conclusion begs the question, whatever else is said. One that is merely
    # equivalent to it does too, unless the step between them is a law with a name, or a calculation.
    if verdict.entailed and argument.conclusion in argument.premises:
        return BEGGING
    is_a_law = form or has_arithmetic(*argument.formulas)
    if verdict.entailed and not is_a_law and len(premises) == 1 and equivalent(premises[0], argument.conclusion):
        tops = {premises[0].operator, argument.conclusion.operator}
        return "quantifier negation" if tops in ({"not", "forall"}, {"not", "exists"}) else BEGGING
    return form


def _instances(facts: Sequence[Formula], conclusion: Formula) -> list[Formula]:
    """What the general facts say of the thing that the conclusion names, if it names just one."""
    names = free_names(conclusion.postfix)
    general = [fact for fact in facts if fact.operator == "forall"] if len(names) == 1 else []
    return [part for fact in general for part in _directions(instantiate(fact, Term(names[0])))]


def _directions(formula: Formula) -> list[Formula]:
    if formula.postfix[-1] is not IFF:
        return [formula]
    left, right = formula.operands
    return [implies(left, right), implies(right, left)]


def _fitting(
    table: dict[str, list[str]], facts: Sequence[Formula], conclusion: Formula, budget: Budget
) -> Iterator[str]:
    for name, schemata in table.items():
        for schema in map(_schema, schemata):
            for binding in _match(schema.conclusion, conclusion, {}, budget):
                if _found(schema.premises, facts, binding, budget):
                    yield name


@cache
def _schema(sequent: str) -> Argument:
    return as_argument(sequent)


def _found(patterns: Sequence[Formula], facts: Sequence[Formula], binding: Binding, budget: Budget) -> bool:
    return not patterns or any(
        _found(patterns[1:], [*facts[:index], *facts[index + 1 :]], extended, budget)
        for index, fact in enumerate(facts)
        for extended in _match(patterns[0], fact, binding, budget)
    )


def _match(pattern: Formula, formula: Formula, binding: Binding, budget: Budget) -> Iterator[Binding]:
    """Each way to extend the binding so that the pattern is the formula. A letter matches up to equivalence."""
    budget.spend(10 + len(formula.postfix))
    top = pattern.postfix[-1]
    if isinstance(top, Atom):
        if top not in binding:
            yield {**binding, top: formula}
        elif binding[top] == formula or equivalent(binding[top], formula):
            yield binding
    elif top is NOT:
        yield from _match(negate(pattern), negate(formula), binding, budget)
    elif top is formula.postfix[-1]:
        first, second = pattern.operands
        left, right = formula.operands
        for a, b in [(left, right)] if top is IMPLIES else [(left, right), (right, left)]:
            for partial in _match(first, a, binding, budget):
                yield from _match(second, b, partial, budget)
