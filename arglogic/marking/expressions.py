"""The syntax of *forall x*, which is far stricter than our own: what is a formula, and what its parts are."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import AND, IFF, IMPLIES, NOT, OR
from arglogic.logic.syntax import pattern_of_signs, with_plain_signs

if TYPE_CHECKING:
    from lark import Lark, Tree

_GRAMMAR = r"""
start: formula | pair
?formula: atom | negation | quantified | bracketed
atom: LETTER ("(" TERM ("," TERM)* ")" | TERM+)? | TERM "=" TERM | "⊥"
negation: "¬" formula | TERM UNEQUAL TERM
quantified: QUANTIFIER TERM formula
bracketed: "(" pair ")" | SQUARE pair "]"
pair: formula CONNECTIVE formula
LETTER: /[A-Z](_?[0-9]+)?/
TERM: /[a-z](_?[0-9]+)?/
QUANTIFIER: /[∀∃]/
CONNECTIVE: /[∧∨→↔]/
UNEQUAL: "≠"
SQUARE: "["
%ignore /\s+/
"""
SPELLINGS = {
    "↔": f"<[-=]+>|{pattern_of_signs(IFF)}",
    "→": rf"[-=]*>|(?!\\top){pattern_of_signs(IMPLIES)}",
    "∧": rf"{pattern_of_signs(AND)}|\^",
    "∨": pattern_of_signs(OR),
    "≠": r"!=|\\neq?\b",
    "¬": pattern_of_signs(NOT),
    "∀": r"\\forall\b",
    "∃": r"\\exists\b",
    "⊥": r"\\(?:bot|ered)\b",
}
_VARIABLE = re.compile("[s-z]")
_LONGEST = 500  # characters


class Analysis(NamedTuple):
    main_operator: str
    """Its sign, or nothing for an atomic formula."""
    free_variables: frozenset[str]
    convention: str
    """One that it relies on, such as leaving out its outer brackets, or nothing if it is a formula strictly."""


def in_the_books_signs(text: str) -> str:
    text = with_plain_signs(text)
    for sign, pattern in SPELLINGS.items():
        text = re.sub(pattern, sign, text)
    return text


def analysis(expression: str) -> Analysis:
    """Raises `InputError` if it is no formula even by the book's conventions. The cause says where it goes wrong."""
    from lark import UnexpectedInput

    text = in_the_books_signs(expression)[:_LONGEST]
    if len(re.findall(r"[(\[]", text)) != len(re.findall(r"[)\]]", text)):
        raise InputError("its brackets do not match")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise InputError("it ends too soon") from None
        start = error.pos_in_stream or 0
        place = f"follow {text[:start].strip()}" if start else "start one"
        raise InputError(f"{text[start]} cannot {place}") from None
    top: Tree[str] = tree.children[0]  # type: ignore[assignment]
    return Analysis(_main_operator(top), frozenset(_free_in(top)), _convention(top))


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


def _main_operator(tree: "Tree[str]") -> str:
    if tree.data == "bracketed":
        return _main_operator(tree.children[-1])  # type: ignore[arg-type]
    if tree.data == "pair":
        return str(tree.children[1])
    if tree.data == "quantified":
        return str(tree.children[0])
    return "¬" if tree.data == "negation" else ""


def _free_in(part: "Tree[str] | str") -> set[str]:
    """Raises `InputError` for a quantifier on a name."""
    if isinstance(part, str):
        return {part.replace("_", "")} if _VARIABLE.match(part) else set()
    if part.data != "quantified":
        return {variable for child in part.children for variable in _free_in(child)}
    _, variable, scope = part.children
    if not _free_in(variable):
        raise InputError(f"{variable} is a name, and a quantifier needs a variable")
    return _free_in(scope) - _free_in(variable)


def _convention(tree: "Tree[str]") -> str:
    if tree.data == "pair":
        return "its outer brackets are left out"
    signs = set(tree.scan_values(lambda sign: sign in ("[", "≠")))
    return f"it has {min(signs)}" if signs else ""
