"""The rules of a table. Its first columns are conditions, and the others are outcomes, or one more condition."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from arglogic.logic.language import TOP, Formula
from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.policies.cells import EMPTY, amount_in, is_result, name_and_unit, truth_in
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.document import Table, has_unreadable
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.set_amounts import setting, wordings_of_value
from arglogic.nl.policies.thresholds import Amount, dimension_of
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import THINGS, NotUnderstoodError, key_of
from arglogic.policies import Quote

Column = Sequence[str]


def table_drafts(table: Table, headings: Sequence[str], vocabulary: Vocabulary) -> Iterator[tuple[Quote, Draft | None]]:
    """Each cell, with its rule unless it is unread. `headings` are those that tell it from other tables."""
    header, *rows = table.rows
    if not rows or len(header) < 2 or not all(row[0] for row in rows) or has_unreadable(" ".join([*header, *headings])):
        raise NotUnderstoodError
    columns = list(zip(*rows, strict=True))
    width = _condition_columns(header, columns)
    titles, outcomes, across = list(header[:width]), list(header[width:]), [TOP] * (len(header) - width)
    if _has_two_edges(outcomes, columns[width:]):
        titles[-1], *corner = re.split(r" [/\\] ", titles[-1])
        outcomes, across = ["amount"] * len(across), _conditions(" ".join(corner) or "column", outcomes, vocabulary)
    # A first row with an amount is no header, and "From" and "To" are two columns for one condition.
    if any(map(is_result, outcomes)) or re.match(r"(?i)(?:from|min|minimum)\b", header[width - 1]):
        raise NotUnderstoodError
    down = [_conditions(title or "row", column, vocabulary) for title, column in zip(titles, columns, strict=False)]
    suffix = f" for ‘{', '.join(headings)}’" if headings else ""
    for row, place, *conditions in zip(rows, table.places[1:], *down, strict=True):
        for position, (outcome, condition) in enumerate(zip(outcomes, across, strict=True), width):
            # With no rule, an amount is unknown. But a yes-or-no outcome would be "no".
            if row[position] in EMPTY and all(truth_in(cell) is None for cell in columns[position]):
                continue
            cells = (f"{header[column]}: {row[column]}".removeprefix(": ") for column in (*range(width), position))
            draft = None
            with suppress(NotUnderstoodError):
                draft = _result(outcome, suffix, row[position], vocabulary)
                draft = draft._replace(kind=all_of(*conditions, condition), is_cell=True)
            yield Quote("; ".join(cells), place), draft


def _is_yes_or_no(column: Column) -> bool:
    return all(cell.lower() in ("yes", "no") for cell in column)


def _condition_columns(header: Sequence[str], columns: Sequence[Column]) -> int:
    """As many as it takes to tell the rows apart, and then any that have no results, or are like the one before."""
    for width in range(1, len(header)):
        are_apart = len(set(zip(*columns[:width], strict=True))) == len(columns[0])
        goes_on = width < len(header) - 1 and _is_yes_or_no([*columns[width - 1], *columns[width]])
        if are_apart and not goes_on and any(is_result(cell, header[width]) for cell in columns[width]):
            return width
    raise NotUnderstoodError


def _has_two_edges(titles: Sequence[str], columns: Sequence[Column]) -> bool:
    """The titles name cases, and no amounts, and all the cells are in one unit."""
    units = {amount.unit for column in columns for cell in column if (amount := amount_in(cell)) and amount.unit}
    heads = {head for title in titles for head in key_of(title.partition(" per ")[0])[-1:]}
    return len(titles) > 1 and len(units) == 1 and heads.isdisjoint(scales.AMOUNTS | scales.LIMITS)


def _conditions(title: str, cells: Column, vocabulary: Vocabulary) -> list[Formula]:
    name, _ = name_and_unit(title)
    amounts = [amount for cell in cells if (amount := amount_in(cell, title))]
    if len(amounts) == len(cells) and len({dimension_of(amount.sort) for amount in amounts}) == 1:
        is_the_weight = name in [f"{thing} weight" for thing in THINGS]
        variable = vocabulary.measure(["the weight" if is_the_weight else f"the {name}"], amounts[0].sort)
        return [vocabulary.comparison(variable, amount) for amount in _as_tiers(amounts)]
    if _is_yes_or_no(cells):
        statement = vocabulary.statement([_yes_for(name)])
        return [statement if truth_in(cell) else ~statement for cell in cells]
    if any(cell.lower() in (*EMPTY, "any", "all") or has_unreadable(cell) for cell in cells):
        raise NotUnderstoodError
    return vocabulary.choice(f"the {name if ' ' in name else lexicon.singular(name)}", cells)


def _as_tiers(amounts: list[Amount]) -> list[Amount]:
    """After "up to 2 kg", "up to 5 kg" starts above 2 kg."""
    tiers = amounts[:1]
    for (before, unit), amount in pairwise(amounts):
        are_limits = [relation for relation, _ in (*before, *amount.bounds)] == ["<=", "<="] and unit == amount.unit
        is_next = are_limits and before[0][1] < amount.bounds[0][1] and len(set(amounts)) == len(amounts)
        tiers.append(amount._replace(bounds=((">", before[0][1]), *amount.bounds)) if is_next else amount)
    return tiers


def _yes_for(name: str) -> str:
    """What a yes in a column with this title says."""
    if name in words.PEOPLE:
        return f"you are {lexicon.article(name)} {name}"
    return f"it is {name}" if re.fullmatch(r"\w+[ai]ble", name) else f"the answer for ‘{name}’ is yes"


def _result(title: str, suffix: str, cell: str, vocabulary: Vocabulary) -> Draft:
    name, _ = name_and_unit(title)
    if (truth := truth_in(cell)) is not None:
        result = vocabulary.statement([_yes_for(name) + suffix])
        return Draft(Effect.GRANTS, result) if truth else Draft(Effect.DENIES, ~result)
    amount = amount_in(cell, title)
    if not (amount and amount.is_exact and name):
        raise NotUnderstoodError
    wordings = [f"the {name}{suffix}"] if suffix else wordings_of_value(name, amount)
    return setting(vocabulary.measure(wordings, amount.sort), amount, vocabulary)._replace(effect=Effect.SETS)
