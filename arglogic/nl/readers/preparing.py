"""A passage's sentences as the grammar is to see them, and what is taken out before that."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from arglogic.logic.language import Kind, Note
from arglogic.nl.calculations import Calculation, find_calculations
from arglogic.nl.english import lexicon, words
from arglogic.nl.text import CleanText, Passage, Role, Sentence, clean, clipped, lay_out

_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")
_SECOND_PERSON = re.compile(r"(?i)\byour?\b")
_LEFT_OUT = {
    "heading": (Kind.LEFT_OUT, 'The heading "{}" is left out, though it may say how to take what is under it.'),
    "table": (Kind.LEFT_OUT, 'The table "{}" is left out.'),
    "title": (Kind.SET_ASIDE, 'The title "{}" is set aside.'),
    "introduction": (Kind.SET_ASIDE, 'The introduction "{}" is set aside.'),
}


class Prepared(NamedTuple):
    text: CleanText
    trusted: list[Sentence]
    asked: list[Sentence]
    own: list[Sentence]
    """Those of the text and of its premises."""
    calculations: dict[Sentence, list[Calculation]]
    notes: list[Note]

    @property
    def sentences(self) -> list[Sentence]:
        """With a trusted context, the question comes before the reasoning that answers it."""
        return [*self.trusted, *self.asked, *self.own] if self.trusted else [*self.own, *self.asked]


def prepare(passage: Passage) -> Prepared:
    text = clean(str(passage))
    found = {
        name: _with_questions(text, [sentence for span in spans for sentence in lay_out(text, *text.place(span))])
        for name, spans in passage.spans().items()
    }
    own = _with_introduction(text, found["text"])
    if found["context"]:  # each step has to follow, so leaving out what narrows it lets nothing through
        own = [replace(each, role="title") if each.role == "heading" else each for each in own]
    parts = [found["context"], found["claim"], own]
    notes = [
        text.note(_LEFT_OUT[each.role][0], _LEFT_OUT[each.role][1].format(clipped(text.words(each.span))), each.span)
        for part in parts
        for each in part
        if not each.states
    ]
    stating = [sentence for part in parts for sentence in part if sentence.states]
    by_you = _by_you(text, stating, [*found["context"], *found["claim"]] if found["context"] and found["text"] else [])
    notes += [Note(Kind.ASSUMED, "The 'I' of the question is the 'you' of its answer.")] if by_you else []
    in_sentences = list(find_calculations(text.text, [each.span for each in stating]))
    calculations = dict(zip(stating, (each.calculations for each in in_sentences), strict=True))
    if "=" in text.text:
        for span in (span for each in in_sentences for span in each.skipped):
            notes.append(text.note(Kind.SKIPPED, f'The equation "{clipped(text.words(span))}" is not checked.', span))
    changed = {each: _marked(text, each, calculations[each], each in by_you) for each in stating}
    trusted, asked, own = ([changed[each] for each in part if each.states] for part in parts)
    return Prepared(text, trusted, asked, own, {changed[s]: each for s, each in calculations.items() if each}, notes)


def _with_questions(text: CleanText, sentences: list[Sentence]) -> list[Sentence]:
    """A label such as "Question:" covers what leads up to the question mark."""
    found = list(sentences)
    for position, sentence in enumerate(sentences):
        if sentence.role == "question" and not text.words(sentence.span).endswith("?"):
            ahead = list(takewhile(lambda later: not later.role, sentences[position + 1 : position + 10]))
            marks = [text.words(later.span).endswith("?") for later in ahead]
            for step in range(marks.index(True) + 2 if True in marks else 0):
                role: Role = "question" if step == marks.index(True) + 1 else "situation"
                found[position + step] = replace(sentences[position + step], role=role)
    return found


def _with_introduction(text: CleanText, sentences: list[Sentence]) -> list[Sentence]:
    """What comes before "here is an argument" is part of the introduction, unless the argument takes it up."""
    start = next((position for position, each in enumerate(sentences) if each.role == "introduction"), 0)
    later = _content(text.words((sentences[start].span[1], sentences[-1].span[1]))) if start else set()

    def is_taken_up(sentence: Sentence) -> bool:
        said = text.words(sentence.span)
        return not said.endswith("?") and 2 * len(later & _content(said)) > len(_content(said))

    before = (each if is_taken_up(each) else replace(each, role="introduction") for each in sentences[:start])
    return [*before, *sentences[start:]]


def _content(said: str) -> set[str]:
    return {lexicon.word_stem(word) for word in re.findall("[a-z]+", said.lower()) if word not in words.FUNCTION_WORDS}


def _by_you(text: CleanText, sentences: Sequence[Sentence], given: Sequence[Sentence]) -> set[Sentence]:
    """The asker's sentences that say "I", if the answer says "you". `given` are those that reasoning starts from."""
    askers = {each for each in sentences if each.role in ("question", "situation")}.union(given)
    with_i = {each for each in askers if _FIRST_PERSON.search(text.text, *each.span)}
    if not with_i or any(_SECOND_PERSON.search(text.text, *each.span) for each in with_i):
        return set()
    return with_i if any(_SECOND_PERSON.search(text.text, *s.span) for s in sentences if s not in askers) else set()


def _marked(text: CleanText, sentence: Sentence, calculations: Sequence[Calculation], is_by_you: bool) -> Sentence:
    """A calculation that is asserted is checked by itself, so the logic takes it to be true."""
    skipped, clauses = [], []
    for each in calculations:
        start, end = each.span
        if text.text[start - 1 : start] == "(" and text.text[end : end + 1] == ")" and start > sentence.span[0] + 1:
            skipped.append((start - 1, end + 1))
        elif each.is_clause:
            clauses.append((each.span, each.is_asserted or each.holds))
        else:
            skipped += (start, each.result[0]), (each.result[1], end)
    if not (calculations or is_by_you):
        return sentence
    own = [
        span for span in sentence.skipped if not any(c.span[0] < span[1] and span[0] < c.span[1] for c in calculations)
    ]
    return replace(sentence, skipped=(*own, *skipped), calculations=tuple(clauses), is_by_you=is_by_you)
