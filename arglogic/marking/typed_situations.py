"""Read a situation as a student gives it: truth values for letters, or a domain with extensions."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import Symbol
from arglogic.marking.letters import pattern_for

Row = tuple[str, ...]

_TRUE, _FALSE = r"(?:true|t|1)\b|⊤", r"(?:false|f|0)\b|⊥"
_IS = r"\s*(?:[:=]+|[-–→↦]>?|\b(?:is|are|be|to)\b)?\s*(?:(?:both|all)\s+)?"
_DOMAIN = re.compile(r"(?i)\b(?:domain|universe(?: of discourse)?|dom|UD|(?-i:D|U))\b\s*(?:[:=]|is\b|of\b)?")
_EMPTY = re.compile(r"(?i)∅|ø|\\(?:emptyset|varnothing)|\b(?:the )?(?:empty(?: set)?|nothing|none|nobody|no one)\b")
_FILLER = re.compile(
    r"(?i)\b(?:let|set|take|make|when|if|where|with|and|but|while|counter-?(?:model|example)|invalid|row|model|valuation|the|"
    r"(?:ext|extension|ref|referent)(?: of)?|(?-i:[vI])(?=\())\b|[\s,;.:{}()\[\]&∧|/*•]|-(?=\s)"
)
_ASIDE = re.compile(r"(?i)\s\((?:so|then|since|because|which|this|making|makes|premise)\b[^()]*\)")
_REMARK = re.compile(
    r"(?i)\b(?:then|so|because|since|this|which|that|makes?|gives?|here|now|(?:the |both )?premises?)\b.*", re.DOTALL
)


class Situation(NamedTuple):
    domain: tuple[str, ...]
    tables: dict[Symbol, dict[Row, str | bool]]
    """It has only the rows that are given."""
    has_remark: bool
    """It was not read, and may give more."""


def situation_in(text: str, symbols: Sequence[Symbol], needs_domain: bool) -> Situation:
    """Raises `InputError` if a part of it is not understood."""
    whole = _with_letters_named(_ASIDE.sub("", text).strip(), symbols)
    text = _REMARK.sub("", whole)
    has_remark = text != whole
    domain = tuple(symbol.name for symbol in symbols if not (symbol.is_predicate or symbol.arity))
    tables: dict[Symbol, dict[Row, str | bool]] = {symbol: {} for symbol in symbols}
    labels = (found for found in _DOMAIN.finditer(text) if all(found[0].rstrip(" :=") != each.name for each in symbols))
    if (needs_domain or domain) and (label := next(labels, None)):
        domain, text = _domain_at(label, symbols)
    elif needs_domain:
        raise InputError("it has no domain")
    position = 0
    while position < len(text):
        found = _truth_values(text, position, symbols, domain) or _extension(text, position, symbols, domain)
        if found:
            position, entries = found
            for symbol, row, value in entries:
                if tables[symbol].setdefault(row, value) != value:
                    raise InputError(f"it gives {symbol.name} two values")
        elif filler := _FILLER.match(text, position):
            position = filler.end()
        else:
            raise InputError(f'"{text[position:].splitlines()[0][:30]}" was not understood')
    if not any(tables.values()):
        raise InputError("it gives no value")
    return Situation(domain, tables, has_remark)


def _with_letters_named(text: str, symbols: Sequence[Symbol]) -> str:
    """For "both true", and for a row of a truth table under its letters."""
    if found := re.fullmatch(r"(?i)(?:both|all|everything)(?: are| is)? (true|false)\W*", text):
        return ", ".join(f"{symbol.name} = {found[1]}" for symbol in symbols)
    rows = [re.findall(r"\w+", line) for line in text.splitlines() if re.search(r"\w", line)]
    is_table = len(rows) == 2 and len(rows[0]) == len(rows[1]) and not re.search("[=:]", text)
    if is_table and all(re.fullmatch(f"(?i){_TRUE}|{_FALSE}", value) for value in rows[1]):
        return ", ".join(f"{name} = {value}" for name, value in zip(*rows, strict=True))
    return text


def _domain_at(label: re.Match[str], symbols: Sequence[Symbol]) -> tuple[tuple[str, ...], str]:
    """With the rest of the text."""
    text = label.string
    body = text[label.end() : _end_of_list(text, label.end(), symbols)]
    if not (things := tuple(dict.fromkeys(_things_in(body)))) or (
        len(things) > 1 and "," not in body and "and" not in body
    ):
        raise InputError("its domain is no list of things")
    return things, f"{text[: label.start()]}\n{text[label.end() + len(body) :]}"


def _things_in(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text) if word.lower() not in ("and", "only", "just")]


def _label(symbols: Sequence[Symbol]) -> str:
    """As in "F = ", "F(x): ", "ext(F) = " and "F is true of "."""
    names = "|".join(pattern_for(symbol, symbols) for symbol in symbols)
    return (
        rf"(?<![\w])(?P<name>{names})(?:\([_,\sx-z]+\)|[x-z]+\b|\^?M\b)?[)|]?\s*"
        r"(?::=|[:=→↦]|->|is true (?:only )?(?:of|for)\b|(?:refers to|names|denotes|holds (?:of|for)|is)\b)"
    )


def _end_of_list(text: str, start: int, symbols: Sequence[Symbol]) -> int:
    """At its closing brace, the end of its line, or the next label."""
    if braced := re.compile(r"\s*\{(?:[^{}]|\{[^{}]*\})*\}").match(text, start):
        return braced.end()
    following = re.compile(rf"[\n;]|\.(?:\s|$)|(?:(?:ext|ref)\()?{_label(symbols)}").search(text, start)
    return following.start() if following else len(text)


def _extension(
    text: str, position: int, symbols: Sequence[Symbol], domain: Sequence[str]
) -> tuple[int, list[tuple[Symbol, Row, str | bool]]] | None:
    """Where it ends, and all the rows of one predicate, function or name."""
    if not (domain and (label := re.compile(_label(symbols)).match(text, position))):
        return None
    fitting = [symbol for symbol in symbols if re.fullmatch(pattern_for(symbol, symbols), label["name"])]
    symbol = next((each for each in fitting if each.name == label["name"]), fitting[0])
    end = _end_of_list(text, label.end(), symbols)
    body = _EMPTY.sub("", text[label.end() : end])
    things = list(domain) if re.fullmatch(r"(?i)\W*(?:everything|all|D|domain)\W*", body) else _things_in(body)
    width = symbol.arity + (not symbol.is_predicate)
    if strangers := [thing for thing in things if thing not in domain]:
        raise InputError(f"{strangers[0][:30]} is not in its domain")
    if not width or len(things) % width or (not symbol.arity and len(things) != 1):
        raise InputError(f"what it gives for {symbol.name} does not fit")
    rows = [tuple(things[start : start + width]) for start in range(0, len(things), width)]
    if not symbol.is_predicate:
        return end, [(symbol, row[:-1], row[-1]) for row in rows]
    if len(domain) ** symbol.arity > 10_000:
        raise InputError("its domain is too large")
    return end, [(symbol, row, row in rows) for row in product(domain, repeat=symbol.arity)]


def _truth_values(
    text: str, position: int, symbols: Sequence[Symbol], domain: Sequence[str]
) -> tuple[int, list[tuple[Symbol, Row, str | bool]]] | None:
    """Where they end, and the values in "P = T", "P and Q are false", "~P" or "F(a): true"."""
    negation = re.compile(r"(?i)[~¬!]\s*|not\s+|-(?=\w)").match(text, position)
    atoms, end = [], negation.end() if negation else position
    while found := next(_atoms(text, end, symbols, domain), None):
        end, symbol, row = found
        atoms.append((symbol, row))
        value = re.compile(rf"(?i)\)?{_IS}(?:(?P<true>{_TRUE})|{_FALSE})(?!\s*(?:[:=]|of\b|for\b))").match(text, end)
        if value and negation and negation[0] == "-":
            raise InputError('a "-" may be "not", or only a dash')
        if value:
            is_true = bool(value["true"]) != bool(negation)
            return value.end(), [(*atom, is_true) for atom in atoms]
        if negation or not (link := re.compile(r"\s*(?:,\s*and\b|,|=|&|and\b)\s*").match(text, end)):
            break
        end = link.end()
    if not (first := next(_atoms(text, negation.end() if negation else position, symbols, domain), None)):
        return None
    is_listed = re.compile(r"\s*(?:[,;&∧\n}.]|and\b|$)").match(text, first[0])
    return (first[0], [(first[1], first[2], not negation)]) if is_listed else None


def _atoms(
    text: str, position: int, symbols: Sequence[Symbol], domain: Sequence[str]
) -> Iterator[tuple[int, Symbol, Row]]:
    """Each atom that starts here, with its end."""
    thing = f"({'|'.join(map(re.escape, sorted(domain, key=len, reverse=True)))})"
    for symbol in (symbol for symbol in symbols if symbol.is_predicate):
        places = [thing] * symbol.arity
        listed = r"\s*,\s*".join(places)
        arguments = rf"(?:\(\s*{listed}\s*\)|{''.join(places)}\b)" if places else r"\b"
        if found := re.compile(rf"(?<!\w){pattern_for(symbol, symbols)}{arguments}").match(text, position):
            yield found.end(), symbol, tuple(filter(None, found.groups()))
