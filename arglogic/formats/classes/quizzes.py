"""The columns of a quiz's export: which say who answered, and which hold the answers to each question.

The layouts are those of Google Forms, Microsoft Forms, Canvas's student analysis, Moodle's responses and Qualtrics.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.files.text_records import plain
from arglogic.marking import Question

_STUDENT = re.compile(
    r"(?i)(?=[^0-9]{1,40}$)(?:.*\b(?:(?:recipient|first|last|sur|user)*name|(?:recipient)?e-?mail|id|(?-i:[A-Z]+ID))\b.*"
    r"|(?:your )?student(?: number| no\.?)?[?:]?|sis_id|section(?:names)?)"
)
_ABOUT_THE_ATTEMPT = re.compile(
    r"(?i)timestamp|(?:total )?(?:score|points)|total|out of|to review|(?:start|completion|last modified) time"
    r"|quiz feedback|grade posted time|(?:points|feedback) - .*|.* \[(?:score|feedback)\]"
    r"|section_\w+|itemid.*|root_account|submitted|attempt|n (?:in)?correct|institution|department"
    r"|(?:start|end|recorded)date|status|ipaddress|progress|duration \(in seconds\)|finished|responseid"
    r"|externalreference|location(?:latitude|longitude)|distributionchannel|userlanguage|column [0-9]+"
)
_NUMBER = re.compile(
    r"(?i)(?:(?:q|question|response|answer|problem|exercise)\s*)?([0-9]+(?:\.[0-9]+)*[a-z]?)(?=$|[\s.:)_-])"
)
_MOST_LISTED = 12


class Column(NamedTuple):
    name: str
    wording: str
    """What the student saw. Qualtrics has it in a second row, and Canvas puts a number before it."""


class Matching(NamedTuple):
    columns: dict[str, str]
    """For each question that has one, the name of its column."""
    unused: list[str]
    is_guessed: bool = False
    """No column has its question's name, number or words."""


def is_about_student(column: Column) -> bool:
    is_question = re.search(r"(?i)\b(?:symboli[sz]e|translate|prove|fallacy|rule)\b", column.wording)
    return not (is_question or _ABOUT_THE_ATTEMPT.fullmatch(column.name)) and any(map(_STUDENT.fullmatch, column))


def is_from_canvas(names: Sequence[str]) -> bool:
    """From a classic quiz, or from a new one."""
    return {"section", "n correct", "n incorrect"} <= set(names) or {"SISID", "ItemID"} <= set(names)


def columns_of(names: Sequence[str], wordings: Sequence[str] = ()) -> list[Column]:
    if is_from_canvas(names):
        wordings = [re.sub("^[0-9]+: ", "", name) for name in names]
    return [Column(name, " ".join(wording.split())) for name, wording in zip(names, wordings or names, strict=False)]


def matching(columns: Sequence[Column], questions: Mapping[str, Question], chosen: Mapping[str, str]) -> Matching:
    """`chosen` is from `--column`. If no column names a question and there is one for each, they go in order."""
    candidates = _with_answers(columns)
    found = {
        name: _chosen(columns, header)
        for name in questions
        for key, header in chosen.items()
        if plain(key) == plain(name)
    }
    for fits in (_has_name, partial(_has_text, questions.values()), _has_number):
        for name, question in questions.items():
            fitting = [each.name for each in candidates if each.name not in found.values() and fits(each, question)]
            if name not in found and fitting[1:]:
                advice = how_to_name(name, fitting[0])
                raise InputError(f"several columns may be question {name}: {listed(fitting)}", advice)
            if name not in found and fitting:
                found[name] = fitting[0]
    unused = [each.name for each in candidates if each.name not in found.values()]
    # Qualtrics numbers its columns itself, and counts a question such as "Your name".
    tagged = {name: column for name in questions for column in unused if plain(column) == plain(name)}
    if not found and len(tagged) == len(questions):
        return Matching(tagged, [each for each in unused if each not in tagged.values()], is_guessed=True)
    if not found and len(unused) == len(questions):
        return Matching(dict(zip(questions, unused, strict=True)), [], is_guessed=True)
    return Matching({name: found[name] for name in questions if name in found}, unused)


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(f'"{" ".join(name.split())[:50]}"' for name in names[:_MOST_LISTED])
    return f"{shown} and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else shown


def how_to_name(question: str, column: str) -> str:
    start = re.split(r"[^\w .:,-]", " ".join(column.split()))[0][:30].strip()
    return f"""Name a question's column, or the start of it, as in --column {question}="{start}"."""


def _with_answers(columns: Sequence[Column]) -> list[Column]:
    if moodle := [each for each in columns if re.fullmatch("Response [0-9]+", each.name)]:
        return moodle
    if is_from_canvas([each.name for each in columns]):
        after_type = [each for before, each in pairwise(columns) if before.name.startswith("ItemType")]
        return after_type or [each for each in columns if re.match("[0-9]+: ", each.name)]
    names = {each.name for each in columns}
    return [each for each in columns if not (is_about_student(each) or _is_about_attempt(each.name, names))]


def _is_about_attempt(name: str, names: set[str]) -> bool:
    """Our own marks come as "q1 correct" beside "q1 feedback"."""
    question, _, last = name.rpartition(" ")
    is_ours = last in ("correct", "feedback", "points") and {f"{question} correct", f"{question} feedback"} <= names
    return is_ours or bool(_ABOUT_THE_ATTEMPT.fullmatch(" ".join(name.split())))


def _chosen(columns: Sequence[Column], header: str) -> str:
    """By its whole header, or by the start of just one."""
    whole = [each.name for each in columns if plain(header) in map(plain, each)]
    fitting = whole or [
        each.name for each in _with_answers(columns) if any(plain(text).startswith(plain(header)) for text in each)
    ]
    if len(fitting) != 1:
        cause = f"{'several columns start' if fitting else 'no column starts'} with {header!r:.60}"
        raise InputError(cause, f"The columns are {listed([each.name for each in columns])}.")
    return fitting[0]


def _has_name(column: Column, question: Question) -> bool:
    """It may go on with the question's own words, as in "Q1. Symbolise this". "A dog barks" has no name."""
    label = re.match(r"\(?(\S+?)([.:)]*)(?:\s|$)", column.wording)
    is_word = label and label[1].isalpha() and not label[2]
    return plain(column.wording) == plain(question.name) or bool(
        label and not is_word and plain(label[1]) == plain(question.name)
    )


def _has_text(questions: Iterable[Question], column: Column, question: Question) -> bool:
    return question is question_worded(column.wording, questions)


def question_worded(wording: str, questions: Iterable[Question]) -> Question | None:
    """The one whose `@text` it has. Of several, that with the longest, since "it rains" is in "it rains or snows"."""
    fitting = sorted((q for q in questions if q.text and plain(q.text) in plain(wording)), key=lambda q: -len(q.text))
    is_a_tie = fitting[1:] and len(fitting[0].text) == len(fitting[1].text)
    return fitting[0] if fitting and not is_a_tie else None


def _has_number(column: Column, question: Question) -> bool:
    ours, theirs = _NUMBER.fullmatch(question.name), _NUMBER.match(column.wording)
    return bool(ours and theirs and ours[1].lower() == theirs[1].lower())
