"""An argument in the notation of another tool."""

import json
import logging
import re
from collections.abc import Callable
from functools import partial

from arglogic.errors import InputError
from arglogic.formats.arguments.dimacs import as_dimacs
from arglogic.formats.arguments.smtlib import as_smtlib
from arglogic.formats.arguments.tptp_writer import as_tptp
from arglogic.formats.graphs.aif import as_aif
from arglogic.graphs import Graph
from arglogic.logic.language import Formula, Quantifier, Style, Term, infix, write
from arglogic.logic.syntax import Argument, as_argument
from arglogic.proofs import Proof, as_fitch, for_carnap, prove, with_letters

logger = logging.getLogger("arglogic")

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


def export(argument: Argument | Graph | str, format: str) -> str:
    """Write an argument for another prover, or for a paper.

    Args:
        argument: An argument, a sequent, or a graph.
        format: `"tptp"`, `"smtlib"`, `"latex"`, or for a propositional argument `"dimacs"`. With `"carnap"` or
            `"fitch"` it is a proof of the argument, as text for Carnap or as LaTeX for the `fitch` package.
            A graph takes `"aif"` or `"argdown"`.

    Raises:
        InputError: If the format is not known, or cannot hold the argument.

    Example:
        >>> print(export("∀x p(x) |- p(a)", "tptp"), end="")
        fof(premise1, axiom, ! [X1] : p(X1)).
        fof(conclusion, conjecture, p(a)).
    """
    if isinstance(argument, Graph) != (format in ("aif", "argdown")):
        raise InputError("'aif' and 'argdown' are the formats for a graph, and for nothing else")
    if isinstance(argument, Graph):
        from arglogic.formats.graphs.argdown.writer import as_argdown

        return as_argdown(argument) if format == "argdown" else json.dumps(as_aif(argument), ensure_ascii=False) + "\n"
    if format not in EXPORTS:
        raise InputError(f"the format must be one of {', '.join(EXPORTS)}, not {format!r}")
    return EXPORTS[format](as_argument(argument))


def _latex(formula: Formula, has_terms: bool, every_bracket: bool = False) -> str:
    def symbol(name: str) -> str:
        if re.fullmatch(r"[A-Za-z]", name):
            return name
        return r"\textit{" + re.sub(r"[\\^~#$%&_{}<>|]", lambda c: _LATEX_TEXT.get(c[0], "\\" + c[0]), name) + "}"

    def term(written: Term) -> str:
        if written.is_number:
            digits, _, unit = written.name.partition(" ")
            number = rf"\text{{{digits}}}" if written.amount.is_date else digits.replace("%", r"\%")
            return rf"{number}\,{symbol(unit)}" if unit else number
        if calculation := infix(written, term, {"*": r"\times"}):
            return calculation
        name = symbol(written.text)
        return f"{name}({', '.join(map(term, written.arguments))})" if written.arguments else name

    def quantifier(step: Quantifier) -> str:
        return "\\" + ("forall " if step.universal else "exists ") + symbol(step.variable) + "\\, "

    style = Style(
        lambda atom: term(Term(*atom)) if has_terms else symbol(atom.name),
        _LATEX,
        quantifier,
        lambda left, relation, right: f"{term(left)} {_RELATIONS.get(relation, relation)} {term(right)}",
    )
    return write(formula.postfix, style._replace(every_bracket=every_bracket))


def _as_carnap(argument: Argument) -> str:
    proof, letters = with_letters(_proof(argument))
    if letters:
        logger.warning(
            "Carnap takes single letters, so %s", ", ".join(f"{to} is {s.name}" for s, to in letters.items())
        )
    return f"{for_carnap(proof)}\n"


def _as_fitch(argument: Argument) -> str:
    return as_fitch(_proof(argument), partial(_latex, has_terms=argument.is_first_order, every_bracket=True))


def _proof(argument: Argument) -> Proof:
    proof = prove(argument)
    for note in proof.notes:
        logger.warning("%s", note)
    return proof


def _as_latex(argument: Argument) -> str:
    latex = partial(_latex, has_terms=argument.is_first_order)
    rows = [rf"  {latex(premise)} \\" for premise in argument.premises]
    return "\n".join(
        [r"\[\begin{array}{l}", *rows, r"  \hline", f"  {latex(argument.conclusion)}", "\\end{array}\\]\n"]
    )


EXPORTS: dict[str, Callable[[Argument], str]] = {
    "dimacs": as_dimacs,
    "smtlib": as_smtlib,
    "tptp": as_tptp,
    "latex": _as_latex,
    "carnap": _as_carnap,
    "fitch": _as_fitch,
}
