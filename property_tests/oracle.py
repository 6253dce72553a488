"""The definitions, by truth tables and brute force. Nothing here uses the solver or the counter."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

from arglogic.logic.language import Connective, fold

_TRUTH = {
    Connective.TRUE: lambda: True,
    Connective.FALSE: lambda: False,
    Connective.NOT: lambda a: not a,
    Connective.AND: lambda a, b: a and b,
    Connective.OR: lambda a, b: a or b,
    Connective.XOR: lambda a, b: a != b,
    Connective.IMPLIES: lambda a, b: b or not a,
    Connective.IFF: lambda a, b: a == b,
}


def holds(formula, assignment):
    return fold(formula, lambda atom: assignment[atom.name], lambda connective, values: _TRUTH[connective](*values))


@cache
def rows(atoms):
    return [dict(zip(atoms, values, strict=True)) for values in product((False, True), repeat=len(atoms))]


@cache
def models(formula, atoms):
    return frozenset(index for index, row in enumerate(rows(atoms)) if holds(formula, row))


def joint_models(formulas, atoms):
    return frozenset(range(2 ** len(atoms))).intersection(*(models(formula, atoms) for formula in formulas))


def entails(premises, conclusion, atoms):
    return joint_models(premises, atoms) <= models(conclusion, atoms)


def minimal_subsets(size, test):
    found = []
    for length in range(size + 1):
        for subset in combinations(range(size), length):
            if not any(set(smaller) <= set(subset) for smaller in found) and test(subset):
                found.append(subset)
    return sorted(found)


def status(argument):
    premises, atoms = argument.premises, argument.atoms
    if not joint_models(premises, atoms):
        return "inconsistent"
    if not entails(premises, argument.conclusion, atoms):
        return "invalid"
    return "redundant" if dispensable(argument) else "valid"


def dispensable(argument):
    premises, conclusion, atoms = argument.premises, argument.conclusion, argument.atoms
    return tuple(p for p in range(len(premises)) if entails(premises[:p] + premises[p + 1 :], conclusion, atoms))


def dependent_literals(formula):
    """Pairs of an atom and the value that makes the literal true."""
    return {
        (name, row[name])
        for row in rows(formula.atoms)
        for name in row
        if holds(formula, row) and not holds(formula, {**row, name: not row[name]})
    }


def entailed_clauses(formula, atoms):
    """The models of each entailed clause over the dependent literals, the tautology aside."""
    literals = dependent_literals(formula)
    clauses = {
        frozenset(index for index, row in enumerate(rows(atoms)) if any(row[n] == v for n, v in clause))
        for length in range(len(literals) + 1)
        for clause in combinations(literals, length)
    }
    return {clause for clause in clauses if models(formula, atoms) <= clause and len(clause) < 2 ** len(atoms)}


def prime_implicates(formula, atoms):
    clauses = entailed_clauses(formula, atoms)
    return {clause for clause in clauses if not any(other < clause for other in clauses)}


def consequences(formula, atoms):
    found = set()
    for clause in entailed_clauses(formula, atoms):
        found |= {clause, *(clause & other for other in found)}
    return found


def jaccard(a, b):
    return Fraction(len(a & b), len(a | b)) if a | b else Fraction(1)


def premise_classes(argument, atoms):
    return {models(premise, atoms) for premise in argument.premises}


def similarity(a, b, sigma, content=consequences):
    atoms = tuple(sorted({*a.atoms, *b.atoms}))
    premises = jaccard(premise_classes(a, atoms), premise_classes(b, atoms))
    return sigma * premises + (1 - sigma) * jaccard(content(a.conclusion, atoms), content(b.conclusion, atoms))


def equivalent_arguments(a, b):
    atoms = tuple(sorted({*a.atoms, *b.atoms}))
    same_premises = premise_classes(a, atoms) == premise_classes(b, atoms)
    return same_premises and models(a.conclusion, atoms) == models(b.conclusion, atoms)
