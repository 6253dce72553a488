"""What is wrong with a request, in the terms of its JSON and not of pydantic's types."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

_Place: TypeAlias = tuple[str | int, ...]

_MOST_FAULTS = 5
_KINDS = {
    "string": "a string",
    "list": "a list",
    "tuple": "a list",
    "dict": "an object",
    "model": "an object",
    "model_attributes": "an object",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
}
_CAUSES = {"missing": "it is missing", "extra_forbidden": "there is no such field"}


def summary_of(faults: Iterable[Mapping[str, Any]], request: object) -> str:
    """A line for each faulty place of the request. Pydantic has a fault for each type that a field may have."""
    causes: dict[_Place, str] = {}
    kinds: defaultdict[_Place, list[str]] = defaultdict(list)
    for fault in faults:
        place = _place_in(request, fault["loc"], is_missing=fault["type"] == "missing")
        kind, _, ending = fault["type"].rpartition("_")
        if kind in _KINDS and ending in ("type", "parsing"):
            kinds[place].append(_KINDS[kind])
        else:
            causes[place] = _CAUSES.get(fault["type"]) or _in_plain_words(fault["msg"])
    above_others = {place[:length] for place in (*causes, *kinds) for length in range(len(place))}
    for place, wanted in kinds.items():
        if place not in above_others:  # or else one of the types did fit
            causes.setdefault(place, f"it must be {' or '.join(dict.fromkeys(wanted))}")
    lines = [f"{'.'.join(str(part)[:40] for part in place) or 'request'}: {cause}" for place, cause in causes.items()]
    return "\n".join(lines[:_MOST_FAULTS])


def _place_in(value: Any, location: Sequence[str | int], is_missing: bool) -> _Place:
    """The parts of pydantic's location that lead through the value. The others are names of types."""
    place = []
    for position, part in enumerate(location, 1):
        is_key = isinstance(value, dict) and part in value
        is_index = isinstance(value, list) and isinstance(part, int) and part < len(value)
        if is_key or is_index:
            place.append(part)
            value = value[part]
        elif is_missing and position == len(location):
            place.append(part)
    return tuple(place)


def _in_plain_words(message: str) -> str:
    return message.removeprefix("Value error, ").replace(" after validation", "").replace("Input should", "it must")
