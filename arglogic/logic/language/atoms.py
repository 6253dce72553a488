"""Atoms: predications, and comparisons of terms."""

from functools import lru_cache
from typing import NamedTuple

from arglogic.logic.language.names import spell_predicate, unquote
from arglogic.logic.language.terms import Term, is_interpreted, read_application

MIRRORED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Atom(NamedTuple):
    """A predicate with its arguments. A plain statement has none."""

    predicate: str
    """As a formula spells it: `p`, `Loves`, or `"it rains"` with its quotes."""
    arguments: tuple[Term, ...] = ()

    def __str__(self) -> str:
        return f"{self.predicate}({', '.join(map(str, self.arguments))})" if self.arguments else self.predicate

    @property
    def text(self) -> str:
        """The predicate without its quotes."""
        return unquote(self.predicate) if self.predicate[0] == '"' else self.predicate

    @property
    def name(self) -> str:
        """What users call it, in `meanings` and in a countermodel: `p`, `it rains`, `Loves(ann, bob)`."""
        return str(self) if self.arguments else self.text

    @staticmethod
    @lru_cache(maxsize=1 << 14)
    def named(name: str) -> "Atom":
        """The atom that has this `name`."""
        applied = read_application(name) if name.endswith(")") else None
        if applied is None:
            return Atom(spell_predicate(name, 0))
        return Atom(spell_predicate(applied.text, len(applied.arguments)), applied.arguments)


class Comparison(NamedTuple):
    """An identity, or one term against another. `a != b` is the negation of `a = b`."""

    left: Term
    relation: str
    """One of `=`, `<`, `<=`, `>` and `>=`. In a formula as it was written it may be `in`, before a range."""
    right: Term

    @property
    def arguments(self) -> tuple[Term, Term]:
        return self.left, self.right

    @staticmethod
    def of(left: Term, relation: str, right: Term) -> "Comparison":
        """A lone number goes on the right. Where `a > b` would be read back as a conditional, it becomes `b < a`."""
        if relation == "in":
            return Comparison(left, relation, right)
        shows_numbers = any(side.is_number or (side.is_operation and _is_infix(side)) for side in (left, right))
        if (left.is_number and not right.is_number) or (relation == ">" and not shows_numbers):
            return Comparison(right, MIRRORED[relation], left)
        return Comparison(left, relation, right)


def _is_infix(operation: Term) -> bool:
    return operation.name[0] == "#" or (len(operation.arguments) > 1 and not operation.name.isidentifier())


def with_terms(atom: Atom | Comparison, terms: tuple[Term, ...]) -> Atom | Comparison:
    return Atom(atom.predicate, terms) if isinstance(atom, Atom) else Comparison.of(terms[0], atom.relation, terms[1])


@lru_cache(maxsize=1 << 14)
def has_numbers(atom: Atom | Comparison) -> bool:
    """Whether it takes arithmetic or sorts to understand. `Age(ann, 17)` and `a = b` do not."""
    if isinstance(atom, Comparison) and (atom.relation != "=" or atom.right.is_number):
        return True
    return any(map(is_interpreted, atom.arguments))
