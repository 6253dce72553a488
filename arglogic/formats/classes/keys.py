"""A key: a named argument for each question, with settings such as `@kind prove`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.formats.arguments.arg_files import SETTINGS, meanings_in
from arglogic.formats.files.opening import ReadingOptions, opened
from arglogic.formats.files.source import Record
from arglogic.formats.files.text_records import plain
from arglogic.logic.language import PREDICATION, Legend, Symbol, atom, atoms_of, substitute, symbols_of
from arglogic.logic.syntax import Argument, Notation
from arglogic.marking import Question, check_question, with_setting


def questions_in(records: Iterable[Record], path: str, reading: ReadingOptions) -> dict[str, Question]:
    """By name. `path` is the key's file, if it has one. Raises `InputError` if a question is faulty."""
    arguments = [(place, item) for place, item in records if isinstance(item, Argument)]
    meanings = {name: text for _, argument in arguments for name, text in argument.meanings.items()}
    if path.lower().endswith(".arg"):
        with opened(path, reading) as source:
            meanings |= meanings_in(source)
    symbols = tuple(symbols_of([formula for _, argument in arguments for formula in argument.formulas]))
    found: dict[str, Question] = {}
    for place, argument in arguments:
        name = argument.id or ""
        try:
            if plain(name) in map(plain, found):
                raise InputError("another question has this name")
            found[name] = replace(_question(name, argument, meanings, reading.notation), symbols_of_the_key=symbols)
            check_question(found[name])
        except InputError as error:
            raise InputError(f"question {name}: {error.cause}", error.detail, place) from None
    if not found:
        raise InputError("the key has no question", place=path)
    return found


def _question(name: str, argument: Argument, meanings: Mapping[str, str], notation: Notation) -> Question:
    question = Question(
        name, _with_predications(argument, meanings), meanings, "prove" if "proof" in name.lower() else ""
    )
    for setting in SETTINGS:
        if text := str(argument.labels.get(setting, "")).strip():
            question = with_setting(question, setting, text, notation)
    return replace(question, also=tuple(_with_predications(other, meanings) for other in question.also))


def _with_predications(argument: Argument, meanings: Mapping[str, str]) -> Argument:
    """Where the key defines `S(x)` or `Sx`, its `Si` is `S(i)`."""
    legend = Legend(meanings)
    names = (each for each in atoms_of(argument.formulas) if not each.arguments and PREDICATION.fullmatch(each.name))
    opened = {
        each: atom(each.name[0], *each.name[1:])
        for each in names
        if each.name.isalpha()
        and each.name not in meanings
        and legend.key(Symbol(each.name[0], len(each.name) - 1, True))
    }
    *premises, conclusion = (substitute(formula, opened) for formula in argument.formulas)
    return replace(argument, premises=tuple(premises), conclusion=conclusion) if opened else argument
