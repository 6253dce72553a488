"""What the page asks for: results with the words and the layout that it shows."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from arglogic.errors import InputError
from arglogic.formats.arg_files import read_arg
from arglogic.formats.arg_writer import arg_text
from arglogic.formats.source import Source
from arglogic.logic.diagnosis import Table
from arglogic.logic.language import CAVEATS, REMARKS, Formula, Kind, declarations_of
from arglogic.logic.syntax import Argument, as_argument, as_formulas, grouped_from_left, has_turnstile
from arglogic.marking import Marker, as_number, as_sequent, first_lines, given, how_to_answer, read_proof_of, task
from arglogic.nl.feedback import fault_in_words, in_english, in_pieces
from arglogic.nl.policies import Policy, remarks, rule_in_english
from arglogic.nl.readers import as_reader, read_one
from arglogic.nl.text import Passage
from arglogic.policies import Quote, Rule, rulebook_text, with_rule
from arglogic.proofs import UNFINISHED, Proof, check_lines, from_keyboard, hint, in_symbols, in_the_system
from arglogic.report.cards import proof_rows
from arglogic.service import operations
from arglogic.service.findings import Check, Finding
from arglogic.service.operations import Records
from arglogic.service.requests import Request
from arglogic.service.setup import Setup

_MOST_STEPS = 100
_A_FORMULA = re.compile(r"[&|~∧∨→↔¬∀∃⊃]|->")


class Text(Request):
    text: str = Field(max_length=100_000)
    corrections: dict[str, str] = Field(default={})
    """By the `key` of a line."""
    proof: bool = False
    table: bool = False


class Attempt(Request):
    goal: str = Field(max_length=5_000)
    proof: str = Field(max_length=200_000)
    hint: bool = False


class Document(Request):
    text: str
    corrections: dict[str, str] = Field(default={})


class Answer(Request):
    question: str
    answer: str


def opening(setup: Setup) -> dict[str, Any]:
    questions = [
        {
            "name": name,
            "kind": each.kind or "symbolise",
            "text": each.text,
            "points": as_number(each.points),
            "given": given(each),
            "task": task(each),
            "how": how_to_answer(each),
            "start": first_lines(each),
            "has_formulas": each.kind in ("", "symbolise", "prove", "prove-or-refute", "dnf", "cnf", "connectives"),
        }
        for name, each in setup.questions.items()
    ]
    meanings = {name: text for each in setup.questions.values() for name, text in each.meanings.items()}
    return {"policy": setup.policy, "questions": questions, "meanings": dict(sorted(meanings.items()))}


def check(request: Text, _: Setup) -> Records:
    read = _arguments_in(request.text)
    if len(read) > _MOST_STEPS:
        raise InputError(f"the page shows up to {_MOST_STEPS} steps, and there are {len(read):,}")
    steps, arguments = [], []
    for original in read:
        argument, errors = _corrected(original, request.corrections)
        finding = (
            operations.asked(argument)
            if argument.asked
            else operations.verified(argument, request.proof, request.table)
        )
        steps.append(_step(finding, original, errors))
        arguments.append(argument)
    return [{"steps": steps, "arg": arg_text(arguments)}]


def _arguments_in(text: str) -> list[Argument]:
    """It is English, unless it has a turnstile that is no word, or is one formula. `|---|` is a table's rule."""
    if re.search(r"\|[-=](?![-=|:])|[⊢⊨]", text) or (
        has_turnstile(text) and _A_FORMULA.search(text) and not _is_prose(text)
    ):
        items = [item for _, item in read_arg(Source("", io.StringIO(text)))]
        for error in (item for item in items if isinstance(item, Exception)):
            raise InputError(error.cause, error.detail, error.place.removeprefix(", "))
        return [item for item in items if isinstance(item, Argument)]
    if _A_FORMULA.search(text) and not _is_prose(text):
        try:
            return [as_argument(f"|- {text}")]
        except InputError:
            # A calculation may have arrows too, and a sentence may have "R&D".
            if not re.search(r"[0-9] *=|= *[0-9]|[A-Za-z]{2} [A-Za-z]{2,}[.?!]", text):
                raise
    return read_one(Passage(text), as_reader("rules"), steps=True)


def _is_prose(text: str) -> bool:
    return bool(re.search(r"(?:\b(?!and|or|not|forall|exists)[A-Za-z]{2,} ){3}", re.sub('"[^"]*"', "", text)))


def _key(source: str, formula: Formula) -> str:
    return f"{source}\n{formula}"


def _corrected(argument: Argument, corrections: Mapping[str, str]) -> tuple[Argument, dict[str, str]]:
    """With what is wrong with each correction that could not be used."""
    errors, corrected = {}, argument
    for position, (source, formula) in enumerate(zip(argument.sources, argument.formulas, strict=False)):
        if (text := corrections.get(key := _key(source, formula))) is None:
            continue
        formulas: list[Formula | str] = [*corrected.formulas]
        formulas[position] = text
        notes = tuple(note for note in corrected.notes if source[:200] not in note.text)
        try:
            *premises, conclusion = as_formulas(formulas, declarations_of(argument.formulas))
            corrected = replace(corrected, premises=tuple(premises), conclusion=conclusion, notes=notes)
        except InputError as error:
            errors[key] = str(error)
    return corrected, errors


def _step(finding: Finding, original: Argument, errors: Mapping[str, str]) -> dict[str, Any]:
    argument = finding.argument
    lines = []
    for position, formula in enumerate(argument.formulas):
        source = argument.sources[position] if argument.sources else ""
        key = _key(source, original.formulas[position])
        lines.append(
            {
                "key": key,
                "pieces": in_pieces(source, argument.notes),
                "reading": in_english(formula, argument.meanings),
                "formula": str(original.formulas[position]),
                "error": errors.get(key, ""),
            }
        )
    return {
        "name": argument.id,
        "outcome": finding.outcome,
        "sentence": finding.sentence if isinstance(finding, Check) else None,
        "lines": lines,
        "reasons": list(finding.reasons()),
        "notes": [{"text": note.text, "role": _role(note.kind)} for note in argument.notes],
        **dict(_extras(finding)),
    }


def _role(kind: Kind) -> str:
    return "caveat" if kind in CAVEATS else "remark" if kind in REMARKS else "assumed"


def _extras(finding: Finding) -> Iterator[tuple[str, object]]:
    """Each is its rows, or why there are none."""
    for name, extra in finding.extras.items() if isinstance(finding, Check) else ():
        if isinstance(extra, Proof):
            yield name, proof_rows(extra)
        elif isinstance(extra, Table):
            yield (
                name,
                {
                    "headings": [*extra.argument.atoms, *map(str, (*extra.subformulas, *extra.argument.formulas))],
                    **extra.as_dict(),
                },
            )
        else:
            yield name, f"There is no {name}: {extra or 'the conclusion does not follow'}."


def prove(request: Attempt, _: Setup) -> Records:
    goal = _goal_in(request.goal)
    lines, problems = read_proof_of(request.proof, goal) if request.proof.strip() else ([], {})
    found = check_lines(lines, problems, basic=False).faults if lines else ()
    faults = {fault.line: fault_in_words(fault) for fault in found if UNFINISHED not in fault.cause}
    premises = [line.formula for line in lines if line.rule == "PR" and line.formula]
    for number, line in enumerate(lines, 1):
        if goal and line.rule == "PR" and line.formula not in goal.premises:
            faults.setdefault(number, "This is not one of the premises.")
    proved = advice = ""
    if lines and not (found or faults) and (last := lines[-1].formula) and (not goal or last == goal.conclusion):
        proved = as_sequent(Argument(premises, last))
    elif request.hint:
        advice = f"Mend line {min(faults)} first." if faults else hint(lines, goal) if goal else "Give a goal first."
    shown = [
        {
            "depth": line.depth,
            "formula": line.formula and in_symbols(line.formula),
            "rule": line.justification,
            "fault": faults.get(number, ""),
        }
        for number, line in enumerate(lines, 1)
    ]
    return [{"lines": shown, "proved": proved, "hint": advice}]


def _goal_in(text: str) -> Argument | None:
    """It takes the same keyboard spellings as the proof."""
    if not text.strip():
        return None
    goal = as_argument(grouped_from_left(from_keyboard(text if has_turnstile(text) else f"|- {text}")))
    return Argument(map(in_the_system, goal.premises), in_the_system(goal.conclusion))


def policy(request: Document, _: Setup) -> Records:
    rulebook = original = operations.cached_policy(request.text).rulebook
    rows = {_rule_key(rule): (rule.quote, rule) for rule in original.rules} | {
        quote.text: (quote, None) for quote, _ in original.unread
    }
    errors, ids = {}, {key: rule.id for key, (_, rule) in rows.items() if rule}
    for key, (quote, rule) in rows.items():
        if request.corrections.get(key, "").strip():
            try:
                rulebook, ids[key] = with_rule(rulebook, request.corrections[key], quote, rule and rule.id)
            except InputError as error:
                errors[key] = str(error)
    edited = Policy(rulebook)
    rules = edited.rulebook.by_id
    sentences: dict[Quote, list[dict[str, Any]]] = {}
    for key, (quote, rule) in rows.items():
        now = rules.get(ids.get(key, ""))
        sentences.setdefault(quote, []).append(
            {
                "key": key,
                "formula": rule.as_dict()["formula"] if rule else "",
                "error": errors.get(key, ""),
                **(
                    {
                        "id": now.id,
                        "english": rule_in_english(now, rulebook),
                        "overrides": now.overrides,
                        "caveats": now.caveats,
                    }
                    if now
                    else {}
                ),
            }
        )
    sentences |= {quote: [] for quote in original.set_aside}
    in_order = sorted(
        sentences,
        key=lambda quote: ([int(n) for n in re.findall("[0-9]+", quote.place)], request.text.find(quote.text)),
    )
    return [
        {
            "sentences": [{**quote._asdict(), "rules": sentences[quote]} for quote in in_order],
            "variables": [[name, str(sort), meaning] for name, sort, meaning in rulebook.variables.values()],
            "remarks": list(remarks(edited.review, rulebook)),
            "rulebook": rulebook_text(rulebook),
        }
    ]


def _rule_key(rule: Rule) -> str:
    """It stays the same when another sentence changes."""
    return f"{rule.quote.text}\n{rule.as_dict()['formula']}"


def mark(request: Answer, setup: Setup) -> Records:
    if not (question := setup.questions.get(request.question)):
        raise InputError("the key has no such question")
    marked = Marker().mark(request.answer, question)
    return [{"correct": marked.correct, "feedback": marked.feedback, "points": as_number(marked.points)}]
