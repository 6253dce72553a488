"""From a document to a rulebook. Each sentence ends up under a rule, set aside or unread."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from arglogic.logic.language import TRUTH, symbols_of
from arglogic.nl.policies.clauses import clause_of
from arglogic.nl.policies.document import (
    Aside,
    Block,
    Footnote,
    Heading,
    Item,
    Paragraph,
    Table,
    Unreadable,
    has_unreadable,
)
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.priorities import Outcomes
from arglogic.nl.policies.sentences import SCOPE, drafts_of, may_be_a_rule
from arglogic.nl.policies.tables import cell_drafts, row_conditions
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import about, plain
from arglogic.nl.text import sentence_texts
from arglogic.policies import Quote, Rule, Rulebook, Unread, Variable, check_rule_count

_NUMBERING = re.compile(r"(?:[0-9]+(?:\.[0-9]+)+\.?|[0-9]+\.|\(?[a-z0-9]\)) +")
_LABEL = re.compile(r"(?:[\w'-]+ ){0,3}[\w'-]+: (?=[A-Z0-9$€£])")
_ANNOUNCING = re.compile(r"(?i)\b(?:table|below|as follows|following)\b")
_ADJUSTING = re.compile(
    r"(?i)(?:%|percent|[0-9]) off\b|\b(?:discount|rebate|reduc|surcharge|supplement)|\b(?:half|double|twice|extra)\b"
)
_REFERENCE = re.compile(
    r"(?i)\b(?P<word>clause|section|paragraph|rule|article|item|point)s? (?P<number>[0-9]+(?:\.[0-9]+)*)\b"
)
_LIFTED = re.compile(r"(?: above)? (?=does not apply (?:to|if|when) )")
_TOPIC = re.compile(r"(?i)(?:who|what|when|where|which|why|how|if|whether)\b")
_WARNING = re.compile(r"(?i)(?:no|not|never|only|do not) |.*(?:[$€£][0-9]|[0-9]%|\bnon-?refundable$|\bonly$)")
_BY_LEAD = "its list is taken to give the cases of what stands above it."
_MOST_OUTCOMES = 30  # that one word can tie an unread sentence to; a commoner word says nothing


def read_rulebook(blocks: Sequence[Block]) -> Rulebook:
    """It may have no rules."""
    check_rule_count(sum(map(_possible_rules, blocks)))  # before the slow work of reading each
    title = blocks[0].text if blocks and isinstance(blocks[0], Heading) else ""
    reader = _Reader(Vocabulary(title if re.search(r"(?i)\b(?:polic|terms|rules|handbook)", title) else ""), blocks)
    # A table's first column names kinds that earlier sentences may speak of.
    conditions = {id(b): row_conditions(b, reader.vocabulary) for b in blocks if isinstance(b, Table) and _has_rules(b)}
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Heading):
            reader.section += 1
            reader.heading = block
            reader.vocabulary.start_section()
            reader.add_heading(block, following)
        elif isinstance(block, Footnote):
            reader.add_footnote(block)
        elif isinstance(block, Aside):
            reader.add_aside(block)
        elif isinstance(block, Unreadable):
            reader.add_unread_for_all(Quote(block.text, block.place))
        elif isinstance(block, Paragraph):
            reader.add_paragraph(block, is_before_table=isinstance(following, Table))
        elif id(block) in conditions:
            for row, place, condition in zip(block.rows[1:], block.places[1:], conditions[id(block)], strict=True):
                said = "; ".join(f"{name}: {cell}" for name, cell in zip(block.rows[0], row, strict=False))
                reader.add(Quote(said, place), cell_drafts(block.rows[0], row, condition, reader.vocabulary))
        else:
            reader.add(Quote(" | ".join(cell for row in block.rows for cell in row), block.places[0]), None)
    return reader.rulebook(title)


def _possible_rules(block: Block | Item) -> int:
    if isinstance(block, Table):
        return sum(bool(cell) for row in block.rows[1:] for cell in row[1:])
    if isinstance(block, Paragraph | Item):
        return sum(map(may_be_a_rule, sentence_texts(block.text))) + sum(map(_possible_rules, block.items))
    return 0


def _number_of(block: Heading | Paragraph | Item) -> str:
    """Automatic or typed, as a reference would give it."""
    if isinstance(block, Item) and block.number:
        label = block.number
    else:
        typed = re.match(r"[0-9.]+ " if isinstance(block, Heading) else _NUMBERING, block.text)
        label = typed[0] if typed else ""
    digits = re.search(r"[0-9]+(?:\.[0-9]+)*", label)
    return digits[0] if digits else ""


def _numbers_in(blocks: Iterable[Block | Item]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading | Paragraph | Item):
            yield _number_of(block)
        if isinstance(block, Paragraph | Item):
            yield from _numbers_in(block.items)


def _is_statement(text: str) -> bool:
    """Unlike "Who can apply" or "Fees", which only name a topic."""
    if text.endswith((":", "?")) or not may_be_a_rule(text):
        return False
    if text.endswith((".", "!")) or _WARNING.match(text):
        return True
    clause = None if _TOPIC.match(text) else clause_of(plain(text).lower())
    if not (clause and clause.subject and clause.auxiliaries):
        return False
    return not clause.subject.endswith((" you", " we"))  # "Items you can return"


def _has_rules(table: Table) -> bool:
    return (
        len(table.rows) > 1
        and len(table.rows[0]) > 1
        and all(row and re.search(r"\w", row[0]) for row in table.rows[1:])
    )


class _Reader:
    def __init__(self, vocabulary: Vocabulary, blocks: Sequence[Block]) -> None:
        self.vocabulary, self.section, self.heading = vocabulary, 0, Heading("", "")
        self._drafts: list[Draft] = []
        self._unread: list[tuple[Quote, int]] = []
        self._set_aside: list[Quote] = []
        self._was_read = False
        self._numbers = Counter(_numbers_in(blocks))
        self._clauses: dict[str, Draft] = {}
        """By its number, the last draft of each clause that is one sentence."""
        self._about_all: set[Quote] = set()

    def add_heading(self, heading: Heading, following: Block | None) -> None:
        leads = isinstance(following, Paragraph) and not following.text and not _are_rules(following.items)
        said = re.sub(r"^[0-9.]+ (?=[A-Z])", "", heading.text)
        if not leads and (_is_statement(said) or has_unreadable(said)):
            # If it is unread, it may be a warning about what stands above it.
            self._about_all.update(Quote(sentence, heading.place) for sentence in sentence_texts(said))
            self.add_paragraph(Paragraph(said, heading.place))
        elif following is None and self._drafts:  # it heads nothing, so it says something
            self.add_unread_for_all(Quote(said, heading.place))

    def add_footnote(self, note: Footnote) -> None:
        """It qualifies its sentence, so it is never set aside, even if it is only "Per parcel"."""
        if note.follows_its_sentence and self._drafts:  # its clause is now more than one sentence
            place = self._drafts[-1].quote.place
            self._clauses = {number: last for number, last in self._clauses.items() if last.quote.place != place}
        for sentence in sentence_texts(note.text) if note.follows_its_sentence else [note.text]:
            if note.follows_its_sentence and may_be_a_rule(sentence):
                self._add_sentence(sentence, note.place)
            else:
                self.add(Quote(sentence, note.place), None)
        self._was_read = False  # the next sentence's "this" is not the note

    def add_aside(self, aside: Aside) -> None:
        """Nothing shows which section it belongs to."""
        if any(_is_statement(re.sub("[0-9]", "", sentence)) for sentence in sentence_texts(aside.text)):
            self.add_unread_for_all(Quote(aside.text, aside.place))
        else:
            self._set_aside.append(Quote(aside.text, aside.place))

    def add_unread_for_all(self, quote: Quote) -> None:
        self._about_all.add(quote)
        self.add(quote, None)

    def _add_reference(self, quote: Quote, reference: re.Match[str]) -> None:
        """Only "Clause 1 does not apply to …" is understood. It is read as if it followed that clause."""
        target = self._clauses.get(reference["number"]) if self._numbers[reference["number"]] == 1 else None
        lifted = _LIFTED.match(quote.text, reference.end()) if reference.start() == 0 else None
        drafts = None
        if target and lifted and not _REFERENCE.search(quote.text, lifted.end()) and not has_unreadable(quote.text):
            drafts = drafts_of(f"This {quote.text[lifted.end() :]}", (), self.vocabulary)
        if target and drafts and all(draft.effect is Effect.EXCEPTS for draft in drafts):
            after = self._drafts.index(target) + 1
            self._drafts[after:after] = [draft._replace(quote=quote, section=target.section) for draft in drafts]
            self._was_read = False
        else:
            self.add_unread_for_all(quote)

    def add(self, quote: Quote, drafts: Iterable[Draft] | None) -> None:
        if has_unreadable(quote.text):
            drafts = None
        self._was_read = bool(drafts)
        if drafts:
            self._drafts += (each._replace(quote=quote, section=self.section) for each in drafts)
        else:
            self._unread.append((quote, self.section))

    def add_paragraph(self, paragraph: Paragraph | Item, is_before_table: bool = False) -> None:
        drafts_before, unread_before = len(self._drafts), len(self._unread)
        self._add_sentences(paragraph, is_before_table)
        own = self._drafts[drafts_before:]
        is_whole = len(self._unread) == unread_before and not _REFERENCE.search(paragraph.text)
        if is_whole and len({draft.quote for draft in own}) == 1 and own[0].effect is not Effect.EXCEPTS:
            self._clauses[_number_of(paragraph)] = own[-1]

    def _add_sentences(self, paragraph: Paragraph | Item, is_before_table: bool) -> None:
        said, items = (
            sentence_texts(
                _NUMBERING.sub("", paragraph.text, count=1) if _NUMBERING.match(paragraph.text) else paragraph.text
            ),
            paragraph.items,
        )
        leads = bool(items and said) and (said[-1].endswith(":") or not said[-1].endswith((".", "!", "?")))
        for sentence in said[:-1] if leads else said:
            if (
                is_before_table
                and sentence is said[-1]
                and (sentence.endswith(":") or _ANNOUNCING.search(sentence))
                and not re.search(r"(?i)[0-9]|\b(?:if|unless|only|except|not)\b", sentence)
            ):
                self._set_aside.append(Quote(sentence, paragraph.place))
            else:
                self._add_sentence(sentence, paragraph.place)
        if leads and may_be_a_rule(said[-1]):
            self._add_sentence(said[-1], paragraph.place, items)
        elif items and not _are_rules(items):  # only the lead or a heading says what they mean
            self._add_sentence(said[-1] if leads else f"{self.heading.text}:", items[0].place, items, _BY_LEAD)
        else:
            self._set_aside += [Quote(said[-1], paragraph.place)] if leads else []
            for item in items:
                self.add_paragraph(item)

    def _add_sentence(self, sentence: str, place: str, items: Sequence[Item] = (), doubt: str = "") -> None:
        quote = Quote(f"{sentence} {_as_text(items)}".strip(), place)
        if not (items or may_be_a_rule(sentence) or has_unreadable(sentence)):
            self._set_aside.append(quote)
            return
        for reference in _REFERENCE.finditer(quote.text):
            # "Section 8 housing" refers to nothing in a document that has no such number.
            if reference["word"].lower() == "clause" or reference["number"] in self._numbers:
                self._add_reference(quote, reference)
                return
        label = _LABEL.match(sentence)
        said = sentence[label.end() if label else 0 :]
        if label and not about(label[0]) <= about(f"{said} note important exception"):
            said = f"For {label[0][:-2].lower()}, {said}"  # "Gold members: Shipping is free"
        drafts = drafts_of(said, items, self.vocabulary)
        if drafts and doubt:
            drafts = [each._replace(doubts=each.doubts or (doubt,)) for each in drafts]
        refers_back = drafts and drafts[0].effect in (Effect.EXCEPTS, Effect.WAIVES) and re.match("Th|It ", said)
        self.add(quote, None if refers_back and not self._was_read else drafts)

    def rulebook(self, title: str) -> Rulebook:
        outcomes = Outcomes(self._drafts, self.vocabulary)
        rules = _with_adjustments(list(outcomes.rules()), self.vocabulary.variables)
        in_section: defaultdict[int, dict[str, None]] = defaultdict(dict)
        with_stem: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for each in outcomes.placed:
            in_section[each.draft.section][each.outcome] = None
            for stem in about(self.vocabulary.variables[each.outcome].meaning):
                with_stem[stem][each.outcome] = None

        def bearing(quote: Quote, section: int) -> Unread:
            named = (with_stem[stem] for stem in sorted(about(plain(quote.text))))
            found = [name for names in named if len(names) <= _MOST_OUTCOMES for name in names]
            is_about_all = (
                quote in self._about_all
                or SCOPE.match(quote.text)
                or (re.search(r"(?i)\bappl(?:y|ies)\b", quote.text) and not in_section[section])
            )
            found += [name for names in in_section.values() for name in names] if is_about_all else []
            return Unread(quote, tuple(dict.fromkeys([*in_section[section], *found])))

        unread = [*self._unread, *((each.quote, each.section) for each in outcomes.unplaced)]
        used = {symbol.name for symbol in symbols_of([each for r in rules for each in (r.condition, r.result)])}
        variables = {name: each for name, each in self.vocabulary.variables.items() if name in used}
        return Rulebook(variables, rules, tuple(bearing(*each) for each in unread), tuple(self._set_aside), title)


def _with_adjustments(rules: Sequence[Rule], variables: Mapping[str, Variable]) -> tuple[Rule, ...]:
    """A discount is an outcome of its own, and so is a doubt on the rules for each amount that its sentence names."""
    adjusting = {rule.quote.text: rule.outcome for rule in rules if _ADJUSTING.search(rule.quote.text)}
    by_stem = defaultdict(list)
    for text in adjusting:
        for stem in about(text):
            by_stem[stem].append(text)

    def doubted(rule: Rule) -> Rule:
        variable = variables[rule.outcome]
        stems = about(variable.meaning)
        if variable.sort == TRUTH or not stems or _ADJUSTING.search(f"{variable.meaning} {rule.quote.text}"):
            return rule
        near = min((by_stem[stem] for stem in stems), key=len)
        others = [text for text in near if stems <= about(text) and adjusting[text] != rule.outcome]
        return rule._replace(doubts=(*rule.doubts, *(f'"{text}" may change this amount.' for text in others[:1])))

    return tuple(map(doubted, rules))


def _are_rules(items: Sequence[Item]) -> bool:
    rules = [item for item in items if may_be_a_rule(item.text) and clause_of(plain(item.text))]
    return 2 * len(rules) > len(items)


def _as_text(items: Sequence[Item]) -> str:
    return "; ".join(f"{item.text} ({_as_text(item.items)})" if item.items else item.text for item in items)
