"""How a question is put to a student, without its answer."""

from arglogic.logic.syntax import Argument
from arglogic.marking.expressions import in_the_books_signs
from arglogic.marking.questions import SIGNS, Question
from arglogic.proofs import RULES, in_symbols, in_the_system

_PROOF = "Give a step on each line, such as Q :->E 1, 2, and indent a subproof."
_VALUES, _DOMAIN = "P = T, Q = F", "Domain: {1, 2}; F: {1}; R: {(1, 2)}; a: 2"
_TASKS = {
    "symbolise": "Put it in symbols.",
    "prove": "Prove it.",
    "validity": "Is it valid or invalid?",
    "countermodel": "Give a countermodel.",
    "table": "Give its truth table.",
    "classify": "Is it a tautology, a contradiction or contingent?",
    "prove-or-refute": "Prove it, or give a countermodel.",
    "equivalence": "Are they equivalent?",
    "satisfiability": "Are they jointly satisfiable?",
    "model": "Give a model, in which all are true.",
    "truth": "Is it true or false in the interpretation?",
    "dnf": "Give an equivalent formula in disjunctive normal form.",
    "cnf": "Give an equivalent formula in conjunctive normal form.",
    "connectives": "Give an equivalent formula with only these connectives:",
    "wellformed": "Is it a formula?",
    "main-connective": "What is its main connective?",
    "free-variables": "Which variables are free in it?",
    "free": "",
}


def task(question: Question) -> str:
    kind = question.marked_as
    if kind == "connectives":
        return f"{_TASKS[kind]} {' '.join(SIGNS[connective] for connective in question.using)}"
    if kind == "wellformed" and question.brackets == "required":
        return "Is it a formula, strictly speaking?"
    return _TASKS[kind]


def given(question: Question) -> str:
    """The formulas of a question to symbolise are its answer, and so are left out."""
    kind = question.marked_as
    if kind == "symbolise":
        return ""
    if kind == "free":
        return question.expression
    if kind in ("wellformed", "main-connective", "free-variables"):
        return in_the_books_signs(question.expression)
    if kind in ("equivalence", "satisfiability", "model", "table"):
        return ", ".join(map(in_symbols, question.sentences))
    if kind == "truth":
        return f"{as_sequent(question.argument)}  in  {question.interpretation}"
    is_about_an_argument = kind in ("prove", "validity", "countermodel", "prove-or-refute")
    return f"{'∴ ' if is_about_an_argument and not question.argument.premises else ''}{as_sequent(question.argument)}"


def how_to_answer(question: Question) -> str:
    kind = question.marked_as
    situation = _DOMAIN if question.argument.is_first_order else _VALUES
    rules = "All rules are allowed."
    if question.rules is not None:
        rules = f"The rules are {', '.join(name for name in RULES if name in question.rules)}."
    if kind == "table":
        letters = sorted(question.argument.atoms, key=str.lower)
        columns = ", ".join((*letters, *map(in_symbols, question.argument.formulas)))
        return f"Give a row of T and F on each line, in the columns {columns}."
    if kind == "symbolise" and question.argument.premises:
        return "Give a formula on each line, and the conclusion last."
    return {
        "prove": f"{_PROOF} {rules}",
        "prove-or-refute": f"{_PROOF} {rules} Or replace all with a countermodel, as in {situation}.",
        "countermodel": f"Write it as in {situation}.",
        "model": f"Write it as in {situation}.",
        "free-variables": "List them, or say none.",
    }.get(kind, "")


def first_lines(question: Question) -> str:
    """What an answer starts with: a proof's premises."""
    if question.kind not in ("prove", "prove-or-refute"):
        return ""
    return "".join(f"{in_symbols(in_the_system(premise))} :PR\n" for premise in question.argument.premises)


def as_sequent(argument: Argument, turnstile: str = "∴") -> str:
    conclusion = in_symbols(argument.conclusion)
    return (
        f"{', '.join(map(in_symbols, argument.premises))} {turnstile} {conclusion}" if argument.premises else conclusion
    )
