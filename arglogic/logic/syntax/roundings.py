"""Decide whether `round`, `floor` and `ceil` round a number, or are the user's own, as in `floor(ann) = 3`."""

from collections.abc import Mapping, Sequence

from arglogic.logic.language import Formula, Inference, Signature, Sort, Symbol, Term

NAMES = ("round", "floor", "ceil")


def shows_a_number(arguments: Sequence[Term]) -> bool:
    """A whole number alone may be a label, as in `round(2) = final`."""
    is_plain = [term.name.isdigit() for term in arguments]
    is_number = [term.is_number or term.is_operation for term in arguments]
    return (len(arguments) == 2 and all(is_number)) or any(
        n and not p for n, p in zip(is_number, is_plain, strict=True)
    )


def those_that_round(
    used: Mapping[Symbol, bool], formulas: Sequence[Formula], declared: Mapping[Symbol, Sort]
) -> dict[Symbol, Sort]:
    """With the sort of each as a function. `used` has whether one of its uses shows a number by itself."""
    entries = Inference(formulas, Signature(), False).signature.entries
    found = {}
    for symbol, is_shown in used.items():
        entry = entries.get(symbol)
        if symbol not in declared and (is_shown or (entry and entry.arguments[0].is_number)):
            found[symbol] = entry.result if entry else Sort("thing")
    return found
