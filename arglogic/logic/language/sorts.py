"""What a term can stand for."""

from typing import NamedTuple


class Sort(NamedTuple):
    """Its text is as in a declaration: `number USD`, `date`, `one of basic, flex`."""

    kind: str
    """`truth`, `thing`, `number`, `integer`, `date`, `moment`, `time`, `choice`, `order`, `list` or `members`.

    A `number` is rational, a `time` is one of the day, and an `order` is a choice whose values rise.
    `members` is the sort of the members of lists, and is never declared.
    """
    unit: str = ""
    values: tuple[str, ...] = ()
    """Those of a choice, or the members of a list."""

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "integer")

    @property
    def is_point(self) -> bool:
        """In time. Two differ by a duration."""
        return self.kind in ("date", "moment", "time")

    @property
    def is_ordered(self) -> bool:
        return self.kind in ("number", "integer", "date", "moment", "time")

    @property
    def is_dense(self) -> bool:
        """Between any two values there is another."""
        return self.kind in ("number", "moment", "time")

    def __str__(self) -> str:
        if not self.values:
            return f"{self.kind} {self.unit}".strip()
        values = (" < " if self.kind == "order" else ", ").join(self.values)
        return f"list of {values}" if self.kind == "list" else f"one of {values}"


UNDECLARED = Sort("")
TRUTH, THING, RATIONAL, INTEGER, DATE = map(Sort, ("truth", "thing", "number", "integer", "date"))
MOMENT, TIME, LIST = map(Sort, ("moment", "time", "list"))
IN_UTC = Sort("moment", "UTC")
"""How a moment is shown where those that are given have offsets."""
