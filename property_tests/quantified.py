"""Random first-order formulas, and two oracles for them: Z3, and a walk through every small structure."""

from itertools import product

import z3

from arglogic import Argument, Formula, Term

FULL = {"predicates": {"P": 1, "Q": 1, "R": 2, "p": 0}, "names": "ab", "functions": "f", "identity": True}
SMALL = {"predicates": {"P": 1, "R": 2}, "names": "a", "functions": "", "identity": True}
MONADIC = {"predicates": {"P": 1, "Q": 1, "S": 1}, "names": "a", "functions": "", "identity": False}
QUANTITIES = {**MONADIC, "names": "ab", "identity": True, "compared": ["age", "size"]}
NUMERALS = {**MONADIC, "names": ["a", "1", "2.5"], "identity": True}


def term(random, language, variables):
    name = Term(random.choice([*language["names"], *variables * 3]))
    return (
        Term(random.choice(language["functions"]), (name,))
        if language["functions"] and random.random() < 0.15
        else name
    )


def formula(random, language=FULL, size=4, variables=()):
    choice = random.random()
    if size <= 0:
        if "compared" in language and choice < 0.5:
            left, function = term(random, language, variables), random.choice(language["compared"])
            relation = random.choice(["<", "<=", "=", "!=", ">", ">="])
            return Formula.compare(Term(function, (left,)), relation, random.choice([1, 2, 2.5]))
        if language["identity"] and choice > 0.8:
            left, right = term(random, language, variables), term(random, language, variables)
            if not (left.is_number or right.is_number):  # or the other would be a number too
                return Formula.compare(left, "=", right)
        name, arity = random.choice(list(language["predicates"].items()))
        return Formula.atom(name, *(term(random, language, variables) for _ in range(arity)))
    if choice < (0.3 if variables else 0.6):
        variable = random.choice("xyz")
        body = formula(random, language, size - 1, (*variables, variable))
        return random.choice([Formula.forall, Formula.exists])(variable, body)
    if random.random() < 0.25:
        return ~formula(random, language, size - 1, variables)
    left = random.randrange(size)
    join = random.choice([Formula.__and__, Formula.__or__, Formula.implies] * 2 + [Formula.iff, Formula.__xor__])
    return join(formula(random, language, left, variables), formula(random, language, size - 1 - left, variables))


def argument(random, language=FULL, size=4):
    """One with a quantifier, as numbers and names mean less without."""
    while True:
        formulas = [formula(random, language, random.randint(0, size)) for _ in range(random.randint(1, 5))]
        if (made := Argument(formulas[:-1], formulas[-1])).is_first_order:
            return made


_CONNECTIVES = {
    "not": z3.Not,
    "and": z3.And,
    "or": z3.Or,
    "xor": z3.Xor,
    "implies": z3.Implies,
    "iff": z3.BoolRef.__eq__,
}
_RELATIONS = {"=": "__eq__", "<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}
_THING = z3.DeclareSort("Thing")


def to_z3(part, quantities=()):
    """A quantity is a function to the reals."""

    def thing(term):
        sort = z3.RealSort() if term.name in quantities else _THING
        return z3.Function(term.name, *[_THING] * len(term.arguments), sort)(*map(thing, term.arguments))

    operands = [to_z3(operand, quantities) for operand in part.operands]
    if part.operator == "atom":
        return z3.Function(part.predicate, *[_THING] * len(part.terms), z3.BoolSort())(*map(thing, part.terms))
    if part.variable:
        return (z3.ForAll if part.operator == "forall" else z3.Exists)([thing(Term(part.variable))], operands[0])
    if part.operator in ("true", "false"):
        return z3.BoolVal(part.operator == "true")
    if part.operator in _CONNECTIVES:
        return _CONNECTIVES[part.operator](*operands)
    left, right = part.terms
    if left.name not in quantities:
        return thing(left) == thing(right)
    return getattr(thing(left), _RELATIONS[part.operator])(z3.RealVal(right.name))


def number_axioms(formulas):
    """Numerals that stand as things are distinct."""
    terms = {inner for f in formulas for part in f.walk() for outer in part.terms for inner in outer.walk()}
    numerals = sorted(term.name for term in terms if term.is_number)
    return [z3.Distinct(*(z3.Const(name, _THING) for name in numerals))] if numerals else []


def z3_satisfiable(formulas, quantities=(), axioms=()):
    """None if Z3 gives up."""
    solver = z3.Solver()
    solver.set("rlimit", 300_000)
    solver.add(*axioms, *(to_z3(f, quantities) for f in formulas))
    return {"sat": True, "unsat": False}.get(str(solver.check()))


def structures(size):
    """All those of the language SMALL."""
    things = range(size)
    rows = [(thing,) for thing in things] + list(product(things, repeat=2))
    for name, truths in product(things, product((False, True), repeat=len(rows))):
        yield things, {"a": name}, {row for row, true in zip(rows, truths, strict=True) if true}


def holds(part, things, values, facts):
    """In SMALL a row's length tells its predicate."""
    if part.variable:
        cases = (holds(part.operands[0], things, {**values, part.variable: thing}, facts) for thing in things)
        return all(cases) if part.operator == "forall" else any(cases)
    if not part.operands:
        row = tuple(values[term.name] for term in part.terms)
        return row in facts if part.operator == "atom" else row[0] == row[1]
    first, *others = (holds(operand, things, values, facts) for operand in part.operands)
    if not others:
        return not first
    last = others[0]
    return {"and": first and last, "or": first or last, "xor": first != last, "iff": first == last}.get(
        part.operator, not first or last
    )


def disguised(random, part, names=None):
    """An equivalent formula: other variables, operands turned round, and each quantifier as its dual."""
    names = names or {}
    if part.variable:
        new = f"w{len(names)}_{random.randrange(10**6)}"
        body = disguised(random, part.operands[0], {**names, part.variable: new})
        same, dual = (Formula.forall, Formula.exists)[:: 1 if part.operator == "forall" else -1]
        return same(new, body) if random.random() < 0.5 else ~dual(new, ~body)
    if not part.operands:

        def renamed(term):
            return Term(
                term.name if term.arguments else names.get(term.name, term.name), tuple(map(renamed, term.arguments))
            )

        terms = list(map(renamed, part.terms))
        return Formula.atom(part.predicate, *terms) if part.predicate else Formula.compare(terms[1], "=", terms[0])
    first, *others = (disguised(random, operand, names) for operand in part.operands)
    if not others:
        return ~first
    last = others[0]
    ways = {"and": last & first, "or": ~(~last & ~first), "xor": last ^ first, "iff": last.iff(first)}
    return ways.get(part.operator, (~last).implies(~first))
