"""From a passage to its arguments, by the part that each statement plays in it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import AND, BOTTOM, TOP, Kind, Note, connect, negate, symbols_of
from arglogic.logic.syntax import Argument
from arglogic.nl.calculations import Link
from arglogic.nl.english import Reading, Statement, read_statements
from arglogic.nl.readers import calculated
from arglogic.nl.readers.asking import follows, formula_of, is_settled
from arglogic.nl.readers.citations import lines_of
from arglogic.nl.readers.preparing import Prepared, prepare
from arglogic.nl.readers.presuppositions import presupposed
from arglogic.nl.readers.step_arguments import argument_of
from arglogic.nl.readers.support import MAX_STEPS, steps
from arglogic.nl.text import CleanText, NoConclusionError, Passage, Sentence, clipped, labelled_steps

WH_QUESTION = re.compile(r"(?i)(?:who|whom|whose|what|which|where|when|why|how)\b[^,]*$")
_BROUGHT_IN = "The reasoning brings in {} by itself. It does not follow from the premises, so no later step may use it."
_AFTER_THE_END = "{} comes after the conclusion and has no link to it. If it is a claim, it was not checked."


class _Step(NamedTuple):
    sentence: Sentence
    argument: Argument
    fails: bool


@dataclass(frozen=True)
class Discourse:
    """The grammar gives each statement a part and a formula."""

    prepared: Prepared
    reading: Reading

    @staticmethod
    def of(passage: Passage) -> "Discourse":
        prepared = prepare(passage)
        return Discourse(prepared, read_statements(prepared.text, prepared.sentences))

    @property
    def text(self) -> CleanText:
        return self.prepared.text

    @property
    def _has_reasoning(self) -> bool:
        return bool(self.prepared.trusted and self.prepared.own)

    def arguments(self) -> list[Argument]:
        asked = set(self.prepared.asked)
        claim = [statement for statement in self.reading.statements if statement.sentence in asked]
        others = [statement for statement in self.reading.statements if statement.sentence not in asked]
        if claim and not self._has_reasoning:
            return [self._answering(others, claim)]
        statements, notes = self._with_roles(others, self._conclusion_of(claim) if claim else None)
        notes = [*self.prepared.notes, *notes]
        links = {sentence: calculated.asserted(found) for sentence, found in self.prepared.calculations.items()}
        links = {sentence: found for sentence, found in links.items() if found}
        if len(links) > MAX_STEPS:
            raise InputError(f"the text has more steps than the limit of {MAX_STEPS}", "Split it into several records.")
        found = self._logical_steps(statements, notes, links)
        if not (found or links):
            ending = f'It ends: "{clipped(statements[-1].source)}"\n' if statements else ""
            ending += "".join(f"{note.text}\n" for note in notes if note.kind is Kind.SKIPPED)
            raise NoConclusionError(ending + 'Mark one with "so" or "therefore", or a reason with "because".')
        found += self._calculation_steps(statements, notes, links, found)
        order = {sentence: position for position, sentence in enumerate(self.prepared.sentences)}
        found.sort(key=lambda step: order[step.sentence])
        first_bad = next((step for step in found if step.fails), None) if found[1:] else None
        arguments = [self._as_first_bad(step) if step is first_bad else step.argument for step in found]
        if found[1:] and (ids := self._ids([step.sentence for step in found])):
            return [replace(argument, id=id) for argument, id in zip(arguments, ids, strict=True)]
        return arguments

    def _ids(self, sentences: Sequence[Sentence]) -> list[str]:
        """For steps in these sentences, by the text's own numbers if it has any. A second one in step 3 is step3b."""
        start = self.prepared.trusted[-1].span[1] if self.prepared.trusted else 0
        if not (labelled := labelled_steps(self.text, start)):
            return []
        ids, counts = [], Counter[int]()
        for sentence in sentences:
            position = sentence.span[0]
            begun = [(number, end) for number, (first, end) in labelled if first <= position]
            number, end = begun[-1] if begun else (labelled[0][0] - 1, position + 1)
            number = max(0, number if position < end else number + 1)
            ids.append(f"step{number}{_suffix(counts[number])}")
            counts[number] += 1
        return ids

    def _logical_steps(
        self, statements: list[Statement], notes: Sequence[Note], links: Mapping[Sentence, list[Link]]
    ) -> list[_Step]:
        """A conclusion that works out a number is left to the calculation, unless the logic settles it."""
        lines, bad_citations = lines_of(self.prepared, statements)
        statements = [
            each.with_notes(*bad_citations[p]) if bad_citations[p] else each for p, each in enumerate(statements)
        ]
        lines = [
            line._replace(concluded=True) if line.checked and each.sentence in links else line
            for line, each in zip(lines, statements, strict=True)
        ]
        if not any(line.concluded for line in lines):
            return []
        background = [(formula_of(statement), statement.is_default) for statement in self.reading.background]
        found = steps(lines, background)
        needed = {premise for step in found for premise in step.needs}
        idle = [s for p, s in enumerate(statements) if not (lines[p].concluded or lines[p].checked or p in needed)]
        notes = [*notes, *(n for each in idle for n in each.notes if n.kind in (Kind.UNREAD, Kind.QUALIFICATION))]
        last = max(position for position, line in enumerate(lines) if line.concluded)
        late = [each for each in statements[last + 1 :] if each in idle and not _is_linked(each, statements)]
        notes += [self._note(Kind.LEFT_OUT, each, _AFTER_THE_END) for each in late]
        given = [each for each, line in zip(statements, lines, strict=True) if not (line.concluded or line.checked)]
        kept = []
        for step in found:
            conclusion, premises = statements[step.conclusion], [statements[p] for p in step.premises]
            more = [] if lines[step.conclusion].concluded else [self._note(Kind.BROUGHT_IN, conclusion, _BROUGHT_IN)]
            made = argument_of(self.text, self.reading, premises, conclusion, idle, given, [*notes, *more])
            is_open = bool(links) and not is_settled(made)
            if is_open and conclusion.sentence in links and self._only_works_out(conclusion):
                continue
            others = [own for sentence, own in links.items() if sentence != conclusion.sentence]
            if is_open and (self.prepared.trusted or calculated.has_a_result(conclusion, others)):
                note = calculated.beyond_the_sums(self.text, conclusion.sentence)
                kept.append(_Step(conclusion.sentence, replace(made, notes=(*made.notes, note)), fails=False))
            else:
                fails = step.follows is False or bool(links and not follows(made))
                kept.append(_Step(conclusion.sentence, made, fails))
        return kept

    def _only_works_out(self, statement: Statement) -> bool:
        """As "she pays 3 × $4 = $12" does, and "since 27 is more than 23, she pays" does not."""
        gives_a_value = any(not each.is_clause for each in self.prepared.calculations[statement.sentence])
        return gives_a_value or any(note.kind is Kind.UNREAD for note in statement.notes)

    def _calculation_steps(
        self,
        statements: Sequence[Statement],
        notes: Sequence[Note],
        links: Mapping[Sentence, list[Link]],
        logical: Sequence[_Step],
    ) -> list[_Step]:
        """Beside logical steps, a calculation gets a step only if it is false, or is all that is checked of a claim."""
        settled = {step.sentence for step in logical}
        left = [s for s in statements if not logical or (s.role == "concluded" and s.sentence not in settled)]
        concludes = any(statement.role == "concluded" for statement in self.reading.statements)
        answers_a_problem = bool(self.prepared.trusted or self.prepared.asked or (left and concludes))
        found: list[_Step] = []
        for sentence, own in links.items():
            fails = not all(link.holds for link in own)
            about = [each for each in left if each.sentence == sentence or not (logical or found)]
            if fails or about or not logical:
                more = [
                    *(() if logical or found else notes),
                    *calculated.unchecked(self.text, about if logical or not found else []),
                ]
                if answers_a_problem and not fails:
                    more.append(calculated.beyond_the_sums(self.text, sentence))
                found.append(_Step(sentence, calculated.calculation_step(self.text, sentence, own, more), fails))
        return found

    def _as_first_bad(self, step: _Step) -> Argument:
        said = f'This is the first step that does not follow: "{clipped(step.argument.sources[-1])}"'
        note = self.text.note(Kind.BAD_STEP, said, step.sentence.span)
        return replace(step.argument, notes=(*step.argument.notes, note))

    def _answering(self, context: list[Statement], claim: list[Statement]) -> Argument:
        """Everything but the claim is given, whatever marks it has."""
        conclusion, notes = self._conclusion_of(claim), list(self.prepared.notes)
        premises = []
        for statement in context:
            if statement.role in ("yes", "no"):
                notes.append(self._note(Kind.LEFT_OUT, statement, "The yes or no in {} is left out."))
            elif statement.formula and _is_question(statement):
                notes.append(self._left_out(statement))
            elif statement.formula:
                premises.append(replace(self._as_premise(statement), role="given"))
        added = Note(Kind.ASSUMED, "The question's condition is added to the context.")
        for statement in claim if conclusion.role == "asked" else ():
            if statement.formula and statement.role != "asked":
                premises.append(statement.with_notes(added) if statement.role == "supposed" else statement)
        for found in self.prepared.calculations.values():
            notes += calculated.miscalculations(self.text, calculated.asserted(found))
        members = presupposed(self.text, self.reading, premises, conclusion)
        return argument_of(self.text, self.reading, premises + members, conclusion, premises, premises, notes)

    def _conclusion_of(self, claim: list[Statement]) -> Statement:
        said = [statement for statement in claim if statement.formula]
        links = [link for each in self.prepared.calculations.get(claim[-1].sentence, ()) for link in each.links]
        if links and (not said or said[-1].formula in (TOP, BOTTOM)):  # it asks about a calculation alone
            return replace(claim[-1], role="asked", formula=connect(AND, (link.formula for link in links)))
        if not said or (WH_QUESTION.match(said[-1].source) and said[-1].source.endswith("?")):
            raise InputError("only a yes-or-no question can be answered", clipped(claim[-1].source))
        if said[-1].role == "asked":
            return said[-1]
        source = " ".join(dict.fromkeys(statement.source for statement in said))
        notes = tuple(note for statement in said for note in statement.notes)
        return replace(
            said[-1], source=source, role="concluded", formula=connect(AND, map(formula_of, said)), notes=notes
        )

    def _left_out(self, question: Statement) -> Note:
        return self._note(Kind.LEFT_OUT, question, "A question states nothing, so {} is left out.")

    def _as_premise(self, statement: Statement) -> Statement:
        if statement.role != "supposed":
            return statement
        text = "In {}, a supposition is read as a premise, and is never discharged."
        return statement.with_notes(self._note(Kind.SUPPOSITION, statement, text))

    def _with_roles(self, found: list[Statement], question: Statement | None) -> tuple[list[Statement], list[Note]]:
        """Only the statements with a formula, each given or concluded, and a note for each of the others."""
        answered = any(statement.role in ("yes", "no") for statement in found)
        trusted = set(self.prepared.trusted)
        statements: list[Statement] = []
        notes: list[Note] = []
        links: list[Link] = []
        for statement in found:
            links += calculated.asserted(self.prepared.calculations.get(statement.sentence, ()))
            if statement.role == "asked" and (answered or statement.sentence.role == "question"):
                question = statement
            elif statement.role in ("yes", "no") and question:
                statements.append(_as_answer(statement, question))
            elif statement.role in ("yes", "no"):
                if not any(other.sentence is statement.sentence and other.formula for other in found):
                    notes.append(
                        self._note(Kind.LEFT_OUT, statement, "No question is asked, so the answer {} is left out.")
                    )
            elif statement.role == "aside" and statement.sentence not in self.prepared.calculations:
                notes.append(self._note(Kind.SET_ASIDE, statement, "{} is about the reasoning, and is set aside."))
            elif not calculated.repeats_a_result(statement, links):
                if statement.role == "reason" and statements:
                    statements[-1] = replace(statements[-1], role="concluded")
                if statement.formula and _is_question(statement):
                    notes.append(self._left_out(statement))
                elif statement.formula:
                    statements.append(self._as_premise(statement))
        statements = _with_answers_rules(statements)
        if self._has_reasoning and statements and all(statement.role != "concluded" for statement in statements):
            statements[-1] = replace(statements[-1], role="concluded")
        return [replace(each, role="given") if each.sentence in trusted else each for each in statements], notes

    def _note(self, kind: Kind, statement: Statement, text: str) -> Note:
        return self.text.note(kind, text.replace("{}", f'"{clipped(statement.source)}"', 1), statement.sentence.span)


def _suffix(earlier: int) -> str:
    """Nothing, then b to z, then ba and so on."""
    return _suffix(earlier // 26) + ascii_lowercase[earlier % 26] if earlier else ""


def _is_linked(statement: Statement, statements: Sequence[Statement]) -> bool:
    """Whether it has a predicate that another statement has."""
    others = symbols_of([formula_of(each) for each in statements if each is not statement])
    return any(symbol.is_predicate and symbol in others for symbol in symbols_of([formula_of(statement)]))


def _is_question(statement: Statement) -> bool:
    return statement.role == "asked" or statement.source.endswith("?")


def _with_answers_rules(statements: list[Statement]) -> list[Statement]:
    """An answer may start with the rule that it goes on to reason from."""
    last = max((position for position, each in enumerate(statements) if each.role == "concluded"), default=0)

    def is_a_rule(statement: Statement) -> bool:
        is_general = formula_of(statement).operator in ("forall", "implies")
        return is_general and statement.sentence.role == "answer" and statement.formula != statements[last].formula

    return [replace(each, role="given") if p < last and is_a_rule(each) else each for p, each in enumerate(statements)]


def _as_answer(reply: Statement, question: Statement) -> Statement:
    asked = formula_of(question)
    formula = asked if reply.role == "yes" else negate(asked)
    return replace(
        reply, source=f"{question.source} {reply.source}", role="concluded", formula=formula, notes=question.notes
    )
