"""Read the model that Z3 writes, as terms that arglogic can evaluate."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from arglogic.errors import LimitError
from arglogic.logic.language import INTEGER, RATIONAL, Term, literal
from arglogic.logic.solving.interpretation import fixed, parameter

MAX_VALUE_DIGITS = 1_000

_AS_THEY_ARE = ("+", "-", "*", "/", "abs")
_MARKED = {
    "ite": "#if",
    "to_int": "#floor",
    **{name: f"#{name}" for name in ("not", "and", "or", "=", "<", "<=", ">", ">=")},
}


class IrrationalError(LimitError):
    def __init__(self) -> None:
        super().__init__("Z3 found only a situation with an irrational number, and numbers here are rational")


class Model:
    """Z3's things are `fixed` under its own names for them, such as `Thing!val!0`."""

    def __init__(self, text: str) -> None:
        self.things = sorted(set(re.findall(r"Thing!val![0-9]+", text)), key=lambda name: (len(name), name))
        self.is_rational = "root-obj" not in text
        self._definitions = {
            command[1]: ([place[0] for place in command[2]], command[4])
            for command in _expressions(re.sub(";.*", "", text))
            if command[0] == "define-fun"
        }

    def definition(self, name: str, constants: Mapping[str, Term]) -> Term | None:
        """None if any will do. `constants` has a term for each thing and each choice."""
        if name not in self._definitions:
            return None
        places, body = self._definitions[name]
        try:
            return self._term(body, {**constants, **{place: parameter(n) for n, place in enumerate(places)}})
        except RecursionError:
            raise LimitError("the situation that Z3 found is too large to check") from None

    def numbers(self) -> list[Term]:
        """The values of all its constants that are numbers, its own witnesses among them."""
        bodies = (body for places, body in self._definitions.values() if not places)
        return [self._term(body, {}) for body in bodies if re.match(r"\[?'?[-/0-9]", str(body))]

    def _term(self, expression: Any, known: Mapping[str, Term]) -> Term:
        if isinstance(expression, str):
            return known.get(expression) or self._constant(expression, known)
        head, *parts = expression
        if head == "let":
            return self._term(parts[1], {**known, **{name: self._term(value, known) for name, value in parts[0]}})
        if head == "root-obj":
            raise IrrationalError
        terms = tuple([self._term(part, known) for part in parts])
        if head == "to_real":
            return terms[0]
        if head in _AS_THEY_ARE or (isinstance(head, str) and head in _MARKED):
            return Term(_MARKED.get(head, head), terms, RATIONAL)
        if head == "=>":
            return Term("#or", (Term("#not", terms[:1]), terms[1]))
        if head in ("div", "mod") and terms[1].is_number and terms[1].amount.value > 0:
            quotient = Term("#floor", (Term("/", terms, RATIONAL),), INTEGER)
            return quotient if head == "div" else Term("-", (terms[0], Term("*", (quotient, terms[1]))))
        if isinstance(head, str) and head in self._definitions:
            places, body = self._definitions[head]
            return self._term(body, {**known, **dict(zip(places, terms, strict=True))})
        raise LimitError("the situation that Z3 found has a form that cannot be checked")

    def _constant(self, word: str, known: Mapping[str, Term]) -> Term:
        if word[0].isdigit():
            if len(word) > MAX_VALUE_DIGITS:
                raise LimitError(f"a value has more than {MAX_VALUE_DIGITS:,} digits")
            return literal(Fraction(word))
        if word in self._definitions:
            return self._term([word], known)
        return fixed(word == "true" if word in ("true", "false") else word)


def _expressions(text: str) -> list[Any]:
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        else:
            finished = stack.pop() if token == ")" else token
            stack[-1].append(finished)
    return stack[0]
