"""Go through a document, and give each sentence its rules, or leave it unread, or set it aside."""

import re
from collections import Counter
from collections.abc import Sequence

from arglogic.logic.language import symbols_of
from arglogic.nl.english import parse_sentence, phrases, words
from arglogic.nl.policies.bearing import Left, settled
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.courtesy import is_courtesy
from arglogic.nl.policies.document import (
    LOWEST_LEVEL,
    Aside,
    Block,
    Footnote,
    Heading,
    Item,
    Paragraph,
    Table,
    has_unreadable,
)
from arglogic.nl.policies.drafts import Draft, Exemption
from arglogic.nl.policies.list_rules import list_drafts, statement_in
from arglogic.nl.policies.priorities import rules_of
from arglogic.nl.policies.references import NUMBERING, REFERENCE, number_of, numbers_in
from arglogic.nl.policies.sections import headings_above, names_topic, scope, title_of
from arglogic.nl.policies.sentence_rules import drafts_of, exempted
from arglogic.nl.policies.table_reading import table_drafts
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import NotUnderstoodError, key_of
from arglogic.nl.text import sentence_texts
from arglogic.policies import Quote, Rulebook, check_rule_count

MAX_SENTENCE = 1_500
"""Characters. A longer one is left unread."""

_LABEL = re.compile(r"(?P<label>(?:[^\W\d][\w'-]* ){0,3}[^\W\d][\w'-]*):(?: (?=[A-Z])|$)")
_RULING = (words.LOGICAL_WORDS - {"and"}) | words.MODALS | words.word_set("cannot free non")


def read_rulebook(blocks: Sequence[Block]) -> Rulebook:
    """It may have no rules."""
    check_rule_count(sum(map(_possible_rules, blocks)))  # before the slow work of reading each
    blocks = list(map(_as_heading, blocks))
    reader = _Reader(blocks)
    placed = list(zip(blocks, headings_above(blocks), strict=True))
    # A table names kinds and fees that earlier sentences may speak of.
    headers = Counter(title for block in blocks if isinstance(block, Table) for title in block.rows[0][1:])
    cells = {id(block): reader.cells(block, above, headers) for block, above in placed if isinstance(block, Table)}
    for (block, above), following in zip(placed, [*blocks[1:], None], strict=False):
        reader.headings = above
        if isinstance(block, Heading):
            reader.add_heading(block, following)
        elif isinstance(block, Paragraph):
            reader.add_paragraph(block)
        elif isinstance(block, Table):
            for quote, draft in cells[id(block)]:
                reader.add(quote, [draft] if draft else [])
        elif isinstance(block, Footnote):
            reader.add_footnote(block)
        elif isinstance(block, Aside) and not any(map(_may_be_a_statement, sentence_texts(block.text))):
            reader.set_aside.append(Quote(block.text, block.place))
        else:
            reader.left.append(Left(Quote(block.text, block.place), ()))
    drafts, unread = settled(reader.drafts, reader.left, reader.vocabulary)
    rules = tuple(rules_of(drafts))
    used = {symbol.name for symbol in symbols_of([part for rule in rules for part in (rule.condition, rule.result)])}
    outcomes = {rule.outcome for rule in rules}
    in_order = sorted(reader.vocabulary.variables.values(), key=lambda variable: variable.name in outcomes)
    variables = {variable.name: variable for variable in in_order if variable.name in used}
    title = title_of(blocks)
    return Rulebook(variables, rules, unread, tuple(reader.set_aside), title.text if title else "")


def _possible_rules(block: Block | Item) -> int:
    if isinstance(block, Table):
        return sum(bool(cell) for row in block.rows[1:] for cell in row[1:])
    if isinstance(block, Paragraph | Item):
        return len(sentence_texts(block.text)) + sum(map(_possible_rules, block.items))
    return 0


def _may_be_a_statement(text: str) -> bool:
    """Unlike "Fees" or "Who can apply", which only name a topic."""
    if text.endswith((":", "?")) or re.match(r"(?i)(?:who|what|when|where|which|why|how|if|whether)\b", text):
        return False
    if (
        text.endswith((".", "!"))
        or has_unreadable(text)
        or re.search(r"(?i)^(?:no|not|never|only) |[$€£%]|only$", text)
    ):
        return True
    return any(
        isinstance(getattr(part.statement, "predicate", None), phrases.Auxiliary) for part in parse_sentence(text)[1]
    )


def _is_a_heading(label: str) -> bool:
    """As "Gold members" is in "Gold members: Shipping is free"."""
    return _RULING.isdisjoint(key_of(label)) and not _may_be_a_statement(label)


def _as_heading(block: Block) -> Block:
    """A line such as "Shipping fees:" heads what follows it."""
    if isinstance(block, Paragraph) and not block.items and (label := _LABEL.fullmatch(block.text)):
        return Heading(label["label"], block.place, LOWEST_LEVEL) if _is_a_heading(label["label"]) else block
    return block


class _Reader:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.vocabulary = Vocabulary()
        self.headings: tuple[str, ...] = ()
        self.drafts: list[Draft] = []
        self.left: list[Left] = []
        self.set_aside: list[Quote] = []
        self._numbers = Counter(numbers_in(blocks))
        self._last: int | None = None
        """The position of the draft that "this" stands for."""
        self._clauses: dict[str, int] = {}
        """By its number, the position of the draft of each clause that has just one."""

    def cells(self, table: Table, headings: Sequence[str], headers: Counter[str]) -> list[tuple[Quote, Draft | None]]:
        is_repeated = any(headers[title] > 1 for title in table.rows[0][1:])
        telling = [text for text in headings if not names_topic(text, " ".join(table.rows[0]))]
        try:
            return list(table_drafts(table, headings if is_repeated and not telling else telling, self.vocabulary))
        except NotUnderstoodError:
            return [(Quote(" | ".join(cell for row in table.rows for cell in row), table.places[0]), None)]

    def add(self, quote: Quote, drafts: Sequence[Draft]) -> None:
        """With no drafts, it is unread."""
        drafts = [] if has_unreadable(quote.text) else drafts
        self._last = len(self.drafts) if len(drafts) == 1 and not drafts[0].is_cell else None
        self.vocabulary.last_outcome = drafts[-1].outcome if drafts else ""
        if not drafts:
            self.left.append(Left(quote, self.headings))
        for draft in drafts:
            if not draft.is_cell:  # a table's headings are in the names of its outcomes
                text = f"{quote.text} {self.vocabulary.meaning(draft.outcome)}"
                draft = draft._replace(kind=all_of(scope(self.headings, text, self.vocabulary), draft.kind))
            self.drafts.append(draft._replace(quote=quote, headings=self.headings))

    def add_heading(self, heading: Heading, following: Block | None) -> None:
        text = re.sub(r"^[0-9.]+ (?=[A-Z])", "", heading.text)
        if _may_be_a_statement(text):
            self.add_paragraph(Paragraph(text, heading.place))
        elif following is None and self.drafts:  # it heads nothing, so it says something
            self.left.append(Left(Quote(text, heading.place), ()))
        self._last, self.vocabulary.last_outcome = None, ""

    def add_footnote(self, note: Footnote) -> None:
        """It qualifies its sentence, so it is never set aside, even if it is only "Per parcel"."""
        if not note.follows_its_sentence:
            self.left.append(Left(Quote(note.text, note.place), ()))
            return
        place = self.drafts[-1].quote.place if self.drafts else ""  # its clause is now more than one sentence
        self._clauses = {number: at for number, at in self._clauses.items() if self.drafts[at].quote.place != place}
        for sentence in sentence_texts(note.text):
            self._add_sentence(Quote(sentence, note.place), sentence)
        self._last = None

    def add_paragraph(self, paragraph: Paragraph | Item) -> None:
        numbered = NUMBERING.match(paragraph.text)
        text, outer = paragraph.text[numbered.end() if numbered else 0 :], self.headings
        label = _LABEL.match(text)
        if label and _is_a_heading(label["label"]) and (text[label.end() :] or paragraph.items):
            text, self.headings = text[label.end() :], (*outer, label["label"])
        sentences, items = sentence_texts(text), paragraph.items
        lead = sentences.pop() if items and sentences and not sentences[-1].endswith((".", "!", "?")) else ""
        for sentence in sentences:
            if is_courtesy(sentence):
                self.set_aside.append(Quote(sentence, paragraph.place))
            else:
                self._add_sentence(Quote(sentence, paragraph.place), sentence)
        if len(sentences) == 1 and not items and self._last is not None:
            self._clauses[number_of(paragraph)] = self._last
        if lead:
            self._add_sentence(Quote(f"{lead} {_as_text(items)}", paragraph.place), lead, items)
        else:
            for item in items:
                self.add_paragraph(item)
        self.headings = outer

    def _add_sentence(self, quote: Quote, sentence: str, items: Sequence[Item] = ()) -> None:
        references = list(REFERENCE.finditer(quote.text))
        target = self._last
        if len(references) == 1 and references[0].start() == 0 and self._numbers[references[0]["number"]] == 1:
            # "Clause 1 does not apply to …" is read as if it followed that clause.
            target, sentence = self._clauses.get(references[0]["number"]), f"This{sentence[references[0].end() :]}"
        try:
            if len(quote.text) > MAX_SENTENCE or has_unreadable(quote.text):
                raise NotUnderstoodError
            if items:
                self.add(quote, list_drafts(sentence, items, self.vocabulary))
                return
            statement, reader = statement_in(sentence, self.vocabulary)
            if (
                isinstance(statement, phrases.Except)
                and not statement.rule
                and target is not None
                and re.match("(?i)this does", sentence)
            ):
                draft, exemption = self.drafts[target], Exemption(exempted(statement.exception, reader), quote)
                self.drafts[target], self._last = draft._replace(exceptions=(*draft.exceptions, exemption)), None
            elif references and sentence != quote.text:
                raise NotUnderstoodError
            else:
                self.add(quote, drafts_of(statement, reader))
        except NotUnderstoodError:
            self.left.append(Left(quote, () if references else self.headings))
            self._last, self.vocabulary.last_outcome = None, ""


def _as_text(items: Sequence[Item]) -> str:
    return "; ".join(f"{item.text} ({_as_text(item.items)})" if item.items else item.text for item in items)
