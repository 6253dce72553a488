"""`arglogic verify --against`: find each argument's reference, and show how the two differ."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from arglogic.errors import InputError
from arglogic.formats.files.source import Record
from arglogic.logic.language import atom, spell
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import when

if TYPE_CHECKING:
    from arglogic.marking import Marking


def references(found: list[Record]) -> Callable[[Argument], Argument]:
    """One reference serves every argument. Several are matched by id."""
    by_id = {item.id: item for _, item in found if isinstance(item, Argument)}

    def reference(argument: Argument) -> Argument:
        if len(by_id) == 1:
            return next(iter(by_id.values()))
        name = argument.id or ""
        # Given several files, a record with no id is called FILE:NUMBER.
        if match := by_id.get(name) or by_id.get(name.rpartition(":")[2]):
            return match
        raise InputError(f"the reference has no argument with the id '{name}'")

    return reference


def marking_lines(marking: "Marking") -> Iterator[str]:
    renamed = [f"{spell(name)} as {to}" for name, to in marking.alignment.items() if to != atom(name)]
    yield f"Against the reference{', taking ' if renamed else ''}{', '.join(renamed)}:"
    for part, verb, difference in (
        ("premises", "are", marking.premises),
        ("conclusion", "is", marking.conclusion),
    ):
        yield f"  The {part} {verb} {difference.relation}."
        for model, truth, other in (
            (difference.only_reference, "The reference's", "yours"),
            (difference.only_argument, "Yours", "the reference's"),
        ):
            if model is not None:
                yield f"    {truth} {verb} true, and {other} {verb} not, {when(model, marking.meanings)}"
    yield from (f"  {caveat}" for caveat in marking.caveats)
    outcome = {True: "is right", False: "is wrong", None: "needs review"}[marking.correct]
    yield f"  As a student's answer, premise by premise and in the reference's letters, it {outcome}."
    yield from (f"    {fault}" for fault in marking.feedback)
