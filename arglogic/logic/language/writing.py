"""Formulas in infix notation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.names import PREDICATION, quote, spell
from arglogic.logic.language.rope import Rope, join
from arglogic.logic.language.steps import (
    IFF,
    IMPLIES,
    NOT,
    TRUE,
    Connective,
    Quantifier,
    Step,
    are_propositional,
    arity,
)
from arglogic.logic.language.terms import Term, comparison_text
from arglogic.logic.language.variables import free_names

_KEYBOARD = "true", "false", "~", " & ", " xor ", " | ", " -> ", " <-> "


def _quantifier(step: Quantifier) -> str:
    return f"{'∀' if step.universal else '∃'}{step.variable} {f'in {step.range} ' if step.range else ''}"


class Style(NamedTuple):
    """How each kind of step is written."""

    atom: Callable[[Atom], str]
    connectives: Sequence[str] = _KEYBOARD
    quantifier: Callable[[Quantifier], str] = _quantifier
    comparison: Callable[[Term, str, Term], str] = comparison_text
    every_bracket: bool = False
    bare_comparisons: bool = False
    """Also after a quantifier or a negation."""


class _Text(NamedTuple):
    top: Step
    words: Rope
    ends_quantified: bool = False


def as_text(postfix: Sequence[Step], connectives: Sequence[str] = _KEYBOARD, every_bracket: bool = False) -> str:
    """The text that `parse` reads back."""
    if are_propositional(postfix):
        return write(postfix, Style(_propositional_atom, connectives, every_bracket=every_bracket))
    variables = {step.variable for step in postfix if isinstance(step, Quantifier)}

    def atom(step: Atom) -> str:
        # Under ∀x, a bare Fx would be read as F(x).
        name = step.predicate
        runs_together = PREDICATION.match(name) and any(variable in name for variable in variables)
        return quote(name) if runs_together and not step.arguments else str(step)

    return write(postfix, Style(atom, connectives, every_bracket=every_bracket))


def _propositional_atom(atom: Atom) -> str:
    """Indexes store this text, so it must not change."""
    return spell(atom.name) if atom.arguments and atom.predicate[0] != '"' else str(atom)


def write(postfix: Sequence[Step], style: Style) -> str:
    variables = {step.variable for step in postfix if isinstance(step, Quantifier)}
    # In `∀x P(x) -> Q(x)` the parser would widen the scope, so a scope that ends early gets brackets.
    statements = (step.predicate for step in postfix if isinstance(step, Atom) and not step.arguments)
    close_scopes = bool(variables) and not variables.isdisjoint((*free_names(postfix), *statements))
    stack: list[_Text] = []
    for step in postfix:
        if isinstance(step, Atom):
            stack.append(_Text(TRUE, style.atom(step)))
        elif isinstance(step, Comparison):
            stack.append(_Text(step, style.comparison(*step)))
        elif isinstance(step, Quantifier):
            stack.append(_Text(NOT, (style.quantifier(step), _after_prefix(stack.pop(), style)), True))
        elif not arity(step):
            stack.append(_Text(step, style.connectives[step]))
        elif step is NOT:
            operand = stack.pop()
            if isinstance(top := operand.top, Comparison) and top.relation == "=":
                stack.append(_Text(top._replace(relation="!="), style.comparison(top.left, "!=", top.right)))
            else:
                stack.append(
                    _Text(NOT, (style.connectives[NOT], _after_prefix(operand, style)), operand.ends_quantified)
                )
        else:
            right, left = stack.pop(), stack.pop()
            left_is_bare = _is_bare(left.top, step, 0, style) and not (close_scopes and left.ends_quantified)
            right_is_bare = _is_bare(right.top, step, 1, style)
            words = _bracketed(left, left_is_bare), style.connectives[step], _bracketed(right, right_is_bare)
            stack.append(_Text(step, words, right.ends_quantified))
    return join(stack[0].words)


def _after_prefix(operand: _Text, style: Style) -> Rope:
    return _bracketed(operand, operand.top <= NOT if isinstance(operand.top, Connective) else style.bare_comparisons)


def _bracketed(text: _Text, bare: bool) -> Rope:
    return text.words if bare else ("(", text.words, ")")


def _is_bare(inner: Step, outer: Connective, position: int, style: Style) -> bool:
    if not isinstance(inner, Connective) or inner <= NOT:
        return True
    groups_this_way = outer is not IFF and position == (1 if outer is IMPLIES else 0)
    # Not every reader knows how `&` ranks against `|`, so a mix of them gets brackets.
    return not style.every_bracket and (inner < outer >= IMPLIES or (inner is outer and groups_this_way))
