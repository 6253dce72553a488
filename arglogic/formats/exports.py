"""An argument in the notation of another tool."""

import re
from collections.abc import Callable

from arglogic.errors import InputError
from arglogic.formats.dimacs import as_dimacs
from arglogic.formats.provers import as_smtlib, as_tptp
from arglogic.logic.argument import Argument, as_argument
from arglogic.logic.formula import Formula
from arglogic.logic.steps import Quantifier
from arglogic.logic.terms import Term
from arglogic.logic.writing import Style, write

_RELATIONS = {"!=": r"\neq", "<=": r"\leq", ">=": r"\geq"}
_LATEX = (r"\top", r"\bot", r"\neg ", r" \land ", r" \oplus ", r" \lor ", r" \to ", r" \leftrightarrow ")
_LATEX_TEXT = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
}


def export(argument: Argument | str, format: str) -> str:
    """Write an argument for another prover, or for a paper.

    Args:
        argument: An argument, or a sequent.
        format: `"tptp"`, `"smtlib"`, `"latex"`, or for a propositional argument `"dimacs"`.

    Raises:
        InputError: If the format is not known, or cannot hold the argument.

    Example:
        >>> print(export("∀x p(x) |- p(a)", "tptp"), end="")
        fof(premise1, axiom, ! [X1] : p(X1)).
        fof(conclusion, conjecture, p(a)).
    """
    if format not in EXPORTS:
        raise InputError(f"the format must be one of {', '.join(EXPORTS)}, not {format!r}")
    return EXPORTS[format](as_argument(argument))


def _as_latex(argument: Argument) -> str:
    def symbol(name: str) -> str:
        if re.fullmatch(r"[A-Za-z]", name):
            return name
        return r"\textit{" + re.sub(r"[\\^~#$%&_{}<>|]", lambda c: _LATEX_TEXT.get(c[0], "\\" + c[0]), name) + "}"

    def term(written: Term) -> str:
        name = written.name if written.is_number else symbol(written.text)
        return f"{name}({', '.join(map(term, written.arguments))})" if written.arguments else name

    def quantifier(step: Quantifier) -> str:
        return "\\" + ("forall " if step.universal else "exists ") + symbol(step.variable) + "\\, "

    style = Style(
        (lambda name: term(Term.of_atom(name))) if argument.is_first_order else symbol,
        _LATEX,
        quantifier,
        lambda left, relation, right: f"{term(left)} {_RELATIONS.get(relation, relation)} {term(right)}",
    )

    def latex(formula: Formula) -> str:
        return write(formula.postfix, style)

    rows = [rf"  {latex(premise)} \\" for premise in argument.premises]
    return "\n".join(
        [r"\[\begin{array}{l}", *rows, r"  \hline", f"  {latex(argument.conclusion)}", "\\end{array}\\]\n"]
    )


EXPORTS: dict[str, Callable[[Argument], str]] = {
    "dimacs": as_dimacs,
    "smtlib": as_smtlib,
    "tptp": as_tptp,
    "latex": _as_latex,
}
