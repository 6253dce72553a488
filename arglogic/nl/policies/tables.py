"""The rules of a table. Its first columns are conditions, and the others are outcomes, or one more condition."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from arglogic.logic.language import TOP, Formula
from arglogic.nl.english import lexicon, parse_phrase, scales, words
from arglogic.nl.policies.amounts import NOTHING, Amount, amount_of, dimension_of
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.document import Table, has_unreadable
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.values import setting, wordings_of_value
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import FEES, THINGS, NotUnderstoodError, key_of
from arglogic.policies import Quote

_NOTHING = ("free", "no fee", "no charge", "waived")
_YES, _NO = ("yes", "allowed", "✓", "✔"), ("no", "not allowed", "✗", "✘")
_EMPTY = ("", "-", "–", "—")


def table_drafts(table: Table, headings: Sequence[str], vocabulary: Vocabulary) -> Iterator[tuple[Quote, Draft | None]]:
    """Each cell, with its rule unless it is unread. `headings` are those that tell it from other tables."""
    header, *rows = table.rows
    if not rows or len(header) < 2 or not all(row[0] for row in rows) or has_unreadable(" ".join([*header, *headings])):
        raise NotUnderstoodError
    columns = list(zip(*rows, strict=True))
    width = _condition_columns(header, columns)
    titles, corner = list(header[:width]), re.split(r" [/\\] ", header[width - 1])
    across: Sequence[Formula] = [TOP] * len(header)
    if has_two_edges := _has_two_edges(header[width:], columns[width:]):
        titles[-1] = corner[0]
        across = [*across[:width], *_conditions(corner[1] if corner[1:] else "column", header[width:], vocabulary)]
    down = [_conditions(title or "row", columns[place], vocabulary) for place, title in enumerate(titles)]
    suffix = f" for ‘{', '.join(headings)}’" if headings else ""
    for number, (row, place) in enumerate(zip(rows, table.places[1:], strict=True)):
        for position in (position for position in range(width, len(header)) if row[position] not in _EMPTY):
            shown = "; ".join(
                f"{header[column]}: {row[column]}".removeprefix(": ") for column in (*range(width), position)
            )
            draft = None
            with suppress(NotUnderstoodError):
                draft = _result("amount" if has_two_edges else header[position], suffix, row[position], vocabulary)
                draft = draft._replace(
                    kind=all_of(*(column[number] for column in down), across[position]), is_cell=True
                )
            yield Quote(shown, place), draft


def _amount_in(cell: str, title: str) -> Amount | None:
    """ "More than 2 but under 5 years" is one amount, and its unit may be in the title."""
    halves = re.split(r",? (?:but|and) (?=[a-z]+ .*\d)", re.sub(r"(?<=\d) ?[–-] ?(?=\W?\d)", " to ", cell), maxsplit=1)
    try:
        amounts = [amount_of(parse_phrase(half, "Measured")[1]) for half in halves]
    except NotUnderstoodError:
        return None
    in_title = [
        words.UNITS[word]
        for word in re.findall(r"[$€£%]|\w+", title.lower().partition(" per ")[0])
        if word in words.UNITS
    ]
    unit = (
        amounts[-1].unit or "".join(in_title[:1]).replace("percent", "%") or ("years" if "age" in key_of(title) else "")
    )
    bounds = tuple(bound for amount in amounts for bound in amount.bounds)
    is_a_range = [relation[0] for relation, _ in bounds] == [">", "<"]
    return Amount(bounds, unit) if amounts[0].unit in ("", unit) and (is_a_range or len(bounds) == 1) else None


def _is_result(cell: str, title: str) -> bool:
    amount = _amount_in(cell, title)
    return cell.lower() in (*_NOTHING, *_YES, *_NO, "none") or bool(amount and amount.is_exact)


def _condition_columns(header: Sequence[str], columns: Sequence[Sequence[str]]) -> int:
    """As many as it takes to tell the rows apart, and then any that have no results."""
    for width in range(1, len(header)):
        are_apart = len(set(zip(*columns[:width], strict=True))) == len(columns[0])
        if are_apart and any(_is_result(cell, header[width]) for cell in columns[width]):
            return width
    raise NotUnderstoodError


def _has_two_edges(titles: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
    """The titles name cases, and no amounts, and all the cells are in one unit."""
    amounts = [amount for column in columns for cell in column if (amount := _amount_in(cell, ""))]
    names_an_amount = any(
        key_of(title)[-1:] and key_of(title.partition(" per ")[0])[-1] in scales.AMOUNTS | scales.LIMITS
        for title in titles
    )
    are_alike = len({amount.unit for amount in amounts}) == 1 and bool(amounts[0].unit)
    return len(titles) > 1 and are_alike and not names_an_amount


def _conditions(title: str, cells: Sequence[str], vocabulary: Vocabulary) -> list[Formula]:
    name = _without_unit(title)
    amounts = [amount for cell in cells if (amount := _amount_in(cell, title))]
    if len(amounts) == len(cells) and len({dimension_of(amount.sort) for amount in amounts}) == 1:
        if name.partition(" ")[0] in THINGS and name.endswith(" weight"):
            name = "weight"
        first, _, rest = name.partition(" ")
        variable = vocabulary.measure(
            [f"the time {rest}" if first in words.UNITS and rest.startswith(("since ", "before ")) else f"the {name}"],
            amounts[0].sort,
        )
        return [vocabulary.comparison(variable, amount) for amount in amounts]
    if {cell.lower() for cell in cells} == {"yes", "no"}:
        statement = vocabulary.statement(
            [f"you are {lexicon.article(name)} {name}" if name in words.PEOPLE else f"the answer for ‘{title}’ is yes"]
        )
        return [statement if cell.lower() == "yes" else ~statement for cell in cells]
    if any(cell.lower() in (*_EMPTY, "any", "all") or has_unreadable(cell) for cell in cells):
        raise NotUnderstoodError
    return vocabulary.choice(f"the {name if ' ' in name else lexicon.singular(name)}", cells)


def _result(title: str, suffix: str, cell: str, vocabulary: Vocabulary) -> Draft:
    name = _without_unit(title)
    if cell.lower() in (*_YES, *_NO):
        is_adjective = " " not in name and not lexicon.can_be(name, "NOUN")
        result = vocabulary.statement([f"it {'is' if is_adjective else 'has'} {name}{suffix}"])
        return Draft(Effect.GRANTS, result) if cell.lower() in _YES else Draft(Effect.DENIES, ~result)
    is_nothing = cell.lower() in _NOTHING or (cell.lower() == "none" and not set(FEES).isdisjoint(key_of(name)))
    amount = NOTHING if is_nothing else _amount_in(cell, title)
    if not (amount and amount.is_exact and name):
        raise NotUnderstoodError
    wordings = [f"the {name}{suffix}"] if suffix else wordings_of_value(name, amount)
    draft = setting(vocabulary.measure(wordings, amount.sort), amount, vocabulary)
    return draft._replace(effect=Effect.SETS)


def _without_unit(title: str) -> str:
    """In lower case. "Weight (kg)" is "weight"."""
    return re.sub(r" \((\S+)\)$", lambda unit: "" if unit[1] in words.UNITS else unit[0], title.lower())
