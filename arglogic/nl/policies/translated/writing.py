"""Have a model write a document's rulebook, or just the part of it that has changed.

1. Of an earlier version, keep all whose sentences are unchanged.
2. The model translates the other sentences, a section at a time.
3. The conflicts and gaps that the solver finds go back to it, once.
4. A fresh conversation takes a second look at the rules that no person has marked.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from arglogic.errors import LimitError
from arglogic.nl.models import LLM, UnusableReplyError, consult
from arglogic.nl.policies.document import Block
from arglogic.nl.policies.rulings import remarks
from arglogic.nl.policies.sections import title_of
from arglogic.nl.policies.translated import prompts
from arglogic.nl.policies.translated.entries import Entries, entry_of, finished, with_doubts, with_entries
from arglogic.nl.policies.translated.keeping import kept_of, with_old_priorities
from arglogic.nl.policies.translated.numbered_sentences import (
    Sentence,
    numbered,
    quoted_sentences,
    sections_of,
    sections_with,
    sentences_of,
)
from arglogic.nl.policies.translated.second_look import doubts_about
from arglogic.nl.policies.vetting import doubts_by_grammar
from arglogic.nl.translation import as_json
from arglogic.policies import Doubt, Quote, Rulebook, review, rulebook_text

_UNCHECKED = Doubt("a language model wrote it, and no second look has checked it.")
_NO_RULES = Rulebook({}, ())


def written_by_model(blocks: Sequence[Block], llm: LLM, old: Rulebook | None = None) -> Rulebook:
    """Raises `InputError` if the model gives no usable reply. The replies so far are cached."""
    sentences = sentences_of(blocks)
    rulebook, covered = kept_of(old or _NO_RULES, sentences)
    rulebook = replace(rulebook, title=_title(blocks), digests=tuple(sentence.digest for sentence in sentences))
    kept = set(rulebook.rules)
    fixed = {entry_of(rule) for rule in kept if rule.mark or not rule.quote.text}  # a person's, which no model replaces
    by_number = {sentence.number: sentence for sentence in sentences}
    for section in sections_of(sentences):
        if to_cover := [sentence for sentence in section if sentence.number not in covered]:
            request = {"document": numbered(section), "translate": [sentence.number for sentence in to_cover]}
            accept = partial(with_entries, rulebook, sentences=by_number, to_cover=to_cover, fixed=fixed)
            rulebook = consult(llm, prompts.WRITE, as_json(request | _so_far(rulebook)), Entries, accept)
            covered |= {sentence.number for sentence in to_cover}
    if old:
        rulebook = with_old_priorities(rulebook, old, {entry_of(rule) for rule in rulebook.rules if rule in kept})
    if not old or old.digests != rulebook.digests or kept != set(rulebook.rules):
        rulebook = _mended(rulebook, sentences, llm, fixed)
    return finished(looked_over(rulebook, llm, sentences))


def looked_over(rulebook: Rulebook, llm: LLM, sentences: Sequence[Sentence] = ()) -> Rulebook:
    """With the doubts of the grammar and of a second look about each unmarked rule that quotes some words.

    With no `sentences`, the document is made up of the rulebook's quotes.
    """
    unmarked = {entry_of(rule) for rule in rulebook.rules if rule.quote.text and not rule.mark}
    doubts = doubts_about(rulebook, unmarked, sentences or quoted_sentences(rulebook), llm)
    rules = (rule._replace(doubts=tuple(one for one in rule.doubts if one != _UNCHECKED)) for rule in rulebook.rules)
    return with_doubts(with_doubts(replace(rulebook, rules=tuple(rules)), doubts_by_grammar(rulebook)), doubts)


def written_by_agent(blocks: Sequence[Block], entries: Entries) -> Rulebook:
    """Each rule has a caveat until a person vets it. Raises `InputError` for a fault of form."""
    sentences = sentences_of(blocks)
    by_number = {sentence.number: sentence for sentence in sentences}
    start = replace(_NO_RULES, title=_title(blocks), digests=tuple(sentence.digest for sentence in sentences))
    rulebook = with_entries(start, entries, by_number, sentences)
    rulebook = with_doubts(rulebook, doubts_by_grammar(rulebook))
    return finished(with_doubts(rulebook, {rule.id: [_UNCHECKED] for rule in entries.rules}))


def _title(blocks: Sequence[Block]) -> str:
    title = title_of(blocks)
    return title.text if title else ""


def _so_far(rulebook: Rulebook) -> dict[str, object]:
    """Without the quotes, which would repeat the document."""
    if not rulebook.variables:
        return {}
    rules = tuple(rule._replace(quote=Quote(), doubts=(), mark="") for rule in rulebook.rules)
    return {"rulebook": rulebook_text(replace(rulebook, rules=rules, unread=(), set_aside=(), digests=(), comments={}))}


def _mended(rulebook: Rulebook, sentences: Sequence[Sentence], llm: LLM, fixed: Collection[str]) -> Rulebook:
    """What is left, or cannot be mended, is shown by the review."""
    with suppress(LimitError, UnusableReplyError):
        found = review(rulebook)
        found = found._replace(unused=(), alike=(), overlaps=(), longest_list=None)
        if problems := list(remarks(found, rulebook)):
            request = {"document": numbered(_about(problems, rulebook, sentences)), "problems": problems}
            by_number = {sentence.number: sentence for sentence in sentences}
            accept = partial(with_entries, rulebook, sentences=by_number, to_cover=(), fixed=fixed)
            return consult(llm, prompts.MEND, as_json(request | _so_far(rulebook)), Entries, accept)
    return rulebook


def _about(problems: Sequence[str], rulebook: Rulebook, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sections with a rule or an outcome that the problems name."""
    words = {word.strip(",.:") for problem in problems for word in problem.split()}
    named = [rule for rule in rulebook.rules if not words.isdisjoint((rule.id, entry_of(rule), rule.outcome))]
    return sections_with({text for rule in named for text in rule.quote.sentences}, sentences)
