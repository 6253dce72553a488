"""Read the rows of a pandas or polars DataFrame as those of a table."""

from typing import Any

from arglogic.errors import InputError
from arglogic.formats.arguments.fields import EXPECTED, check_names, field_names, has_shape, items_from
from arglogic.logic.syntax import Argument
from arglogic.nl.text import Passage


def read_frame(frame: Any) -> list[Argument | Passage]:
    """Without an `id` column, the items have no ids."""
    names = check_names(field_names(map(str, frame.columns), {}), {})
    if not has_shape(names):
        raise InputError("the table's columns hold no arguments", f"{EXPECTED} Found: {', '.join(names)}.")
    if hasattr(frame, "iter_rows"):
        rows = frame.iter_rows()
    else:  # pandas has several values for "missing"
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    items: list[Argument | Passage] = []
    for position, row in enumerate(rows):
        cells = (cell.tolist() if hasattr(cell, "tolist") else cell for cell in row)
        try:
            items += items_from(dict(zip(names, cells, strict=True)), "standard")
        except InputError as error:
            raise error.at(f"row {position}") from None
    return items
