"""Divide a passage into what it gives and what it claims, so that a model can see the first without the second."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from arglogic.nl.calculations import find_calculations
from arglogic.nl.english import Statement
from arglogic.nl.readers import calculated
from arglogic.nl.readers.citations import lines_of
from arglogic.nl.readers.discourse import WH_QUESTION, Discourse
from arglogic.nl.text import CleanText, Passage, Span, clean, lay_out, numbered_steps
from arglogic.nl.translation import Outline, Part

_CLAIMING = ("concluded", "asked", "yes", "no", "calculated")
_ROW = re.compile(r".*[^\s|:-].*")  # and not the line under a table's header


def outline_of(passage: Passage) -> Outline:
    text = clean(str(passage))
    spans = {name: list(map(text.place, own)) for name, own in passage.spans().items()}
    context = [part for span in spans["context"] for part in _sentences(text, span)]
    question = [Part(text.words(span), span) for span in spans["claim"]]
    if spans["options"]:  # the question may suppose something, which is fixed before any option is seen
        given = [part for span in (*spans["text"], *spans["claim"]) for part in _sentences(text, span)]
        options = [Part(text.words(span), span, step=number) for number, span in enumerate(spans["options"], 1)]
        return Outline(text, (*context, *given), tuple(options), "options")
    if context and spans["text"]:
        whole = spans["text"][0][0], spans["text"][-1][1]
        steps = [Part(text.words(span), span, step=number) for number, span in numbered_steps(text, *whole)]
        problem, asked = _of_the_problem(text, question[0]) if question else ([], "")
        return Outline(text, (*context, *problem), _with_false_equations(text, steps), "reasoning", asked)
    own = [part for span in spans["text"] for part in _sentences(text, span)]
    if question:
        return Outline(text, (*context, *own), tuple(question), "question")
    given, claims = _by_role(Discourse.of(passage), [*context, *own])
    return Outline(text, tuple(given), _with_false_equations(text, claims), "argument")


def _of_the_problem(text: CleanText, question: Part) -> tuple[list[Part], str]:
    """The sentences of a question that belong to the problem, and the rest. A yes-or-no one would show the claim."""
    sentences = list(_sentences(text, question.span))
    if not (sentences and sentences[-1].words.endswith("?")):
        return [], question.words
    if WH_QUESTION.match(sentences[-1].words.rpartition(", ")[2]):
        return sentences, ""
    return sentences[:-1], sentences[-1].words


def _sentences(text: CleanText, span: Span) -> Iterator[Part]:
    """Headings are among them, and so is each row of a table."""
    start = span[0]
    for sentence in lay_out(text, *span):
        label, start = text.words((start, sentence.span[0])), sentence.span[1]
        if sentence.role != "table":
            yield Part(text.words(sentence.span), sentence.span, label)
            continue
        for row in _ROW.finditer(text.text, *sentence.span):
            yield Part(text.words(row.span()), row.span())


def _by_role(discourse: Discourse, sentences: Sequence[Part]) -> tuple[list[Part], list[Part]]:
    """The given parts and the claims, as the grammar finds them by words such as "so" and "because"."""
    statements = discourse.reading.statements
    with_formula = [statement for statement in statements if statement.formula]
    in_order, citation_notes = lines_of(discourse.prepared, with_formula)
    lines = dict(zip(with_formula, in_order, strict=True))
    bad_citations = {with_formula[position]: notes for position, notes in citation_notes.items()}
    claimed = {statement for statement in statements if statement.role in _CLAIMING}
    claimed.update(statement for statement, line in lines.items() if line.checked)
    claimed.update(before for before, after in pairwise(statements) if after.role == "reason")
    by_span = {span: list(group) for span, group in groupby(statements, lambda statement: statement.sentence.span)}
    given: list[Part] = []
    claims: list[Part] = []
    part_of: dict[Statement, Part] = {}
    for sentence in sentences:
        for part, own in _divided(sentence, by_span.get(sentence.span, []), claimed):
            cited = [with_formula[position] for one in own if one in lines for position in lines[one].cites or ()]
            if cited:
                part = replace(part, cites=tuple(part_of[one] for one in cited if one in part_of))
            part = replace(part, bad_citations=tuple(note for one in own for note in bad_citations.get(one, ())))
            part_of.update(dict.fromkeys(own, part))
            (given if claimed.isdisjoint(own) else claims).append(part)
    return given, claims


def _divided(
    sentence: Part, statements: Sequence[Statement], claimed: set[Statement]
) -> Iterator[tuple[Part, Sequence[Statement]]]:
    """A sentence stays whole, unless it has both a claim and a premise, as "B, because A" does."""
    premises = [statement for statement in statements if statement.formula and statement not in claimed]
    if not premises or claimed.isdisjoint(statements) or sentence.words.endswith("?"):
        yield replace(sentence, is_supposed=any(one.role == "supposed" for one in statements)), statements
        return
    for statement in statements:
        if statement.words or statement.role in ("yes", "no"):
            yield Part(statement.words or statement.role, sentence.span, cut_from=sentence.words), [statement]


def _with_false_equations(text: CleanText, parts: Sequence[Part]) -> tuple[Part, ...]:
    checked: dict[Part, Part] = {}
    for part, found in zip(parts, find_calculations(text.text, [part.span for part in parts]), strict=True):
        false = [link for link in calculated.asserted(found.calculations) if not link.holds]
        notes = calculated.miscalculations(text, false)
        equations = tuple((link.formula, note) for link, note in zip(false, notes, strict=True))
        cites = part.cites and tuple(checked.get(cited, cited) for cited in part.cites)
        checked[part] = replace(part, false_equations=equations, cites=cites)
    return tuple(checked.values())
