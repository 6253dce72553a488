"""Take a DataFrame for a corpus. Its rows are read in `formats`, which loads only when one is given."""

from pkgutil import resolve_name
from typing import Any


def from_frame(value: Any) -> Any:
    """A pandas or polars DataFrame as a list of items, and any other value as it is."""
    if not (hasattr(value, "columns") and hasattr(value, "to_dict")):
        return value
    if len(value.columns) == 1:
        return list(value[value.columns[0]])
    return resolve_name("arglogic.formats.arguments.data_frames:read_frame")(value)
