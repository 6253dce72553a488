"""The simplest premises that an invalid argument is missing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, islice, permutations

from arglogic.logic.counting import Literal
from arglogic.logic.language import (
    AND,
    IFF,
    THING,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Term,
    atom,
    atoms_of,
    connect,
    denied,
    has_arithmetic,
    has_numbers,
    has_quantifier,
    implies,
    instantiate,
    split,
    symbols_of,
    typed,
)
from arglogic.logic.solving import Budget, Constraints, Situation, solver_for
from arglogic.logic.syntax import Argument

_MOST = 3
_MOST_PREDICATES, _MOST_NAMES = 12, 4  # of a first-order argument, from its conclusion on
_MOST_ATOMS = 40  # for pairs of literals


def missing_premises(argument: Argument, countermodel: Situation, budget: Budget) -> tuple[Formula, ...]:
    """Each is consistent with the premises, and entails the conclusion with them but not without them.

    Those that put the most premises to use come first, and among them the shortest.
    """
    formulas = [*argument.premises, argument.conclusion]
    groups: Iterable[Iterable[Formula]]
    if isinstance(countermodel, dict):
        groups = _candidates(argument, countermodel)
    else:
        groups = [[c for c in group if not countermodel.satisfies(c)] for group in _first_order_candidates(argument)]
        formulas += chain.from_iterable(groups)
    solver = solver_for(formulas, budget)
    premises = [solver.encode(premise) for premise in argument.premises]
    denial = solver.encode(~argument.conclusion)

    def mends(repair: Formula) -> bool:
        literal = solver.encode(repair)
        # A rule that helps only by leaving a class empty is no repair.
        members = map(solver.encode, _subjects([repair, argument.conclusion])) if repair.operator == "forall" else ()
        return (
            not solver.satisfiable([*premises, denial, literal])
            and solver.satisfiable([*premises, literal, *members])
            and solver.satisfiable([denial, literal])
        )

    def premises_used(repair: Formula) -> int:
        constraints = Constraints(solver, argument.premises, premises, ~argument.conclusion, repair)
        constraints.satisfiable(constraints.positions)
        return len(constraints.shrink(constraints.last_core(constraints.positions)))

    for candidates in groups:
        mending = islice((candidate for candidate in candidates if mends(candidate)), 8 * _MOST)
        found: list[Formula] = []
        for repair in sorted(mending, key=lambda repair: -premises_used(repair)):
            # One that implies a better one says nothing new.
            if all(solver.satisfiable([solver.encode(repair & ~other)]) for other in found):
                found.append(repair)
        if found:
            return tuple(found[:_MOST])
    return ()


def _candidates(argument: Argument, countermodel: Mapping[str, bool]) -> Iterator[Iterator[Formula]]:
    """Groups of growing size. A repair has to be false in the countermodel, which fixes its literals' signs."""
    concluded = atoms_of([argument.conclusion])
    atoms = dict.fromkeys((*concluded, *atoms_of(argument.formulas)))
    false = [Literal(one, negated=countermodel[one.name]) for one in atoms]
    conditionals = (_conditional(pair, concluded) for pair in combinations(false[:_MOST_ATOMS], 2))
    yield chain((literal.formula for literal in false), conditionals)
    yield (a.formula & b.formula for a, b in combinations(false[:_MOST_ATOMS], 2))
    yield (connect(IFF, (a.formula, (~b).formula)) for a, b in combinations(false[:_MOST_ATOMS], 2))
    facts = [fact for premise in argument.premises[:_MOST_ATOMS] for fact in split(premise, AND)]
    yield (implies(fact, argument.conclusion) for fact in facts if len(fact.postfix) <= 2)
    if len(argument.premises) <= 3:
        yield iter([implies(connect(AND, argument.premises), argument.conclusion)])


def _first_order_candidates(argument: Argument) -> Iterator[list[Formula]]:
    """First that some class is not empty; then facts, general rules, and that a relation is symmetric or transitive."""
    formulas = [argument.conclusion, *argument.premises]
    symbols = symbols_of(formulas)
    if has_arithmetic(*formulas):
        yield _conditions_of(argument)
        entries = argument.signature.entries
        symbols = [s for s in symbols if s in entries and {THING, TRUTH} >= {*entries[s].arguments, entries[s].result}]
    predicates = [(Term(name).text, arity) for name, arity, is_predicate in symbols if is_predicate][:_MOST_PREDICATES]
    names = [Term(s.name) for s in symbols if not (s.is_predicate or s.arity or s.is_number)][:_MOST_NAMES]
    x, y, z = islice((name for name in ("x", "y", "z", "u", "w", "x1", "x2") if Term(name) not in names), 3)
    classes = [atom(name, x) for name, arity in predicates if arity == 1]
    yield list(
        dict.fromkeys([*(Formula.exists(x, member) for member in classes), *_subjects(formulas)[:_MOST_PREDICATES]])
    )

    facts = [atom(name, *row) for name, arity in predicates if arity < 3 for row in permutations(names, arity)]
    candidates = [literal for fact in facts for literal in (fact, ~fact)]
    candidates += [Formula.forall(x, first.implies(second)) for first, second in permutations(classes, 2)]
    candidates += [Formula.forall(x, first.implies(~second)) for first, second in combinations(classes, 2)]
    if any(isinstance(step, Comparison) and not has_numbers(step) for f in formulas for step in f.postfix):
        candidates += [Formula.compare(first, "!=", second) for first, second in combinations(names, 2)]
    for name in (name for name, arity in predicates if arity == 2):
        xy, yx, yz, xz = (atom(name, *pair) for pair in ((x, y), (y, x), (y, z), (x, z)))
        for body in xy.implies(yx), xy.implies(~yx), Formula.forall(z, (xy & yz).implies(xz)):
            candidates.append(Formula.forall(x, Formula.forall(y, body)))
    yield candidates


def _conditions_of(argument: Argument) -> list[Formula]:
    """The comparisons that the premises mention, each as it is and denied, and said of each thing that is named."""
    signature = argument.signature
    names = [Term(symbol.name) for symbol, entry in signature.entries.items() if entry[:2] == ((), THING)][:_MOST_NAMES]
    found = []
    for premise, converted in zip(argument.premises, typed(argument.premises, signature).formulas, strict=True):
        is_rule = converted.postfix[-1] == Quantifier(True, str(premise.variable), THING)
        for formula in [instantiate(premise, name) for name in names] if is_rule else [premise]:
            if not has_quantifier(formula):
                found += [Formula((step,)) for step in formula.postfix if isinstance(step, Comparison)]
    return [literal for fact in list(dict.fromkeys(found))[:_MOST_PREDICATES] for literal in (fact, denied(fact))]


def _subjects(formulas: Sequence[Formula]) -> list[Formula]:
    """For each `∀x (A -> B)`, that `∃x A`."""
    rules = [
        formula for formula in formulas if formula.operator == "forall" and formula.operands[0].operator == "implies"
    ]
    return [Formula.exists(str(rule.variable), rule.operands[0].operands[0]) for rule in rules]


def _conditional(clause: Sequence[Literal], concluded: Sequence[Atom]) -> Formula:
    """Two literals' disjunction as a conditional: with few negations, and leading to the conclusion."""
    first, second = sorted(clause, key=lambda literal: (not literal.negated, literal.atom in concluded))
    if first.atom in concluded and second.atom not in concluded and len(concluded) == 1:
        first, second = second, first
    return implies((~first).formula, second.formula)
