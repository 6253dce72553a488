"""The lists of a case: how long each is, and its members' values by the names that they have when unrolled."""

import json
import re
from collections.abc import Mapping, Sequence

from arglogic.errors import InputError
from arglogic.logic.language import MAX_MEMBERS
from arglogic.policies.facts import as_name
from arglogic.policies.rulebook import Rulebook, nearest_name


def without_lists(rulebook: Rulebook, facts: Mapping[str, object]) -> tuple[dict[str, int], dict[str, object]]:
    """The lengths, and all the values. A list is its members as objects, the same in JSON, or just its length.

    Raises `InputError` with the place of what does not fit.
    """
    lengths: dict[str, int] = {}
    values = {name: value for name, value in facts.items() if _list_named(rulebook, name) is None}
    for key in facts.keys() - values.keys():
        name = _list_named(rulebook, key) or ""
        members = _members(name, facts[key])
        if lengths.setdefault(name, len(members)) != len(members):
            raise InputError(f"{name} is given twice, with different lengths")
        for position, member in enumerate(members, 1):
            for field, value in _values_of(rulebook, name, position, member).items():
                if values.setdefault(field, value) is not value:
                    raise InputError(f"{field} is given twice")
    for name in values:
        _check_is_in_reach(rulebook, name, lengths)
    return lengths, values


def _list_named(rulebook: Rulebook, key: str) -> str | None:
    if key in rulebook.variables:
        return key if key in rulebook.open_lists else None
    return as_name(key) if as_name(key) in rulebook.open_lists else None


def _members(name: str, given: object) -> Sequence[object]:
    advice = f'Give its members, as in "{name}": [{{…}}, {{…}}], or their number.'
    if isinstance(given, str):
        try:
            given = json.loads(given)
        except (ValueError, RecursionError):
            raise InputError(f"{name} is a list, and cannot be {given!r:.40}", advice) from None
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    if type(given) is int and given >= 0:
        given = [{}] * min(given, MAX_MEMBERS + 1)
    if not isinstance(given, list | tuple):
        raise InputError(f"{name} is a list, and cannot be {given!r:.40}", advice)
    if len(given) > MAX_MEMBERS:
        raise InputError(f"{name} has more members than the limit of {MAX_MEMBERS:,}")
    return given


def _values_of(rulebook: Rulebook, name: str, position: int, member: object) -> dict[str, object]:
    fields = [field for field, own_list in rulebook.list_of.items() if own_list == name]
    place = f"member {position} of {name}"
    if not isinstance(member, Mapping):
        example = f'{{"{fields[0]}": …}}' if fields else "{}"
        raise InputError(f"{place} must be an object such as {example}, and cannot be {member!r:.40}")
    values: dict[str, object] = {}
    for key, value in member.items():
        field = key if key in fields else as_name(str(key))
        if field not in fields:
            raise InputError(f"{place} has the unknown field {key!r:.80}", nearest_name(str(key), fields))
        if value is not None and value != "" and values.setdefault(f"{name}_{position}_{field}", value) is not value:
            raise InputError(f"{place} has {field} twice")
    return values


def _check_is_in_reach(rulebook: Rulebook, name: str, lengths: Mapping[str, int]) -> None:
    if list_name := rulebook.list_of.get(name):
        members = rulebook.variables[list_name].sort.values or [f"{list_name}_1"]
        advice = f"Give it for one member, as in {members[0]}_{name}."
        raise InputError(f"{name} is a value of each member of {list_name}", advice)
    found = None if name in rulebook.variables else re.fullmatch(r"(.+?)_([0-9]{1,9})_.+", as_name(name))
    if not found or found[1] not in rulebook.open_lists:
        return
    if found[1] not in lengths:
        raise InputError(f"{name} is given, but not the length of {found[1]}", f"Give that number as {found[1]}.")
    if not 1 <= int(found[2]) <= lengths[found[1]]:
        raise InputError(f"{name} is given, but the length of {found[1]} is {lengths[found[1]]}")
