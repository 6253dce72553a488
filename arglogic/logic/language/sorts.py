"""What a term can stand for."""

from typing import NamedTuple


class Sort(NamedTuple):
    """Its text is as in a declaration: `number USD`, `date`, `one of basic, flex`."""

    kind: str
    """`truth`, `thing`, `number`, `integer`, `date` or `choice`. A `number` is rational."""
    unit: str = ""
    values: tuple[str, ...] = ()
    """Those of a choice."""

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "integer")

    @property
    def is_ordered(self) -> bool:
        return self.kind in ("number", "integer", "date")

    def __str__(self) -> str:
        return f"one of {', '.join(self.values)}" if self.values else f"{self.kind} {self.unit}".strip()


UNDECLARED = Sort("")
TRUTH, THING, RATIONAL, INTEGER, DATE = map(Sort, ("truth", "thing", "number", "integer", "date"))
