"""An argument as a problem for another prover, in SMT-LIB or in TPTP.

Comparisons with numbers become predicates with axioms of order, so the prover needs no arithmetic.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from arglogic.logic.argument import Argument
from arglogic.logic.formula import Formula, atom, substitute
from arglogic.logic.names import spell
from arglogic.logic.rope import Rope, join
from arglogic.logic.steps import Comparison, Connective, Quantifier, arity
from arglogic.logic.symbols import Symbol, symbols_of
from arglogic.logic.terms import Term
from arglogic.logic.variables import with_scopes

_SMTLIB = ("true", "false", "not", "and", "xor", "or", "=>", "=")
_TPTP = ("$true", "$false", "~ ", " & ", " <~> ", " | ", " => ", " <=> ")
_MOST_DROPPED = 200  # premises; their checks take space by the square


class _Language(NamedTuple):
    symbols: Mapping[Symbol, str]
    applied: Callable[[str, list[Rope]], Rope]
    equation: Callable[[Rope, Rope], Rope]
    connected: Callable[[Connective, list[Rope]], Rope]
    quantified: Callable[[bool, str, Rope], Rope]


def as_smtlib(argument: Argument) -> str:
    (*formulas, conclusion), axioms = _reduced(argument)
    if argument.is_first_order:
        symbols = {symbol: f"a{n}" for n, symbol in enumerate(symbols_of([*formulas, conclusion, *axioms]), 1)}
        lines = ["(set-logic UF)", "(declare-sort Thing 0)"]
        for symbol, name in symbols.items():
            sorts = f"({' '.join(['Thing'] * symbol.arity)}) {'Bool' if symbol.is_predicate else 'Thing'}"
            lines.append(f"(declare-fun {name} {sorts}) ; {ascii(symbol.name)[1:-1]}")
    else:  # each atom is a constant, whatever its terms
        plain = {name: f"a{number}" for number, name in enumerate(argument.atoms, 1)}
        lines = [
            "(set-logic QF_UF)",
            *(f"(declare-const {s} Bool) ; {ascii(spell(n))[1:-1]}" for n, s in plain.items()),
        ]
        renaming = {name: atom(symbol) for name, symbol in plain.items()}
        *formulas, conclusion = (substitute(formula, renaming) for formula in (*formulas, conclusion))
        symbols = {Symbol(name, 0, True): name for name in plain.values()}

    def applied(head: str, parts: list[Rope]) -> Rope:
        return ("(", head, *((" ", part) for part in parts), ")") if parts else head

    language = _Language(
        symbols,
        applied,
        lambda left, right: applied("=", [left, right]),
        lambda connective, parts: applied(_SMTLIB[connective], parts),
        lambda universal, name, body: applied("forall" if universal else "exists", [f"(({name} Thing))", body]),
    )
    premises = [f"premise{number}" for number in range(1, len(formulas) + 1)]
    lines += [f"(assert {_written(axiom, language)}) ; about numbers" for axiom in axioms]
    for name, formula in zip([*premises, "conclusion"], (*formulas, conclusion), strict=True):
        lines.append(f"(define-fun {name} () Bool {_written(formula, language)})")
    for dropped in premises if len(premises) <= _MOST_DROPPED else ():
        others = "".join(f"(assert {name}) " for name in premises if name != dropped)
        lines += [f"; sat if {dropped} is needed", f"(push 1) {others}(assert (not conclusion)) (check-sat) (pop 1)"]
    lines += ["; sat if the premises are consistent", *(f"(assert {name})" for name in premises), "(check-sat)"]
    lines += ["; unsat if they entail the conclusion", "(assert (not conclusion))", "(check-sat)"]
    return "\n".join(lines) + "\n"


def as_tptp(argument: Argument) -> str:
    (*premises, conclusion), axioms = _reduced(argument)
    names: dict[str, Symbol] = {}
    for symbol in symbols_of([*premises, conclusion, *axioms]):
        name = Term(symbol.name).text.encode("unicode_escape").decode()
        while name in names:  # provers want one arity for each name
            name += "_"
        names[name] = symbol

    def applied(head: str, parts: list[Rope]) -> Rope:
        return (head, *((", " if n else "(", part) for n, part in enumerate(parts)), ")") if parts else head

    def connected(connective: Connective, parts: list[Rope]) -> Rope:
        return ("(", parts[0], _TPTP[connective], parts[1], ")") if parts[1:] else (_TPTP[connective], *parts)

    language = _Language(
        {symbol: _tptp_word(name) for name, symbol in names.items()},
        applied,
        lambda left, right: ("(", left, " = ", right, ")"),
        connected,
        lambda universal, name, body: (f"{'!' if universal else '?'} [{name}] : ", body),
    )
    lines = [f"fof(numbers{n}, axiom, {_written(axiom, language)})." for n, axiom in enumerate(axioms, 1)]
    lines += [f"fof(premise{n}, axiom, {_written(premise, language)})." for n, premise in enumerate(premises, 1)]
    return "\n".join([*lines, f"fof(conclusion, conjecture, {_written(conclusion, language)}).\n"])


def _tptp_word(name: str) -> str:
    return name if re.fullmatch(r"[a-z]\w*", name) else "'" + re.sub(r"['\\]", r"\\\g<0>", name) + "'"


def _reduced(argument: Argument) -> tuple[list[Formula], list[Formula]]:
    """The premises and the conclusion with no comparison with a number, and the axioms that make up for that."""
    formulas = [*argument.premises, argument.conclusion]
    if not argument.is_first_order:
        return formulas, []
    from arglogic.logic.first_order import Numbers

    numbers = Numbers(formulas)
    return list(map(numbers.reduce, formulas)), list(numbers.axioms())


def _written(formula: Formula, language: _Language) -> str:
    bound_names = dict.fromkeys(step.variable for step in reversed(formula.postfix) if isinstance(step, Quantifier))
    variables = {name: f"X{number}" for number, name in enumerate(bound_names, 1)}

    def written(term: Term, bound: Mapping[str, int], is_predicate: bool = False) -> Rope:
        if not (is_predicate or term.arguments) and bound[term.name]:
            return variables[term.name]
        head = language.symbols[Symbol(term.name, len(term.arguments), is_predicate)]
        return language.applied(head, [written(argument, bound) for argument in term.arguments])

    leaves = []
    for step, bound in with_scopes(formula.postfix):
        if isinstance(step, str):
            leaves.append(written(Term.of_atom(step), bound, is_predicate=True))
        elif isinstance(step, Comparison):
            leaves.append(language.equation(written(step.left, bound), written(step.right, bound)))
    stack: list[Rope] = []
    for step in formula.postfix:
        if isinstance(step, Quantifier):
            stack[-1] = language.quantified(step.universal, variables[step.variable], stack[-1])
        elif isinstance(step, Connective):
            start = len(stack) - arity(step)
            stack[start:] = [language.connected(step, stack[start:])]
        else:
            stack.append(leaves.pop())
    return join(stack[0])
