"""Hold the amounts of a sentence against its formula: each must be there, in its unit, and on the same side."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from arglogic.logic.language import (
    Comparison,
    Expanded,
    Formula,
    Legend,
    Term,
    has_arithmetic,
    inner_terms,
    is_known,
    unit_named,
)
from arglogic.nl.english import StatedAmount, amounts_in

# A formula may deny a comparison by its complement, so each relation goes with that.
_SAME_SIDE = {"<": ("<", ">="), ">=": ("<", ">="), ">": (">", "<="), "<=": (">", "<=")}
_ROUNDING = Fraction(3, 100)
_HOUR = re.compile("(?:^|T)([0-9]+):")
_AM_OR_PM = re.compile(r"(?i)\b(?P<hour>[0-9]{1,2})(?:[:.][0-9]{2})? ?(?P<half>[ap])\.?m\b")


def amount_faults(
    words: str,
    formula: Formula,
    meanings: Mapping[str, str],
    is_a_step: bool = False,
    elsewhere: Sequence[Term] = (),
    clauses: Container[str] = (),
) -> Iterator[str]:
    """A step of reasoning may lose the numbers of its working, as long as it keeps some and gains none.

    `elsewhere` has the numbers of other formulas for the same words. `clauses` has those by which the document
    numbers its clauses, which are no amounts.
    """
    stated = [amount for amount in amounts_in(words) if amount.unit or amount.words not in clauses]
    terms = [*inner_terms(formula), *(inner_terms(formula.written) if isinstance(formula, Expanded) else ())]
    written = [term for term in terms if term.is_number]
    if not (stated or written):
        return
    in_symbols = amounts_in(
        " ".join([*Legend(meanings).about([formula], with_symbols=True).values(), *_names(formula)])
    )
    present = {value for term in (*written, *elsewhere) for value in _values(term)} | {
        amount.value for amount in in_symbols
    }
    if isinstance(formula, Expanded):  # "the seven children" is said by their list
        present |= {Fraction(len(sort.values)) for sort in formula.sorts.values() if sort.kind == "list"}
    said = {value for amount in stated for value in _spellings(amount)}
    foreign = [term for term in written if said.isdisjoint(_values(term))]
    may_lose = is_a_step and not foreign and not said.isdisjoint(present)
    # A bare number may stand for words such as "last" or "a dozen", and 0 or 1 of a unit for "free" or "a day".
    made_up = [term for term in foreign if term.amount.unit and term.amount.value not in (0, 1)]
    if made_up and all(present & _spellings(amount) for amount in stated):
        yield f"the formula has {made_up[0]}, which the sentence does not mention"
    for amount in stated:
        if not present.isdisjoint(_spellings(amount)):
            yield from _misused(amount, formula, written)
        elif converted := _in_other_units(amount, stated, [*written, *elsewhere]):
            yield from _on_the_wrong_side(amount, formula, converted)
        elif _is_in_a_name(amount, words):
            continue
        elif not may_lose and _must_be_there(amount, formula, is_a_step):
            instead = f", and has {foreign[0]}" if foreign else ""
            yield f'the formula lacks "{amount.words}"{instead}'
    yield from _in_the_wrong_half_of_the_day(words, written)


def _names(formula: Formula) -> list[str]:
    """The digits in the names of symbols, for formulas that come with no meanings, and a table's labels."""
    in_atoms = [digits for atom in formula.atoms for digits in re.findall(r"(?<=[^\W\d])[0-9]+", atom)]
    return [*in_atoms, *(term.text for term in inner_terms(formula) if term.name.startswith('"‘'))]


def _spellings(amount: StatedAmount) -> set[Fraction]:
    """15% may be written as 0.15, and so may 15 cents. A formula may have 3/4 as a division."""
    if "/" in amount.words or "frac" in amount.words:
        return {amount.value, *map(Fraction, re.findall("[0-9]+", amount.words))}
    return {amount.value, amount.value / 100} if amount.unit in ("percent", "cents") else {amount.value}


def _values(number: Term) -> set[Fraction]:
    """A text has a date as its year, month and day, and may have 15:00 as 3. A sign is checked apart."""
    if number.amount.point:
        on_a_dial = [int(hour) % 12 or 12 for hour in _HOUR.findall(number.name)]
        return set(map(Fraction, [*re.findall("[0-9]+", number.name), *on_a_dial]))
    return {abs(number.amount.value)}


def _in_other_units(amount: StatedAmount, stated: Iterable[StatedAmount], written: Sequence[Term]) -> list[Term]:
    """The formula's amounts that are this one, rounded in another unit, as in "50 lb / 23 kg"."""
    names = [amount.unit] if amount.unit else [other.unit for other in stated]  # "45 x 35 cm" has its unit once
    converted = []
    for unit in (unit_named(name) for name in names if name and is_known(name)):
        for term in written:
            own = unit_named(term.amount.unit)
            if own.dimension == unit.dimension and own.size != unit.size:
                error = abs(term.amount.value * own.size / unit.size - amount.value)
                if error < 1 and error <= amount.value * _ROUNDING:
                    converted.append(term)
    return converted


def _in_the_wrong_half_of_the_day(words: str, written: Sequence[Term]) -> Iterator[str]:
    hours = {int(hour) for term in written if term.amount.point for hour in _HOUR.findall(term.name)}
    for said in _AM_OR_PM.finditer(words):
        hour = int(said["hour"]) % 12 + (12 if said["half"] in "pP" else 0)
        other = (hour + 12) % 24
        if other in hours and hour not in hours:
            yield f'the formula has the hour {other}:00 for "{said[0]}"'


def _is_in_a_name(amount: StatedAmount, words: str) -> bool:
    """As in COVID-19, and nowhere else."""
    number = re.escape(amount.words)
    return len(re.findall(rf"[A-Z]-{number}\b", words)) == len(re.findall(rf"\b{number}\b", words)) > 0


def _must_be_there(amount: StatedAmount, formula: Formula, is_a_step: bool) -> bool:
    """In "one of them" and "the two options" a number word is no amount, and logic can count without numbers."""
    if re.search("[0-9]", amount.words):
        return True
    return amount.value != 1 and has_arithmetic(formula) and not is_a_step


def _misused(amount: StatedAmount, formula: Formula, written: list[Term]) -> Iterator[str]:
    own = [term for term in written if not term.amount.point and abs(term.amount.value) == amount.value]
    if own and all(_is_another_unit(term.amount.unit, amount.unit) for term in own):
        yield f'the formula has {own[0]} for "{amount.words}"'
    has_a_minus = any(term.name.startswith("-") for term in inner_terms(formula))
    if own and re.search(r"-[0-9]", amount.words) and not has_a_minus:
        yield f'the formula has {own[0]} for "{amount.words}"'
    if amount.unit == "percent" and _multiplies_by(formula, amount.value):
        yield f'the formula multiplies by {amount.value} for "{amount.words}"'
    yield from _on_the_wrong_side(amount, formula, own)


def _multiplies_by(formula: Formula, factor: Fraction) -> bool:
    """With no unit, and with no division that could make it a percentage."""
    terms = list(inner_terms(formula))
    factors = (part for term in terms if term.name == "*" for part in term.arguments)
    return all(term.name != "/" for term in terms) and any(part.name == str(factor) for part in factors)


def _on_the_wrong_side(amount: StatedAmount, formula: Formula, own: Sequence[Term]) -> Iterator[str]:
    relations = [step.relation for step in formula.postfix if isinstance(step, Comparison) and step.right in own]
    is_a_threshold = amount.relation in _SAME_SIDE and relations and "=" not in relations
    if is_a_threshold and set(relations).isdisjoint(_SAME_SIDE[amount.relation]):
        yield f'the formula has "{relations[0]} {own[0]}" for "{amount.words}"'


def _is_another_unit(written: str, said: str) -> bool:
    """Only known units count. "$5" may be written as a rate, such as 5 USD per day."""
    if not (written and said and is_known(written) and is_known(said)):
        return False
    first, second = unit_named(said), unit_named(written.partition(" per ")[0])
    return (first.size, first.dimension) != (second.size, second.dimension)
