"""A symbolisation, which is right if each of its formulas is equivalent to its own in the key."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.language import Kind, Symbol, Term, rename, spell_predicate, symbols_of
from arglogic.logic.solving import Budget
from arglogic.logic.syntax import Argument
from arglogic.marking.faults import faults_of
from arglogic.marking.grades import RIGHT, Grade, for_review, for_the_teacher, wrong
from arglogic.marking.own_keys import in_own_letters, without_definitions
from arglogic.marking.questions import Question
from arglogic.marking.readings import Reading, foreign_symbols, readings, without_remarks
from arglogic.marking.tasks import as_sequent
from arglogic.nl.feedback import counted

_WORK_LIMIT = 1_000_000
_LOOKS_LIKE_A_PROOF = re.compile(r"(?im)[:\s](?:PR|AS|=I|premise|assumption)\s*$|\s(?:MP|MT|DS|[→∧∨>&][IE])\s*[0-9]")
_ONLY_SIGNS = re.compile(r"(?:\b(?:[A-Z][a-z]?|[a-z])[0-9_]*\b|[-=]+>|<[-=]+>|\|-|[\s(),&|∧∨→↔¬~∀∃⊃])*")


def grade_symbolisation(answer: str, question: Question) -> Grade:
    if _LOOKS_LIKE_A_PROOF.search(answer):
        if question.kind:
            return wrong("This question asks for a symbolisation, and not for a proof.")
        advice = "If the question asks for one, write `@kind prove` under it in the key."
        return for_the_teacher(f"It looks like a proof. {advice}")
    text = without_definitions(answer)
    if text == answer.strip():
        return _grade_text(text, question, has_own_key=False)
    translated = in_own_letters(answer, question)
    if translated and (question.letters == "own" or translated.argument == question.argument):
        return _grade_text(text, replace(translated, letters="key"), has_own_key=False)
    found = _grade_text(text, question, has_own_key=True)
    if found.correct:
        return for_review("It is right only if its letters mean what they do in the key, and it has a key of its own.")
    if question.letters == "own":
        return for_review("Its own key is in other words than yours, so it could not be compared.")
    return found


def _grade_text(text: str, question: Question, has_own_key: bool) -> Grade:
    """Of several right answers, the one that it comes closest to counts."""
    budget = Budget(work_limit=_WORK_LIMIT)
    try:
        found = readings(text, question)
    except InputError as error:
        return _unreadable(text, error, question, budget)
    words = re.findall(r"(?<![\w\\(])(?!(?:and|x?or|not|iff)\b)[a-z]{2,}\b", without_remarks(text))
    versions = [replace(question, argument=argument) for argument in (question.argument, *question.also)]
    grades = []
    for reading in found:
        if words and any(symbol.text in "".join(words) for symbol in foreign_symbols(reading.argument, question)):
            return for_review(f'The word "{words[0]}" was not understood.')
        against_each = [_grade_reading(reading, version, budget, has_own_key) for version in versions]
        grades.append(
            max(against_each, key=lambda one: (one.correct is True, one.correct is None, one.share, bool(one.slip)))
        )
    return agreed(found, grades)


def agreed(found: Sequence[Reading], grades: Sequence[Grade]) -> Grade:
    """The grade of an answer, from that of each of its readings."""
    read_as = " or ".join(as_sequent(reading.argument, "⊢") for reading in found)
    if len({one.correct for one in grades}) == 1:
        return min(grades, key=lambda one: one.share)._replace(read_as=read_as)
    return for_review(f"It can be read as {read_as}, and not all of these are right.")._replace(read_as=read_as)


def _grade_reading(reading: Reading, question: Question, budget: Budget, has_own_key: bool) -> Grade:
    kinds = {note.kind for note in reading.argument.notes}
    if Kind.REGROUPED in kinds or (Kind.WIDENED in kinds and question.brackets != "optional"):
        return wrong("A quantifier does not reach its variable. Check the brackets.")
    found = grade_argument(reading.argument, question, budget, has_own_key)
    if found.correct and question.brackets == "required" and _lacks_brackets(reading.text):
        return wrong("It lacks brackets: each two-place connective inside another needs its own.")
    return found


def grade_argument(argument: Argument, question: Question, budget: Budget, has_own_key: bool = False) -> Grade:
    key = replace(question.argument, meanings={**question.meanings, **question.argument.meanings})
    others = foreign_symbols(argument, question)
    found = faults_of(argument, key, others, budget)
    renamed = ", ".join(f"{symbol.text} is {Term(name).text}" for symbol, name in found.renaming.items())
    if not found.faults:
        if not renamed or (question.letters == "own" and not has_own_key):
            return RIGHT
        return for_review(f"It has letters that the key does not. It is right if {renamed}.")
    if has_own_key or question.letters == "own":
        apart = _with_other_letters(argument)
        if not faults_of(apart, key, symbols_of(apart.formulas), budget).faults:
            return for_review("It is right if its letters mean something else than the same letters in the key.")
    if argument.premises and not key.premises:
        alone = (Argument([], formula) for formula in argument.formulas)
        keys = (key, *question.also)
        if all(any(not faults_of(one, right, (), budget).faults for right in keys) for one in alone):
            return for_review("It has several formulas, and each is right by itself.")
    if strange := [symbol.text for symbol in others if not re.fullmatch(r"[^\W\d][_0-9]*|.[a-z_ ]+", symbol.text)]:
        return for_review(f"{strange[0]} was not understood.")
    if doubt := _may_be_misread(argument, question, others):
        return for_review(doubt)
    if others and question.letters == "key":
        return _with_foreign_symbols(others, question)
    return wrong(" ".join(found.faults), found.share, found.slip)


def _may_be_misread(argument: Argument, question: Question, others: Sequence[Symbol]) -> str:
    """Why a reading that is wrong may not be what the student meant, or nothing."""
    words = [symbol.text for symbol in others if len(symbol.name) > 2]
    if words and len(argument.premises) > len(question.argument.premises):
        return f'The word "{words[0]}" was not understood.'
    used = symbols_of(argument.formulas)
    for symbol in used:
        capital = symbol._replace(name=symbol.name.upper())
        if symbol not in question.symbols and capital in question.symbols and capital not in used:
            return f"{symbol.text} is another letter of the key, and may be meant for {capital.text}."
    return ""


def _with_foreign_symbols(others: Sequence[Symbol], question: Question) -> Grade:
    known = {symbol.name.casefold(): symbol for symbol in question.vocabulary}
    for symbol in others:
        own = known.get(symbol.name.casefold())
        if own and own.is_predicate != symbol.is_predicate and symbol.name == own.name:
            return for_review(f"{symbol.text} stands where the key's {own.text} cannot.")
        if own and own.is_predicate == symbol.is_predicate and own.arity != symbol.arity:
            return wrong(f"In the key, {own.text} has {counted(own.arity, 'place')}, and here it has {symbol.arity}.")
    return wrong(f"The key has no {', '.join(map(_described, others[:5]))}.")


def _described(symbol: Symbol) -> str:
    return f"{symbol.arity}-place {symbol.text}" if symbol.arity else symbol.text


def _with_other_letters(argument: Argument) -> Argument:
    symbols = [symbol for symbol in symbols_of(argument.formulas) if not symbol.is_number]
    names = {symbol: spell_predicate(f"_{number}", symbol.arity) for number, symbol in enumerate(symbols)}
    return Argument([rename(premise, names) for premise in argument.premises], rename(argument.conclusion, names))


def _lacks_brackets(text: str) -> bool:
    """A run of "and", or of "or", needs none."""
    levels: list[list[str]] = [[]]
    for sign in re.findall(r'"[^"]*"|\|-|<->|->|xor|[(),&|]', text):
        if sign == "(":
            levels.append([])
        elif sign == ")":
            levels.pop()
        elif sign in (",", "|-"):
            levels[-1].clear()
        elif sign[0] != '"':
            levels[-1].append(sign)
            if levels[-1][1:] and set(levels[-1]) not in ({"&"}, {"|"}):
                return True
    return False


def _unreadable(text: str, error: InputError, question: Question, budget: Budget) -> Grade:
    """It is surely wrong only if it has nothing but signs, and one more or one less bracket would not make it right."""
    for mended in _with_balanced_brackets(text):
        with suppress(InputError):
            if any(grade_argument(each.argument, question, budget).correct for each in readings(mended, question)):
                return for_review(f"Its brackets do not match. It is right as {mended}.")
    if not _ONLY_SIGNS.fullmatch(text):
        return for_review(unbalanced(text) or f"It could not be read as a formula: {error.cause}.")
    return wrong(unbalanced(text) or f"The answer does not parse: {error.cause}.")


def unbalanced(text: str) -> str:
    """That its brackets do not match, or nothing."""
    extra = len(re.findall(r"[(\[]", text)) - len(re.findall(r"[)\]]", text))
    return f"It does not parse: a bracket is {'not closed' if extra > 0 else 'closed and not opened'}." if extra else ""


def _with_balanced_brackets(text: str) -> Iterator[str]:
    extra = text.count("(") - text.count(")")
    if extra == 1:
        yield f"{text})"
    if extra == -1:
        yield f"({text}"
    if abs(extra) == 1:
        places = [found.start() for found in re.finditer(r"\(" if extra > 0 else r"\)", text)]
        yield from (text[:place] + text[place + 1 :] for place in places[:10])
