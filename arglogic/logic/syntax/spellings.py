"""What a single token stands for."""

import re

from arglogic.errors import InputError
from arglogic.logic.language import (
    CURRENCY_SIGNS,
    QUANTIFIERS,
    Atom,
    Symbol,
    Term,
    amount_of,
    check_digits,
    is_known,
    normalise,
    spell_function,
    spell_predicate,
    unquote,
)
from arglogic.logic.syntax.driver import Token, text_of
from arglogic.logic.syntax.operands import MisplacedError

NO_CHAINS = "comparisons do not chain; write a < b & b < c"

_SIGNS = {
    spelling: sign
    for sign, spellings in {
        "=": "==",
        "!=": r"≠ \neq \ne",
        "<": r"\lt",
        "<=": r"≤ \leq \le",
        ">": r"\gt",
        ">=": r"≥ \geq \ge",
        "-": "−",
        "*": r"× \times",
        "/": r"÷ \div",
    }.items()
    for spelling in spellings.split()
}
_UNIVERSAL = ("∀", "\\forall", "forall", "for_all", "all", "a")


def sign(token: Token) -> str:
    """The usual spelling of a relation or an operator."""
    return _SIGNS.get(text := text_of(token), text)


def sentence(token: Token) -> str:
    if not (text := unquote(text_of(token))):
        raise MisplacedError(token.start(), "empty quotes")
    return text


def label(token: Token) -> str:
    name = text_of(token)[:-1].strip()
    return unquote(name) if name[0] in '"“' else name


def not_a_name(token: Token) -> MisplacedError:
    """The error for a keyword, or for a character that no identifier has."""
    text = text_of(token)
    offset = next((n for n, c in enumerate(text) if not (f"_{c}" if n else c).isidentifier()), None)
    if offset is None:
        return MisplacedError(token.start(), f"unexpected '{text}'", None)
    return MisplacedError(token.start() + offset, f"unexpected character {text[offset]!r}", None)


def quantifier(token: Token) -> tuple[bool, list[str], bool]:
    """Whether it is universal, its variables, and whether its scope runs on to the right."""
    text = text_of(token)
    if token.lastgroup == "TEXTBOOK_QUANTIFIER":
        word, *variables = text.strip("()")[0], text.strip("()")[1:]
    else:
        word, *variables = re.findall(r"[∀∃]|\\(?:forall|exists)|\w+", re.sub(r"\\in$", " in", text))
    if token.lastgroup == "BOUNDED" and not text.endswith("∈"):
        variables.pop()
    if not variables and word.lower() not in QUANTIFIERS:  # (x)
        word, variables = "∀", [word]
    return word.lower() in _UNIVERSAL, variables, text.endswith((".", ":"))


def unit(text: str) -> str:
    return normalise(text.replace("/", " per "))


def amount(token: Token) -> Term:
    parts = re.fullmatch(r"([$€£]?)([0-9.,]+)([ \t]*)(.*)", text_of(token))
    assert parts
    currency, digits, space, rest = parts.groups()
    try:
        check_digits(digits)
    except InputError as error:
        raise MisplacedError(token.start(), error.cause) from None
    digits, name, after = digits.replace(",", ""), unit(rest), token.start() + parts.start(4)
    if currency and not (name == "" or name.startswith("per ")):
        raise MisplacedError(after, f"unexpected '{rest}'", "the sign before the number is its unit")
    if name and name != "%" and not (space or is_known(name)):
        hint = "a name cannot start with a digit, unless it is in double quotes; to multiply, write '*'"
        raise MisplacedError(after, f"unexpected '{rest}'", hint)
    name = f"{CURRENCY_SIGNS.get(currency, '1' if name.startswith('per ') else '')} {name}".strip()
    return Term(f"{digits}{name}" if name in ("", "%") else f"{digits} {name}")


def with_unit_after_slash(above: Term, below: Term, slash: Token) -> tuple[Term, Term]:
    """`1/2 hour` is half an hour, and not one over two hours. In `$5/day`, `day` may be a unit or a name."""
    if below.is_number and below.amount.unit and above.name.isdigit():
        digits, _, name = below.name.partition(" ")
        return Term(f"{above} {name}"), Term(digits)
    if above.amount.unit and not (below.is_number or below.arguments) and below.name[1:] and is_known(below.name):
        hint = f"for a rate write {above} per {below}, and to divide put spaces around the sign"
        raise MisplacedError(slash.start(), f"{below} may be a unit or a name", hint)
    return above, below


def date(token: Token) -> Term:
    text = text_of(token)
    if token.lastgroup == "DATE" and not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        hint = "write year, month and day as in 2026-03-01, or put spaces around the signs to calculate"
        raise MisplacedError(token.start(), f"{text} looks like a date in another form", hint)
    try:
        amount_of(text)
    except InputError as error:
        raise MisplacedError(token.start(), error.cause, error.detail.lower().rstrip(".")) from None
    return Term(text)


def declared_symbol(text: str) -> tuple[str, Symbol]:
    """For `weight(x)`, its key among the meanings, and the function."""
    parts = re.fullmatch(r"(.*?)(?:\(([\w\s,]*)\))?", text, re.DOTALL)
    assert parts
    name = unquote(parts[1]) if text[0] in '"“' else parts[1]
    places = tuple(map(Term, re.findall(r"\w+", parts[2] or "")))
    key = Atom(spell_predicate(name, len(places)), places).name
    return key, Symbol(spell_function(name, len(places)), len(places), False)


def refuse_grouped_digits(functor: Token, closing: Token) -> None:
    """In `max(1,500, x)` the comma may be part of a number."""
    grouped = re.compile(r"(?<![$€£0-9,.])[0-9]{1,3},[0-9]{3}\b").search(functor.string, functor.end(), closing.start())
    if grouped:
        hint = "write a number with no comma in it, and a space after the comma between two numbers"
        raise MisplacedError(grouped.start(), f"{grouped[0]} may be one number or two", hint)
