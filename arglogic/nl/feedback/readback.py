"""Formulas read back in English, so that people can check an encoding against its source."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from arglogic.logic.language import (
    AND,
    ASKED,
    BOTTOM,
    FALSE,
    IFF,
    IMPLIES,
    NOT,
    NUMBER,
    OR,
    TRUE,
    XOR,
    Atom,
    Comparison,
    Connective,
    Expanded,
    Formula,
    Legend,
    Quantifier,
    Rope,
    Term,
    arity,
    as_written,
    connect,
    formula_of,
    infix,
    instantiate,
    is_first_order,
    join,
    operators,
    split,
)

_NOT = "it is not the case that "
_CONNECTIVE = re.compile(r"\b(?:and|or|if|unless)\b")
_RELATIONS = {"=": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
_DATE_RELATIONS = {"=": "", "<": "before ", "<=": "on or before ", ">": "after ", ">=": "on or after "}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_AGGREGATES = {"sum": "sum", "min": "least", "max": "greatest"}
_WORDS = {
    AND: ("", " and ", ""),
    OR: ("", " or ", ""),
    XOR: ("either ", " or ", ", but not both"),
    IMPLIES: ("if ", ", then ", ""),
    IFF: ("", " if and only if ", ""),
}


class _Phrase(NamedTuple):
    operator: Connective | Quantifier | None
    words: Rope
    is_sentence: bool = False
    """It is an atom's meaning, which English can deny from within."""
    denial: str = ""


def in_english(formula: Formula, meanings: Mapping[str, str], quoting: bool = True) -> str:
    """Brackets stay wherever English would leave the scope open."""
    legend, has_ranges, formula = Legend(meanings), isinstance(formula, Expanded), as_written(formula)
    has_ranges = has_ranges or any(isinstance(step, Quantifier) and step.range for step in formula.postfix)
    if (
        is_first_order(formula)
        and not has_ranges
        and (said := _counting(formula, legend) or categorical(formula, legend))
    ):
        return said
    stack: list[_Phrase] = []
    for step in formula.postfix:
        if isinstance(step, Atom):
            stack.append(_atom(step, legend, quoting))
        elif isinstance(step, Comparison):
            stack.append(_comparison(step, legend))
        elif isinstance(step, Quantifier):
            among = f" among {_range(step.range, legend)}" if step.range else ""
            opening = f"for {'every' if step.universal else 'some'} {step.variable}{among}, "
            stack[-1] = _Phrase(step, (opening, stack[-1].words))
        else:
            start = len(stack) - arity(step)
            stack[start:] = [_phrase(step, stack[start:])]
    return join(stack[0].words)


def line_in_english(formula: Formula, meanings: Mapping[str, str]) -> str:
    """For a line of a proof."""
    return "a contradiction" if formula == BOTTOM else in_english(formula, meanings)


def _comparison(step: Comparison, legend: Legend) -> _Phrase:
    if step.right == ASKED:
        return _Phrase(None, f"what is {_as_noun(step.left, legend)}?")
    if step.relation == "in":
        member, members = _as_noun(step.left, legend), _range(step.right, legend)
        among = "one of" if step.right.name == operators.SET else "among"
        return _Phrase(None, f"{member} is {among} {members}", denial=f"{member} is not {among} {members}")
    relations = _DATE_RELATIONS if _is_date(step.left) or _is_date(step.right) else _RELATIONS
    left, right = term_in_english(step.left, legend), relations[step.relation] + _as_noun(step.right, legend)
    if NUMBER in left:  # the meaning of a quantity is a sentence: "x weighs # kilograms"
        return _Phrase(None, left.replace(NUMBER, right, 1), is_sentence=True)
    return _Phrase(None, f"{left} is {right}", denial=f"{left} is not {right}")


def _is_date(term: Term) -> bool:
    """As far as the term itself shows it."""
    if term.name == "-":
        return _is_date(term.arguments[0]) and all(part.is_number and not _is_date(part) for part in term.arguments[1:])
    if term.is_operation:
        return term.name[0] != "#" and any(map(_is_date, term.arguments))
    return bool(term.amount.point) if term.is_number else term.sort.is_point


def _range(members: Term, legend: Legend) -> str:
    parts = [_as_noun(part, legend) for part in members.arguments]
    if members.name == operators.SPAN:
        return f"the whole numbers from {parts[0]} to {parts[1]}"
    if members.name == operators.SET:
        return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    return legend.meanings.get(members.name, members.name)


def _named_operation(term: Term, legend: Legend) -> str:
    """Each is in brackets, as nothing else shows where it ends."""
    name, arguments = term.name[1:], term.arguments
    if term.name in operators.ROUNDINGS:
        way = {"floor": " down", "ceil": " up"}.get(name, "")
        step = f"a multiple of {_as_noun(arguments[1], legend)}" if arguments[1:] else "a whole number"
        return f"({_as_noun(arguments[0], legend)}, rounded{way} to {step})"
    if term.name == operators.CONDITIONAL:
        then, otherwise = (_as_noun(branch, legend) for branch in arguments[1:])
        return f"({then} if {in_english(formula_of(arguments[0]), legend.meanings)}, and otherwise {otherwise})"
    variable, members, test, body = arguments
    each = f"{variable} among {_range(members, legend)}"
    each += "" if test.name == "#true" else f" such that {in_english(formula_of(test), legend.meanings)}"
    if name == "count":
        return f"(the number of {each})"
    return f"(the {_AGGREGATES[name]} of {_as_noun(body, legend)} for each {each})"


def _counting(formula: Formula, legend: Legend) -> str | None:
    """ "At least 2", "at most 1" or "exactly 1", from the formulas that the rules reader gives for those."""
    is_both = formula.operator == "and" and formula.operands[1].operator == "not"
    least, denied = formula.operands if is_both else (None, formula) if formula.operator == "not" else (formula, None)
    low, high = least and _at_least(least), denied and _at_least(denied.operands[0])
    if low and high and (low[0] + 1, low[1]) == high:
        words, one = f"exactly {low[0]}", low[1]
    elif not is_both and (found := low or high) and found[0] > 1:
        words, one = f"at least {found[0]}" if low else f"at most {found[0] - 1}", found[1]
    else:
        return None
    said = _verb_phrase(one.operands[0], str(one.variable), legend)
    return said and f"the number of things of which each {said.removeprefix('both ')} is {words}"


def _at_least(formula: Formula, earlier: tuple[str, ...] = ()) -> tuple[int, Formula] | None:
    """For ∃x (A(x) ∧ ∃y (x ≠ y ∧ A(y))), that is 2 and ∃x A(x)."""
    if formula.operator != "exists" or len(formula.postfix) > 300:
        return None
    variable, parts = str(formula.variable), split(formula.operands[0], AND)
    own = parts[len(earlier) :]
    if not own or parts[: len(earlier)] != [Formula.compare(other, "!=", variable) for other in earlier]:
        return None
    if own[1:] and (more := _at_least(own[-1], (*earlier, variable))):
        this = Formula.exists(variable, connect(AND, own[:-1]))
        return (more[0] + 1, this) if instantiate(more[1], Term(variable)) == this.operands[0] else None
    return 1, Formula.exists(variable, connect(AND, own))


def categorical(formula: Formula, legend: Legend) -> str | None:
    """A statement about one variable as English has it: "every dog barks", "some cat is not black"."""
    denied = formula.operator == "not"
    inner = formula.operands[0] if denied else formula
    if not inner.variable or len(formula.postfix) > 60:
        return None
    (body,) = inner.operands
    if inner.operator == "forall":
        conditions, result = (
            (split(body.operands[0], AND), body.operands[1]) if body.operator == "implies" else ([], body)
        )
        word = "not every" if denied else "no" if result.operator == "not" else "every"
        result = result.operands[0] if word == "no" else result
    else:
        *conditions, result = split(body, AND)
        word = "no" if denied else "some"
    phrases = [_verb_phrase(part, inner.variable, legend) for part in (*conditions, result)]
    if None in phrases:
        return None
    *restrictions, predicate = map(str, phrases)
    noun = re.fullmatch(r"is an? (.+)", restrictions[0]) if restrictions and conditions[0].operator == "atom" else None
    subject = f"{word} {noun[1]}" if noun else f"{word}thing"
    relative = " and ".join(restrictions[bool(noun) :])
    return f"{subject} that {relative} {predicate}" if relative else f"{subject} {predicate}"


def _verb_phrase(formula: Formula, variable: str, legend: Legend) -> str | None:
    """What is said of a variable that is the subject of each part, and stands nowhere else."""
    if formula.operator in ("and", "or"):
        parts = split(formula, AND if formula.operator == "and" else OR)
        phrases = [
            _verb_phrase(part, variable, legend) if part.operator not in ("and", "or") else None for part in parts
        ]
        return (
            None
            if None in phrases
            else ("either " if formula.operator == "or" else "both ") + f" {formula.operator} ".join(map(str, phrases))
        )
    literal = formula.operands[0] if formula.operator == "not" else formula
    if literal.operands:
        return None
    subject, _, rest = in_english(formula, legend.meanings).partition(" ")
    return rest if subject == variable and not re.search(rf"\b{re.escape(variable)}\b", rest) else None


def as_fact(atom: Atom, value: bool, legend: Legend) -> str:
    """That an atom is true, or that it is false."""
    phrase = _atom(atom, legend)
    if phrase.is_sentence:
        return join(phrase.words if value else _phrase(NOT, [phrase]).words)
    return f"{join(phrase.words)} is {str(value).lower()}"


def term_in_english(term: Term, legend: Legend) -> str:
    if term.is_operation:
        return _named_operation(term, legend) if term.name[0] == "#" else _calculation(term, legend)
    arguments = [_as_noun(argument, legend) for argument in term.arguments]
    return legend.filled(term.name, arguments) or (f"{term.text}({', '.join(arguments)})" if arguments else term.text)


def term_in_words(term: Term, meanings: Mapping[str, str]) -> str:
    """As a noun."""
    return _as_noun(term, Legend(meanings))


def _as_noun(term: Term, legend: Legend) -> str:
    """For a term that is not the subject of its sentence."""
    said = term_in_english(term, legend).removesuffix(f" is {NUMBER}")
    return f"the number n such that {said.replace(NUMBER, 'n', 1)}" if NUMBER in said.split() else said


def _calculation(term: Term, legend: Legend) -> str:
    share = term.arguments[0]
    signs = _OPERATORS | {"*": "of"} if share.name.endswith("%") and len(term.arguments) == 2 else _OPERATORS
    if said := infix(term, lambda operand: _as_noun(operand, legend), signs):
        return f"minus {said[1:]}" if len(term.arguments) == 1 else said
    *others, last = (
        f"({said})" if operand.is_operation and operand.name[0] != "#" else said
        for operand in term.arguments
        if (said := _as_noun(operand, legend))
    )
    if not others:
        return f"the absolute value of {last}"
    extreme = {"min": ("lesser", "least"), "max": ("greater", "greatest")}[term.name][len(others) > 1]
    return f"the {extreme} of {', '.join(others)} and {last}"


def _atom(atom: Atom, legend: Legend, quoting: bool = True) -> _Phrase:
    text = legend.meanings.get(atom.name)
    if text is None and atom.arguments:
        text = legend.filled(atom.predicate, [_as_noun(argument, legend) for argument in atom.arguments])
    text = (text or atom.name).removesuffix(".")
    if quoting and _CONNECTIVE.search(text):  # so that a word inside a statement is not taken for the formula's own
        return _Phrase(None, f'"{text}"')
    return _Phrase(None, text, is_sentence=" " in text.replace(", ", ","))


def _phrase(connective: Connective, operands: list[_Phrase]) -> _Phrase:
    def operand(index: int) -> Rope:
        inner, words, *_ = operands[index]
        if isinstance(inner, Quantifier):
            return words if index == len(operands) - 1 and connective is NOT else ("(", words, ")")
        if inner is None or (inner is NOT and index == len(operands) - 1):
            return words
        bare = inner in (AND, OR) and connective in (inner, IMPLIES)
        return words if bare or (inner is NOT and connective is IMPLIES) else ("(", words, ")")

    if connective in (TRUE, FALSE):
        return _Phrase(None, connective.name.lower())
    if connective is not NOT:
        before, between, after = _WORDS[connective]
        return _Phrase(connective, (before, operand(0), between, operand(1), after))
    if operands[0].denial:
        return _Phrase(None, operands[0].denial)
    if operands[0].is_sentence:
        from arglogic.nl.english import deny

        denial = deny(join(operands[0].words))
        return _Phrase(NOT if denial.startswith(_NOT) else None, denial)
    return _Phrase(NOT, (_NOT, operand(0)))
