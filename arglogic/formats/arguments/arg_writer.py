"""Save arguments as an .arg file that people can correct."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping

from arglogic.errors import InputError
from arglogic.formats.arguments.arg_files import FORMAT_VERSION
from arglogic.formats.arguments.vocabularies import vocabulary_lines
from arglogic.formats.files.output import write_text
from arglogic.logic.language import (
    Atom,
    Formula,
    Legend,
    Symbol,
    as_written,
    atom,
    declarations_of,
    has_arithmetic,
    is_unchecked,
    normalise,
    quote,
    rename,
    spell,
    substitute_by_name,
    with_sorts,
)
from arglogic.logic.syntax import Argument, as_arguments, parse_sorts
from arglogic.nl.debate import vocabularies_in


def save(arguments: Iterable[Argument | str], path: str | os.PathLike[str]) -> None:
    """Write arguments to an .arg file. Sources, notes and alternatives become comments, and labels are not kept.

    The vocabulary of comments is written too.

    Args:
        arguments: Arguments or sequents.
        path: Where to write them. A file that is there is replaced only if it is as an earlier `save` left it.

    Raises:
        InputError: If two arguments have one id, an atom has two meanings, or the file cannot be written.

    Example:
        >>> save(["p |- p | q"], "mine.arg")
        >>> print(load("mine.arg")[0])
        p |- p | q
    """
    write_text(path, "arguments", arg_text(as_arguments(arguments)))


def arg_text(arguments: list[Argument]) -> str:
    """No text file may hold a NUL."""
    return "\n".join(_lines(arguments)).replace("\0", "\ufffd") + "\n"


def _lines(arguments: list[Argument]) -> Iterator[str]:
    vocabularies = vocabularies_in(arguments).values()
    meanings: dict[str, str] = {}
    for argument in arguments:
        for name, text in argument.meanings.items():
            # A reader's atom is one statement in any tense, but a typed atom may have been reused.
            if meanings.setdefault(name, text) != text and not argument.sources:
                raise InputError(f"the atom {spell(name)} has two meanings, so these arguments cannot share a file")
    meanings = {name: text for vocabulary in vocabularies for name, text in vocabulary.meanings.items()} | meanings
    atoms = {name: None for argument in arguments for name in argument.atoms}
    atoms |= {name: None for argument in arguments for _, formula in argument.alternatives for name in formula.atoms}
    short = _identifiers(atoms, meanings)
    names = {name: name if name.endswith(")") else short.get(name, name) for name in (*meanings, *atoms)}
    renaming = {name: atom(new) for name, new in names.items() if new != name}
    shared = _shared_sorts(arguments)
    yield f"@version {FORMAT_VERSION}\n"
    legend = Legend(meanings)
    for name, sort in shared.items():
        key = legend.key(next(iter(parse_sorts({name: sort}))))
        meaning = meanings.pop(key, "")
        yield f"{atom(key)}: {sort} = {quote(normalise(meaning))}" if meaning else f"{name}: {sort}"
    yield from (f"{atom(names[name])} = {quote(normalise(meanings[name]))}" for name in names if name in meanings)
    for vocabulary in vocabularies:
        yield from vocabulary_lines(vocabulary)
    ids = [argument.id for argument in arguments if argument.id]
    if len(set(ids)) < len(ids):
        raise InputError("two arguments have one id, so they cannot share a file")
    for argument in arguments:
        yield ""
        entry = _entry(argument, renaming, declares_sorts=not shared)
        if is_unchecked(argument.notes):  # its sums alone would pass
            entry = (line if line.startswith("#") else f"# {line}" for line in entry)
        yield from entry


def _entry(argument: Argument, renaming: Mapping[str, Formula], declares_sorts: bool) -> Iterator[str]:
    yield from (f"# Caveat: {normalise(caveat)}" for caveat in argument.caveats)
    yield from (f"# Assumed: {normalise(note)}" for note in argument.assumptions)
    if argument.id:
        yield (
            f"{argument.id}:" if re.fullmatch(r"\w[\w.\-/]{0,99}", argument.id) else f"{quote(normalise(argument.id))}:"
        )
    yield from (f"    {name}: {sort};" for name, sort in argument.sorts.items() if declares_sorts)
    *premises, conclusion = (_renamed(formula, renaming) for formula in argument.formulas)
    for position, code in enumerate([*(f"{premise}," for premise in premises), f"|- {conclusion}"]):
        if argument.sources:
            yield f"    # {normalise(argument.sources[position])}"
        yield f"    {code}"
    for about, formula in argument.alternatives:
        yield f"    # {normalise(about)}"
        yield f"    #     {_renamed(formula, renaming)}"


def _renamed(formula: Formula, renaming: Mapping[str, Formula]) -> Formula:
    """Also within its terms, and as it was written."""
    names = {Symbol.of(Atom.named(name)): new.atoms[0] for name, new in renaming.items()}
    written = as_written(formula)
    return rename(written, names) if has_arithmetic(written) else substitute_by_name(written, renaming)


def _shared_sorts(arguments: list[Argument]) -> dict[str, str]:
    """The declarations for the whole file. If they would change an argument there are none, and each has its own."""
    formulas = [formula for argument in arguments for formula in argument.formulas]
    try:
        declarations = declarations_of(formulas)
    except InputError:
        return {}
    if declarations and any(with_sorts(formula, declarations) != formula for formula in formulas):
        return {}
    return {name: sort for argument in arguments for name, sort in argument.sorts.items()}


def _identifiers(names: dict[str, None], meanings: dict[str, str]) -> dict[str, str]:
    """Sentences are tiresome to type, so an atom that has a meaning gets an identifier."""
    chosen, taken = {}, set(names)
    for name in names:
        short = "_".join(re.findall(r"\w+", name))
        usable = name in meanings and " " in name.replace(", ", ",") and spell(short) == short and short not in taken
        chosen[name] = short if usable else name
        taken.add(chosen[name])
    return chosen
