"""Nested tuples that are joined once, so that building a deep formula or text takes linear time."""

from typing import Any, TypeAlias

Rope: TypeAlias = "str | tuple[Rope, ...]"


def leaves(rope: object) -> list[Any]:
    """Everything in the nested tuples that is not a tuple, from left to right."""
    found, stack = [], [rope]
    while stack:
        part = stack.pop()
        if type(part) is tuple:
            stack += part
        else:
            found.append(part)
    found.reverse()
    return found


def join(rope: Rope) -> str:
    return "".join(leaves(rope))
