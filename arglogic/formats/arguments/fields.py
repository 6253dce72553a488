"""From the fields of a JSON object or a table's row to an argument or a passage."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from arglogic.errors import InputError, ParseError
from arglogic.formats.files.source import Record, Source
from arglogic.logic.language import Note, Sort, Symbol, normalise
from arglogic.logic.syntax import (
    MAX_OPTIONS,
    Argument,
    Notation,
    Parsed,
    Text,
    as_options,
    parse,
    parse_sorts,
    parse_texts,
)
from arglogic.nl.text import Passage

FIELDS = (
    "id",
    "premises",
    "conclusion",
    "meanings",
    "sorts",
    "text",
    "topic",
    "claim",
    "context",
    "question",
    "stance",
)
SHAPES = (
    ("premises", "conclusion"),
    ("context", "question"),
    ("premises", "claim"),
    ("premises", "options"),
    ("text",),
)
EXPECTED = "Expected 'premises' and 'conclusion', or 'text', or 'context' and 'question'."

PREMISE = re.compile(r"(?i)premise[ _]?[0-9]*(?: \([0-9]+\))?")
_QUOTED = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_LIST = re.compile(rf"\[\s*(?:{_QUOTED}\s*(?:,\s*)?)*\]")
_SENTENCE = re.compile(r"[^\W\d]{2,} (?!(?:and|x?or|implies|iff)\b)(?<!\bnot )(?<!\band )(?<!\bor )[^\W\d]{2,}")


class EmptyTextError(InputError):
    """It keeps the rest of the record, so that a blank comment can still be counted."""

    def __init__(self, name: str | None = None, fields: Mapping[str, Any] = {}) -> None:
        super().__init__("'text' is empty")
        self.id, self.fields = name, fields


def field_names(headers: Iterable[str], columns: Mapping[str, str]) -> list[str]:
    """Each header as the field that it stands for, whatever its case, or else as it is."""
    headers = [header.strip() for header in headers]
    known = {name: name for name in FIELDS if name not in columns}
    if "text" not in columns and "text" not in map(str.lower, headers):
        known |= dict.fromkeys(("argument", "comment-body"), "text")
    if "id" not in columns and "id" not in map(str.lower, headers):
        known["comment-id"] = "id"
    known |= {column.strip().lower(): name for name, column in columns.items()}
    displaced = {name: f"{name} (original)" for name in columns}
    names = [(displaced | known).get(header.lower(), header) for header in headers]
    comments = list(filter(is_for_comments, names))
    if len(comments) == 1 and not ("text" in columns or has_shape(names) or {"premises", "claim"} & set(names)):
        names[names.index(comments[0])] = "text"
    return names


def is_for_comments(header: str) -> bool:
    return bool(re.fullmatch(r"(?i)\s*(?:comments?|response|feedback|opinion|(?:key[ _])?point)\s*", header))


def has_shape(names: Collection[str]) -> bool:
    names = ["premises" if PREMISE.fullmatch(name) else name for name in names]
    return any(all(name in names for name in shape) for shape in SHAPES)


def check_names(names: list[str], columns: Mapping[str, str]) -> list[str]:
    """The names, with a number after each repeat of one that is no field."""
    seen: Counter[str] = Counter()
    for name in filter(None, names):
        if name in FIELDS and name in seen:
            raise InputError(f"'{name}' is there twice")
        seen[name] += 1
    for name, column in columns.items():
        if name not in names:
            raise InputError(f"there is no column '{column}'")
    repeats = {name: count(1) for name in seen}
    return [f"{name} ({n})" if name and (n := next(repeats[name])) > 1 else name for name in names]


def record(source: Source, line: int, fields: Mapping[str, Any]) -> Record:
    try:
        return Record(source.place(line), item_from(dict(fields), source.notation))
    except InputError as error:
        return source.bad(line, error)


def records_from(source: Source, line: int, fields: Mapping[str, Any]) -> list[Record]:
    try:
        return [Record(source.place(line), item) for item in items_from(dict(fields), source.notation)]
    except InputError as error:
        return [source.bad(line, error)]


def items_from(fields: dict[str, Any], notation: Notation) -> Sequence[Argument | Passage]:
    """One, unless the record has formulas with `options` in place of a conclusion."""
    if "premises" not in fields or any(fields.get(name) for name in ("conclusion", "claim", "question", "text")):
        return [item_from(fields, notation)]
    arguments = []
    for number, option in enumerate(_options(fields), 1):
        try:
            argument = item_from({**fields, "conclusion": option}, notation)
        except InputError as error:
            raise error.at(f"option {number}") from None
        if not isinstance(argument, Argument):
            raise InputError("options in English need a 'context' and a 'question'")
        arguments.append(argument)
    return as_options(arguments, arguments[0].id, arguments[0].labels) if arguments else [item_from(fields, notation)]


def _options(fields: dict[str, Any]) -> list[str]:
    """They are taken out of the fields. In a cell they are a JSON list, or one a line."""
    options = fields.pop("options", None) or []
    if isinstance(options, str):
        options = _items(options) if _LIST.fullmatch(options) else list(filter(str.strip, options.splitlines()))
    if not (isinstance(options, list) and all(type(option) in (str, int, float) for option in options)):
        raise InputError("'options' must be a list of sentences or formulas")
    if len(options) > MAX_OPTIONS:
        raise InputError(f"there are more options than the limit of {MAX_OPTIONS}")
    return list(map(str, options))


def item_from(fields: dict[str, Any], notation: Notation) -> Argument | Passage:
    """Each field that is used is taken out, and the rest stay as labels."""
    name = fields.pop("id", None)
    if isinstance(name, dict | list):
        raise InputError("'id' must be a string or a number")
    name = None if name is None else str(name).strip() or None
    _gather_premises(fields)
    if _has_sentences(fields, notation):
        cell = fields["premises"]
        fields |= {"premises": _items(cell) if _LIST.fullmatch(cell) else cell, "claim": fields.pop("conclusion")}
    if "premises" in fields and _is_filled(fields, "conclusion"):
        return _argument_from(fields, name, notation)
    return _passage_from(fields, name)


def _is_filled(fields: dict[str, Any], name: str) -> bool:
    return fields.get(name) not in (None, "", [], ())


def _argument_from(fields: dict[str, Any], name: str | None, notation: Notation) -> Argument:
    premises, conclusion = fields.pop("premises"), fields.pop("conclusion")
    sorts = _sorts(fields.pop("sorts", None))
    notes: Sequence[Note] = ()
    if isinstance(premises, str):  # all in one cell
        parsed = _from_cells(premises, conclusion, notation, parse_sorts(sorts))
        (*premises, conclusion), notes = parsed.formulas, parsed.notes
    meanings = _meanings(fields.pop("meanings", None))
    return Argument(
        premises, conclusion, id=name, meanings=meanings, sorts=sorts, labels=fields, notes=notes, notation=notation
    )


def _passage_from(fields: dict[str, Any], name: str | None) -> Passage:
    if isinstance(fields.get("text"), str) and not fields["text"].strip():
        fields["text"] = ""
    has_text, has_claim = _is_filled(fields, "text"), _is_filled(fields, "claim")
    lacks_its_conclusion = "conclusion" in fields and _is_filled(fields, "premises")
    context, options = "", []
    if has_text and _is_filled(fields, "context"):  # the text is reasoning from a trusted context
        context, text, claim = fields.pop("context"), fields.pop("text"), fields.pop("question", None) or None
    elif _is_filled(fields, "question") and "context" in fields:
        text, claim = fields.pop("context") or "", fields.pop("question")
        options = _options(fields)
    elif has_claim or (has_text and not lacks_its_conclusion):
        text = fields.pop("text", None) or ""
        claim = fields.pop("claim", None) or fields.pop("conclusion", None) or None  # that is English too, then
    else:
        raise _why_there_is_none(fields, name)
    premises = fields.pop("premises", None) or ()
    if isinstance(premises, str):
        premises = premises.split(";" if ";" in premises else "\n")
    topic = fields.pop("topic", None) or None
    return Passage(
        text, topic, premises=premises, claim=claim, context=context, options=options, id=name, labels=fields
    )


def _why_there_is_none(fields: dict[str, Any], name: str | None) -> InputError:
    for shape in SHAPES:
        if shape == ("text",) and "text" in fields:
            return EmptyTextError(name, fields)
        if all(field in fields for field in shape):
            return InputError(f"'{shape[-1]}' is empty")
    return InputError("no argument in this record", f"{EXPECTED} Found: {', '.join(fields) or 'nothing'}.")


def _gather_premises(fields: dict[str, Any]) -> None:
    """Make one field of the premises, however they are laid out."""
    numbered = [name for name in fields if PREMISE.fullmatch(name)]
    if numbered and not ("premises" in fields or "text" in fields):
        fields["premises"] = [
            one for v in map(fields.pop, numbered) if v for one in (v if isinstance(v, list) else [v])
        ]
    elif (
        isinstance(cell := fields.get("premises"), str)
        and _LIST.fullmatch(cell)
        and not re.fullmatch(r'\["[^"]*"\]', cell)
    ):
        # A list as pandas writes it. With one item in double quotes it is a formula in brackets.
        fields["premises"] = _items(cell)
        numbered = ["premises"]
    premises = fields.get("premises")
    if isinstance(premises, list) and premises and all(isinstance(p, dict) and "text" in p for p in premises):
        fields["premises"] = [premise["text"] for premise in premises]  # as args.me has them
        fields.setdefault("stance", premises[0].get("stance"))
        numbered = ["premises"]
    if numbered and "premises" in fields and "claim" not in fields and _is_english(fields):
        fields["claim"] = fields.pop("conclusion", None)


def _items(cell: str) -> list[str]:
    return [re.sub(r"""\\(['"\\])|\\n""", lambda m: m[1] or " ", item[1:-1]) for item in re.findall(_QUOTED, cell)]


def _has_sentences(fields: Mapping[str, Any], notation: Notation) -> bool:
    """Whether a cell of premises and its conclusion are English. A conclusion that is a formula never is."""
    premises, conclusion = fields.get("premises"), fields.get("conclusion")
    if (
        not (isinstance(premises, str) and isinstance(conclusion, str) and conclusion.endswith("."))
        or "claim" in fields
    ):
        return False
    try:
        parse(conclusion, notation=notation)
    except InputError:
        return _is_english({"premises": [], "conclusion": conclusion})
    return False


def _is_english(fields: Mapping[str, Any]) -> bool:
    """Formulas have no words side by side, except in quotes or next to a sign of logic."""
    texts = [str(text) for text in (*fields["premises"], fields.get("conclusion", ""))]
    if _are_formulas_with_numbers(texts):
        return False
    return any(_SENTENCE.search(text) and not re.search(r'["“~¬∧∨→↔∀∃]|->', text) for text in texts) or (
        "stance" in fields and any(map(_SENTENCE.search, texts))
    )


def _are_formulas_with_numbers(texts: Sequence[str]) -> bool:
    """Units, declarations and "what is" put words side by side in formulas too."""
    with suppress(InputError):
        if any(re.search("[<>=≤≥]", text) for text in texts):
            premises = (Text(text, "declared_premise") for text in texts[:-1])
            return bool(parse_texts([*premises, Text(texts[-1], "conclusion")]))
    return False


def _from_cells(premises: str, conclusion: Any, notation: Notation, sorts: Mapping[Symbol, Sort]) -> Parsed:
    """A line break in the cell separates premises, if each line is a formula or a declaration."""
    last = Text(conclusion, "conclusion", "conclusion")
    if "\n" in premises.strip():
        with suppress(ParseError):
            lines = [line.strip(" ,;") for line in premises.splitlines() if line.strip()]
            texts = [Text(line, "declared_premise", f"premise {number}") for number, line in enumerate(lines, 1)]
            return parse_texts([*texts, last], notation, declarations=sorts)
    return parse_texts([Text(premises, "premise_list", "premises"), last], notation, declarations=sorts)


def _sorts(value: Any) -> Any:
    """A cell has a JSON object, or declarations with semicolons or line breaks between them."""
    if not isinstance(value, str):
        return value or {}
    with suppress(ValueError):
        return json.loads(value)
    declarations = [part.partition(":") for part in re.split(r"[;\n]", value) if part.strip()]
    return {name.strip(): sort.strip() for name, _, sort in declarations}


def _meanings(value: Any) -> dict[str, str]:
    if not value:
        return {}
    if not (isinstance(value, dict) and all(isinstance(text, str) for text in value.values())):
        raise InputError("'meanings' must be a JSON object from atoms to sentences")
    return {_atom_name(name): normalise(text) for name, text in value.items()}


def _atom_name(key: str) -> str:
    """A key may be an atom as a formula spells it, or its bare name."""
    try:
        formula = parse(key)
    except InputError:
        return normalise(key)
    return formula.atoms[0] if formula.operator == "atom" else normalise(key)
