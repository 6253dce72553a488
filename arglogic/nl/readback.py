"""Formulas read back in English, so that people can check an encoding against its source."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from arglogic.logic.formula import Formula
from arglogic.logic.legend import Legend
from arglogic.logic.rope import Rope, join
from arglogic.logic.steps import AND, FALSE, IFF, IMPLIES, NOT, OR, TRUE, XOR, Comparison, Connective, Quantifier, arity
from arglogic.logic.terms import MAX_NESTING, Term

_NOT = "it is not the case that "
_CONNECTIVE = re.compile(r"\b(?:and|or|if|unless)\b")
_RELATIONS = {"=": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
_WORDS = {
    AND: ("", " and ", ""),
    OR: ("", " or ", ""),
    XOR: ("either ", " or ", ", but not both"),
    IMPLIES: ("if ", ", then ", ""),
    IFF: ("", " if and only if ", ""),
}


class _Phrase(NamedTuple):
    operator: Connective | Quantifier | None
    words: Rope
    is_sentence: bool = False
    """It is an atom's meaning, which English can deny from within."""
    denial: str = ""


def in_english(formula: Formula, meanings: Mapping[str, str], quoting: bool = True) -> str:
    """Brackets stay wherever English would leave the scope open."""
    legend = Legend(meanings)
    stack: list[_Phrase] = []
    for step in formula.postfix:
        if isinstance(step, str):
            stack.append(_atom(step, legend, quoting))
        elif isinstance(step, Comparison):
            left, right = term_in_english(step.left, legend), term_in_english(step.right, legend)
            words = f"{left} is {_RELATIONS[step.relation]}{right}"
            stack.append(_Phrase(None, words, denial=f"{left} is not {_RELATIONS[step.relation]}{right}"))
        elif isinstance(step, Quantifier):
            stack[-1] = _Phrase(
                step, (f"for {'every' if step.universal else 'some'} {step.variable}, ", stack[-1].words)
            )
        else:
            start = len(stack) - arity(step)
            stack[start:] = [_phrase(step, stack[start:])]
    return join(stack[0].words)


def as_fact(name: str, value: bool, legend: Legend) -> str:
    """That an atom is true, or that it is false."""
    phrase = _atom(name, legend)
    if phrase.is_sentence:
        return join(phrase.words if value else _phrase(NOT, [phrase]).words)
    return f"{join(phrase.words)} is {str(value).lower()}"


def term_in_english(term: Term, legend: Legend) -> str:
    arguments = [term_in_english(argument, legend) for argument in term.arguments]
    return legend.filled(term.name, arguments) or (f"{term.text}({', '.join(arguments)})" if arguments else term.text)


def _atom(name: str, legend: Legend, quoting: bool = True) -> _Phrase:
    text = legend.meanings.get(name)
    if text is None and name.count("(") <= MAX_NESTING and (term := Term.of_atom(name)).arguments:
        text = legend.filled(term.name, [term_in_english(argument, legend) for argument in term.arguments])
    text = (text or name).removesuffix(".")
    if quoting and _CONNECTIVE.search(text):  # so that a word inside a statement is not taken for the formula's own
        return _Phrase(None, f'"{text}"')
    return _Phrase(None, text, is_sentence=" " in text.replace(", ", ","))


def _phrase(connective: Connective, operands: list[_Phrase]) -> _Phrase:
    def operand(index: int) -> Rope:
        inner, words, *_ = operands[index]
        if isinstance(inner, Quantifier):
            return words if index == len(operands) - 1 and connective is NOT else ("(", words, ")")
        if inner is None or (inner is NOT and index == len(operands) - 1):
            return words
        bare = inner in (AND, OR) and connective in (inner, IMPLIES)
        return words if bare or (inner is NOT and connective is IMPLIES) else ("(", words, ")")

    if connective in (TRUE, FALSE):
        return _Phrase(None, connective.name.lower())
    if connective is not NOT:
        before, between, after = _WORDS[connective]
        return _Phrase(connective, (before, operand(0), between, operand(1), after))
    if operands[0].denial:
        return _Phrase(None, operands[0].denial)
    if operands[0].is_sentence:
        from arglogic.nl.rules.clause import deny

        denial = deny(join(operands[0].words))
        return _Phrase(NOT if denial.startswith(_NOT) else None, denial)
    return _Phrase(NOT, (_NOT, operand(0)))
