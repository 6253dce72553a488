"""Text to formulas."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, cast

from arglogic.errors import InputError, ParseError
from arglogic.logic.language import (
    ASKED,
    LIST,
    Atom,
    Comparison,
    Formula,
    Kind,
    Note,
    Sort,
    Symbol,
    Term,
    atoms_of,
    declarations_of,
    declare,
    expand,
    has_arithmetic,
    is_known,
    members_of,
    terms_of,
    unit_named,
    with_scopes,
    with_sorts,
)
from arglogic.logic.syntax import roundings, signs, textbook
from arglogic.logic.syntax.builder import Builder, Choices, Definition, Each
from arglogic.logic.syntax.driver import UnexpectedError, pattern_of, run
from arglogic.logic.syntax.errors import explain
from arglogic.logic.syntax.keyboard import without_atom_macros
from arglogic.logic.syntax.operands import MisplacedError
from arglogic.logic.syntax.plain import has_doubtful_greater, plain_formula, plain_sequent
from arglogic.logic.syntax.texts import Notation, Text, check_notation

logger = logging.getLogger("arglogic")

MAX_LENGTH = 1_000_000

_QUOTED = r'"(?:[^"\\\n]|\\.)*"|“[^”\n]*”'
_SLASH = r"(?<!\S)//?(?=\s)"
_MOST_SLASHES = 10
_LABEL = r"^[\w.\-/ ]*:(?!\s*(?:number|integer|date|one of|list of|(?:moment|time)\s*[;,]))(?![0-9]{2})"
_MAY_RUN_TOGETHER = re.compile(r"[v·][A-Zp-s(]|[AE][w-z][A-Z(]")
_HAS_QUANTIFIER = r"[∀∃]|\\forall|\\exists|\([u-z]\)\s*[(\[{~¬A-Z]"


class Parsed(NamedTuple):
    by_text: list[list[Formula]]
    """What each text has: for a sequent its premises and then its conclusion, and for a declaration nothing."""
    notes: tuple[Note, ...] = ()
    label: str | None = None
    declarations: Mapping[Symbol, Sort] = {}
    each: Each | None = None

    @property
    def formulas(self) -> list[Formula]:
        return [formula for formulas in self.by_text for formula in formulas]


def parse(text: str, *, notation: Notation = "standard") -> Formula:
    """Read a formula.

    Args:
        text: A propositional or first-order formula, in any of the spellings of docs/input.md.
        notation: With `"textbook"`, `Fx` is `F(x)`, `PvQ` is `P | Q`, `Ax` and `Ex` are quantifiers, and `^` is "and".

    Raises:
        ParseError: If the text is not a formula. The message shows the place.

    Example:
        >>> parse("(x)(Fx ⊃ Gx)"), parse("fee ≥ 15% × price")
        (parse('∀x (F(x) -> G(x))'), parse('fee >= 15% * price'))
    """
    return as_formulas([text], notation=notation)[0]


def as_formula(value: Formula | str) -> Formula:
    return value if isinstance(value, Formula) else parse(value)


def as_formulas(
    values: Sequence[Formula | str],
    declarations: Mapping[Symbol, Sort] = {},
    notation: Notation = "standard",
    numbers: Iterable[Symbol] = (),
) -> list[Formula]:
    """Formulas as they are, and texts as they read beside those. Each note on a text is logged."""
    given = [value for value in values if isinstance(value, Formula)]
    texts = [Text(value) for value in values if not isinstance(value, Formula)]
    parsed = parse_texts(texts, notation, given, declarations, numbers=numbers)
    for note in parsed.notes:
        logger.warning("%s", note.text)
    found = iter(parsed.formulas)
    return [value if isinstance(value, Formula) else next(found) for value in values]


def parse_definition(text: Text, notation: Notation = "standard") -> Definition:
    choices = Choices(splits_names=notation == "textbook")
    return cast(Definition, _read(_prepared(text), choices, "")[0])


def parse_sorts(sorts: Mapping[str, str]) -> dict[Symbol, Sort]:
    """From names such as `weight(x)` to texts such as `number kg`."""
    if not (isinstance(sorts, Mapping) and all(isinstance(text, str) for item in sorts.items() for text in item)):
        raise InputError('\'sorts\' must map names to texts, as in {"price": "number USD"}')
    for name, sort in sorts.items():
        if not re.match(r"\s*(?:number|integer|date|moment|time|list|one of)\b", sort):
            advice = "It may be number, number with a unit, integer, date, moment, time, one of a, b, or list of a, b."
            advice += " A statement needs none."
            raise InputError(f"{sort!r:.40} is no sort", advice, f"the sort of {name}")
    return dict(
        parse_texts([Text(f"{n}: {s}", "declared_premise", f"the sort of {n}") for n, s in sorts.items()]).declarations
    )


def parse_texts(
    texts: Sequence[Text],
    notation: Notation = "standard",
    beside: Sequence[Formula] = (),
    declarations: Mapping[Symbol, Sort] = {},
    is_old: bool = False,
    numbers: Iterable[Symbol] = (),
    *,
    may_round: bool = True,
    is_rule: bool = False,
) -> Parsed:
    """Read the texts of one argument together, since what one says of a symbol holds in the others.

    One `∀x Fx` makes a predication of every `Fa`, and one `limit = 23` makes `weight > limit` a comparison. So the
    texts are read again when such a thing comes to light. `beside` has the argument's formulas that are already parsed,
    and `numbers` any further symbols that are known to be numbers.

    Without `may_round`, the text was stored when `floor` was a function like any other. With `is_rule`, it may speak of
    a list whose members a case supplies, and of each of them.
    """
    check_notation(notation)
    if not texts:
        return Parsed([], declarations=declarations)
    texts = list(map(_prepared, texts))
    joined = " ".join([text.text for text in texts])
    terminals = _special_terminals(joined, notation)
    if not (terminals or declarations or beside or numbers) and (plain := _plain(texts, joined)):
        return Parsed(plain)
    known = _with_those_of(beside, declarations)
    choices = Choices(frozenset((*known, *numbers)), notation == "textbook", is_old)
    while True:
        by_text, builders = map(list, zip(*[_read(text, choices, terminals) for text in texts], strict=True))
        by_text = [found if isinstance(found, list) else [] for found in by_text]
        if builders[0].each and not is_rule:
            raise InputError("only a rulebook's rule can be for each member", "Write ∀x in a list.", _place(texts[0]))
        if not (known or beside or any(builder.needs_context for builder in builders)):
            return Parsed(by_text, label=builders[0].label)
        _declare(known, texts, builders)
        if (better := _with_member_variables(choices, builders, known)) != choices:
            choices = better
            continue
        by_text = [_expanded(*own, known, is_rule) for own in zip(texts, by_text, builders, strict=True)]
        formulas = [*beside, *(formula for formulas in by_text for formula in formulas)]
        if not choices.splits_names and any(b.bits for b in builders) and _has_predications(by_text, joined):
            better = choices._replace(splits_names=True)
        else:
            better = _with_numbers(choices, builders, formulas, known)
        if (rounding := _rounding(builders, formulas, known)) and may_round and not is_old:
            better = better._replace(roundings=choices.roundings.union(rounding))
        elif own_functions := {symbol: sort for symbol, sort in rounding.items() if sort.is_ordered}:
            known |= own_functions  # so that they stay the user's own when they are written and read again
            continue
        if better == choices:
            break
        choices = better
    notes = list(_notes(texts, builders, formulas, joined, is_old))
    if not is_old:
        _check_roles(texts, by_text, formulas, known)
    return Parsed(by_text, tuple(notes), builders[0].label, known, builders[0].each)


def _special_terminals(text: str, notation: Notation) -> str:
    """The prefix of those that count for it, or nothing."""
    if notation == "textbook":
        return "TEXTBOOK_"
    if "·" in text and re.search(_HAS_QUANTIFIER, text):
        return "DOTTED_"
    if _MAY_RUN_TOGETHER.search(text):
        textbook.warn_of_lookalike(text)
    return ""


def _with_those_of(formulas: Sequence[Formula], declarations: Mapping[Symbol, Sort]) -> dict[Symbol, Sort]:
    known = dict(declarations)
    if formulas:
        for symbol, sort in declarations_of(formulas).items():
            declare(known, symbol, sort)
    return known


def _place(text: Text) -> str:
    return f"line {text.line}" if text.line else text.place


def _expanded(
    text: Text, formulas: list[Formula], builder: Builder, known: Mapping[Symbol, Sort], is_rule: bool
) -> list[Formula]:
    """With their sorts. A rule is tried on a list of one member, as its case is not known yet."""
    if builder.has_ranges or builder.each or any(sort.kind in ("list", "order") for sort in known.values()):
        lists = {s.name: [Term(f"{s.name}_1")] for s, sort in known.items() if is_rule and sort == LIST}
        each = builder.each
        try:
            members = members_of(each.list, known, lists) if each else []
            bindings = {each.variable: members[0]} if each else {}
            formulas = [expand(formula, known, lists, bindings) for formula in formulas]
        except InputError as error:
            raise error.at(_place(text)) from None
    return [with_sorts(formula, known) for formula in formulas] if known else formulas


def _with_member_variables(choices: Choices, builders: Sequence[Builder], known: Mapping[Symbol, Sort]) -> Choices:
    """A member, its position and a count are never statements, so `>` beside one compares."""
    members = set[Symbol]().union(*(builder.member_variables for builder in builders))
    if any(sort.kind in ("list", "order") for sort in known.values()):
        members |= {Symbol("position", 1, False), Symbol("count", 1, False)}
    operands = {Symbol.of(term) for builder in builders for sign in builder.open_signs for term in sign.terms}
    return choices._replace(numbers=choices.numbers | (members & operands))


def _with_numbers(
    choices: Choices, builders: Sequence[Builder], formulas: Sequence[Formula], known: Mapping[Symbol, Sort]
) -> Choices:
    """The same choices, unless a sign was left open whose operands turn out to be numbers."""
    if not (open_signs := [sign for builder in builders for sign in builder.open_signs]):
        return choices
    shown = signs.compared(open_signs, formulas, signs.numbers_in(formulas, known))
    operands = {Symbol.of(term) for sign in open_signs for term in sign.terms}
    return choices._replace(numbers=choices.numbers | shown) if operands & (shown - choices.numbers) else choices


def _rounding(
    builders: Sequence[Builder], formulas: Sequence[Formula], known: Mapping[Symbol, Sort]
) -> dict[Symbol, Sort]:
    used: dict[Symbol, bool] = {}
    for symbol, is_shown in (use for builder in builders for use in builder.may_round.items()):
        used[symbol] = is_shown or used.get(symbol, False)
    return roundings.those_that_round(used, formulas, known) if used else {}


def _plain(texts: Sequence[Text], joined: str) -> list[list[Formula]] | None:
    if has_doubtful_greater(joined):
        return None
    by_text = []
    for text, start, _, _ in texts:
        if start in ("sequent", "entry") and (formulas := plain_sequent(text)):
            by_text.append(formulas)
        elif start not in ("sequent", "entry", "definition") and (formula := plain_formula(text)):
            by_text.append([formula])
        else:
            return None
    return by_text


def has_turnstile(text: str) -> bool:
    """In any spelling. This is for those who must spot a sequent before parsing it."""
    return "|-" in text or bool(_turnstile().search(text))


@cache
def _turnstile() -> re.Pattern[str]:
    # A slash may also be part of an argument's name, which ends in a colon.
    return re.compile(rf"{_sure_turnstile().pattern}|{_SLASH}(?![\w.\-/ \t]{{0,200}}:)")


@cache
def _sure_turnstile() -> re.Pattern[str]:
    """Any but the slash, which may divide."""
    return re.compile(rf"(?:(?<!\w)|(?=\W))(?:{pattern_of('TURNSTILE')})")


def find_turnstile(text: str) -> tuple[re.Match[str] | None, bool]:
    """The turnstile in a text that has no quoted sentence, and whether that is a slash which may divide instead."""
    if (found := _sure_turnstile().search(text)) or not (found := _turnstile().search(text)):
        return found, False
    try:
        run(re.sub(rf"{_LABEL}|^[-+*&|>=<]+", "", text), "premise_list", Builder(Choices()), "")
    except UnexpectedError as error:
        return found, error.position >= len(text.rstrip())
    except MisplacedError:
        return found, False
    return found, True


def _prepared(text: Text) -> Text:
    if not isinstance(text.text, str):
        raise InputError(f"expected a formula or its text, not {type(text.text).__name__}", place=text.place)
    if len(text.text) > MAX_LENGTH:
        cause = f"longer than the limit of {MAX_LENGTH:,} characters"
        raise InputError(cause, f"It has {len(text.text):,}.", _place(text))
    if "\\atom" in text.text.lower():
        text = text._replace(text=without_atom_macros(text.text))
    return text if text.text.isascii() else text._replace(text=unicodedata.normalize("NFC", text.text))


def _read(text: Text, choices: Choices, terminals: str) -> tuple[Any, Builder]:
    found, faults = [], []
    for spelling in _with_turnstile(text.text) if text.start in ("sequent", "entry") else [text.text]:
        builder = Builder(choices)
        try:
            if text.start == "premise_list" and not spelling.strip():
                return [], builder
            found.append((run(spelling, text.start, builder, terminals), builder))
        except (UnexpectedError, MisplacedError) as error:
            faults.append(error)
    if not found:
        raise explain(max(faults, key=lambda fault: fault.position), text) from None
    if found[1:]:
        raise ParseError("it is not clear which '/' comes before the conclusion", "Write '|-' there.", text.place)
    return found[0]


def _with_turnstile(text: str) -> list[str]:
    """A sequent with no other turnstile has a slash for one. This gives the text with a turnstile for each in turn."""
    if "/" not in text:
        return [text]
    bare = re.sub(_QUOTED, lambda quoted: "_" * len(quoted[0]), text)
    slashes = [] if _sure_turnstile().search(bare) else islice(_turnstile().finditer(bare), _MOST_SLASHES)
    return [f"{text[: slash.start()]}{'⊢'.ljust(len(slash[0]))}{text[slash.end() :]}" for slash in slashes] or [text]


def _declare(known: dict[Symbol, Sort], texts: Sequence[Text], builders: Sequence[Builder]) -> None:
    for text, builder in zip(texts, builders, strict=True):
        for token, (_, symbol, sort) in builder.declarations:
            try:
                declare(known, symbol, sort)
            except InputError as error:
                raise explain(MisplacedError(token.start(), error.cause, error.detail), text) from None


def _has_predications(by_text: Sequence[Sequence[Formula]], joined: str) -> bool:
    return any(textbook.has_predications(formula, joined) for formulas in by_text for formula in formulas)


def _notes(
    texts: Sequence[Text], builders: Sequence[Builder], formulas: Sequence[Formula], joined: str, is_old: bool
) -> Iterator[Note]:
    steps = ((step, scopes) for f in formulas for step, scopes in with_scopes(f.postfix)) if is_old else ()
    if any(isinstance(s, Comparison) and s.right.is_number and scopes[s.left.name] for s, scopes in steps):
        said = "A variable that is compared with a number ranges over all numbers. When this was stored, it did not."
        yield Note(Kind.SYMBOLS, said)
    for builder in builders:
        yield from textbook.split_words(formulas, builder.split_names) if builder.split_names else ()
        yield from builder.notes
    try:
        yield from signs.doubts([sign for builder in builders for sign in builder.open_signs], formulas, joined, is_old)
    except signs.AmbiguousSignError as error:
        text = next(text for text, builder in zip(texts, builders, strict=True) if error.sign in builder.open_signs)
        raise explain(error, text) from None


def _check_roles(
    texts: Sequence[Text], by_text: list[list[Formula]], formulas: Sequence[Formula], known: Mapping[Symbol, Sort]
) -> None:
    """A number is no statement and no unit. As the whole conclusion, it is what a question asks for."""
    if not (known or has_arithmetic(*formulas)):
        return
    numbers = signs.numbers_in(formulas, known) | {Symbol(v, 0, False) for sort in known.values() for v in sort.values}
    for text, found in zip(texts, by_text, strict=True):
        if text.start in ("conclusion", "sequent", "entry") and found[-1].operator == "atom":
            (asked,) = atoms_of(found[-1:])
            if Symbol.of(term := Term(*asked)) in numbers:
                found[-1] = with_sorts(Formula((Comparison(term, "=", ASKED),)), known)
        asks = bool(found) and ASKED in found[-1].terms
        if asks and text.start in ("sequent", "entry") and _with_turnstile(text.text) != [text.text]:
            raise InputError("an argument needs '|-' before its conclusion", "Here '/' seems to divide.", text.place)
        for number, formula in enumerate(found, 1):
            within = f"premise {number}" if number < len(found) or text.start == "premise_list" else "conclusion"
            _check_uses(formula, numbers, f"line {text.line}" if text.line else text.place or within)


def _check_uses(formula: Formula, numbers: Set[Symbol], place: str) -> None:
    for step in formula.postfix:
        if isinstance(step, Atom) and Symbol.of(Term(*step)) in numbers:
            raise InputError("a clash of sorts", f"{step} has a value, and also stands as a statement.", place)
        for amount in (part for term in terms_of(step) for part in term.walk() if part.is_number):
            for word, _ in unit_named(amount.amount.unit).powers:
                if Symbol(word, 0, False) in numbers and not is_known(word):
                    raise InputError(f"{word} is no unit", f"To multiply in {amount}, write '*'.", place)
