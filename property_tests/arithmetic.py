"""Random arguments with arithmetic, as trees of their own, and two oracles for them: cvc5, and trying every value."""

import operator
from fractions import Fraction

import cvc5

NAMES = ("a", "b", "c")
RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">": operator.gt}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
FUNCTIONS = {"min": min, "max": max, "abs": abs}
CONNECTIVES = {"&": operator.and_, "|": operator.or_, "->": operator.le, "<->": operator.eq, "~": operator.not_}
_SMT = {"&": "and", "|": "or", "->": "=>", "<->": "=", "~": "not", "!=": "distinct", "∀": "forall", "∃": "exists"}


def term(random, names, size, products):
    if size <= 0:
        return random.choice(names) if random.random() < 0.7 else Fraction(random.randint(-6, 6), random.choice((1, 2)))
    sign = random.choice([*OPERATIONS, "+", "-", *FUNCTIONS])
    left = term(random, names, size - 1, products)
    if sign == "abs":
        return sign, left
    if sign == "/" or (sign == "*" and not products):
        return sign, left, Fraction(random.choice((-2, 2, 3)))
    return sign, left, term(random, names, random.randrange(size), products)


def formula(random, size, names=NAMES, products=False, quantifiers=False):
    if quantifiers and random.random() < 0.4:
        return random.choice("∀∃"), "x", formula(random, size, ("x", "x", *names))
    if size <= 0:
        sides = (term(random, names, random.randint(0, most), products) for most in (2, 1))
        return random.choice(list(RELATIONS)), *sides
    sign = random.choice(list(CONNECTIVES))
    sizes = [size - 1] if sign == "~" else [size - 1, 0]
    return sign, *(formula(random, part, names, products) for part in sizes)


def text(tree):
    if isinstance(tree, Fraction):
        return f"{float(tree):g}"
    if isinstance(tree, str):
        return tree
    sign, *parts = tree
    if sign in FUNCTIONS:
        return f"{sign}({', '.join(map(text, parts))})"
    if sign in "∀∃":
        return f"({sign}{parts[0]} ({parts[0]} + 0 = {parts[0]} & {text(parts[1])}))"  # the sum makes it a number
    return f"~{text(parts[0])}" if sign == "~" else f"({text(parts[0])} {sign} {text(parts[1])})"


def value(tree, values):
    if isinstance(tree, Fraction | str):
        return values.get(tree, tree)
    return (RELATIONS | OPERATIONS | FUNCTIONS | CONNECTIVES)[tree[0]](*(value(part, values) for part in tree[1:]))


def _smtlib(tree, integers):
    if isinstance(tree, Fraction):
        return f"(/ (- 0.0 {max(-tree.numerator, 0)}.0 (- {max(tree.numerator, 0)}.0)) {tree.denominator}.0)"
    if isinstance(tree, str):
        return f"(to_real {tree})" if tree in integers else tree
    sign, parts = tree[0], [_smtlib(part, integers) for part in tree[1:]]
    if sign in ("min", "max"):
        return f"(ite ({'<' if sign == 'min' else '>'} {parts[0]} {parts[1]}) {parts[0]} {parts[1]})"
    return f"({_SMT.get(sign, sign)} {'((x Real)) ' + parts[1] if sign in '∀∃' else ' '.join(parts)})"


def cvc5_answers(script):
    """What cvc5 prints for each check-sat of an SMT-LIB script."""
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("incremental", "false")  # as in the cvc5 command
    solver.setOption("rlimit-per", "100000")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "script")
    printed = []
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, symbols).split()[:1]
    return printed


def cvc5_satisfiable(trees, integers):
    """None if cvc5 gives up."""
    declared = "".join(f"(declare-const {name} {'Int' if name in integers else 'Real'})" for name in NAMES)
    asserted = "".join(f"(assert {_smtlib(tree, integers)})" for tree in trees)
    (answer,) = cvc5_answers(f"(set-logic ALL){declared}{asserted}(check-sat)")
    return {"sat": True, "unsat": False, "unknown": None}[answer]
