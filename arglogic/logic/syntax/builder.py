"""What each rule of the grammar builds."""

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from lark import Token, Transformer

from arglogic.errors import InputError
from arglogic.logic import names
from arglogic.logic.formula import Formula
from arglogic.logic.rope import Rope, join, leaves
from arglogic.logic.steps import AND, FALSE, IFF, IMPLIES, NOT, OR, TRUE, XOR, Quantifier, comparison
from arglogic.logic.syntax.errors import BadTokenError
from arglogic.logic.syntax.tokens import variable_of
from arglogic.logic.terms import Term, read_term

_RELATIONS = {
    spelling: relation
    for relation, spellings in {
        "=": "==",
        "!=": r"≠ \neq \ne",
        "<": r"\lt",
        "<=": r"≤ \leq \le",
        ">": r"\gt",
        ">=": r"≥ \geq \ge",
    }.items()
    for spelling in spellings.split()
}


class Sequent(NamedTuple):
    premises: tuple[Formula, ...]
    conclusion: Formula
    name: str | None = None


@dataclass(frozen=True)
class Meaning:
    atom: str
    text: str


@dataclass(frozen=True)
class Version:
    number: str


def as_built(rope: object) -> Formula:
    return Formula(tuple(leaves(rope)))


def _sentence(token: Token) -> str:
    if not (text := names.unquote(token)):
        raise BadTokenError(token, "empty quotes")
    return text


def _term(rope: Rope, place: Token) -> Term:
    if term := read_term(join(rope)):
        return term
    raise BadTokenError(place, "this comparison has a side that is not a term")


def _postfix(connective: object) -> Any:
    return lambda _, operands: (*operands, connective)


class Builder(Transformer[Token, Any]):
    """Runs at each reduction. A formula grows as a rope in postfix order."""

    true, false, not_ = _postfix(TRUE), _postfix(FALSE), _postfix(NOT)
    and_, xor, or_ = _postfix(AND), _postfix(XOR), _postfix(OR)
    implies, iff = _postfix(IMPLIES), _postfix(IFF)

    def name(self, children: list[Token]) -> str:
        return str(children[0].value)

    def sentence(self, children: list[Token]) -> str:
        return _sentence(children[0])

    def quoted_constant(self, children: list[Token]) -> str:
        return names.spell(_sentence(children[0]))

    def term(self, children: list[Any]) -> Rope:
        functor, first, *others = children
        if functor.type == "QUOTED_FUNCTOR":
            functor = names.spell_functor(_sentence(functor), 1 + len(others))
        elif names.is_quantifier(functor, 1 + len(others)):
            raise BadTokenError(functor, f"'{functor}' is a quantifier, and needs a variable and a formula")
        return functor, "(", first, *((", ", other) for other in others), ")"

    def ground_term(self, children: list[Rope]) -> str:
        return join(children[0])

    def quantified(self, children: list[Any]) -> object:
        quantifier, body = children
        return body, Quantifier(quantifier[0] == "∀", variable_of(quantifier))

    def comparison(self, children: list[Any]) -> object:
        left, relation, right = children
        try:
            return comparison(_term(left, relation), _RELATIONS.get(relation, str(relation)), _term(right, relation))
        except InputError:
            raise
        except ValueError:
            raise BadTokenError(relation, f"'{relation}' needs a number on one side") from None

    def premises(self, children: list[object]) -> tuple[Formula, ...]:
        return tuple(map(as_built, children))

    def sequent(self, children: list[Any]) -> Sequent:
        return Sequent(children[0], as_built(children[1]))

    def named(self, children: list[Any]) -> Sequent:
        label, sequent = children
        if label is None:
            return cast(Sequent, sequent)
        name = label[:-1].strip()
        return Sequent(sequent.premises, sequent.conclusion, names.unquote(name) if name[0] in '"“' else name)

    def meaning(self, children: list[Any]) -> Meaning:
        return Meaning(children[0], _sentence(children[1]))

    def version(self, children: list[Token]) -> Version:
        return Version(str(children[0]))


def _identifier(token: Token) -> Token:
    if not token.isidentifier():
        offset = next(i for i, c in enumerate(token) if not (f"_{c}" if i else c).isidentifier())
        raise BadTokenError(token, offset=offset)
    return token


PARSER_OPTIONS: dict[str, Any] = {
    "parser": "lalr",
    "start": ["formula", "premises", "sequent", "entry"],
    "transformer": Builder(),
    "lexer_callbacks": {"NAME": _identifier, "FUNCTOR": _identifier},
}
