"""What the headings above a sentence mean for it. One that says more than its topic is a condition."""

import re
from collections.abc import Iterator, Sequence

from arglogic.logic.language import Formula
from arglogic.nl.english import lexicon, words
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.document import Block, Heading
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import PEOPLE, key_of, kinds_named, stems_in

OF_THE_DOCUMENT = stems_in("policy terms rules handbook")
_OF_ITS_PARTS = OF_THE_DOCUMENT | stems_in(
    "general overview scope eligibility apply conditions requirements restrictions limits exceptions exclusions fees "
    "refunds note important"
)
_RESTRICTING = words.word_set("after before during if no not only outside over under when without")


def title_of(blocks: Sequence[Block]) -> Heading | None:
    """The first heading, if it is above all the others and is set as a title or named as one."""
    first = blocks[0] if blocks else None
    if not isinstance(first, Heading) or any(isinstance(b, Heading) and b.level <= first.level for b in blocks[1:]):
        return None
    is_named_as_one = not OF_THE_DOCUMENT.isdisjoint(stems_in(first.text))
    return first if is_named_as_one or (first.level == 1 and not _is_for_some(first.text)) else None


def headings_above(blocks: Sequence[Block]) -> Iterator[tuple[str, ...]]:
    """For each block, outermost first, without the title or their numbers. A heading is not above itself."""
    title = title_of(blocks)
    above: list[tuple[float, str]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if not isinstance(block, Heading) or block is title:
            yield tuple(text for _, text in above)
            continue
        # Lines in bold have no levels, but one that heads only another line is above it.
        level = block.level - 0.5 * (isinstance(following, Heading) and following.level == block.level)
        above = [heading for heading in above if heading[0] < level]
        yield tuple(text for _, text in above)
        above.append((level, re.sub(r"^[0-9.]+ (?=[A-Z])", "", block.text)))


def names_topic(heading: str, text: str) -> bool:
    """It has no word but those of the text. Of "Returns and exchanges", one is enough."""
    if _is_for_some(heading):
        return False
    topics = re.split(r",? (?:and|&) |, ", heading)
    topics = topics if all(" " not in topic for topic in topics) else [heading]
    return any(stems_in(topic) <= stems_in(text) | _OF_ITS_PARTS for topic in topics)


def _is_for_some(heading: str) -> bool:
    """As "Students" and "Before payment" are, whatever words its rules have."""
    key = key_of(heading)
    is_for_people = heading.endswith(("s", "ren", "aff")) and lexicon.is_person(key[-1]) and key[-1] not in PEOPLE
    return is_for_people or not _RESTRICTING.isdisjoint(key)


def is_about(heading: str, meanings: str) -> bool:
    """Its section is about these outcomes, unlike one that is called "Exceptions"."""
    return names_topic(heading, meanings) and not stems_in(heading).isdisjoint(stems_in(meanings) - _OF_ITS_PARTS)


def scope(headings: Sequence[str], text: str, vocabulary: Vocabulary) -> Formula:
    """The condition under which these headings put a rule with this text."""
    conditions = []
    for heading in headings:
        if not names_topic(heading, text):
            conditions.append(vocabulary.statement([f"the section ‘{heading}’ applies", *kinds_named(heading)]))
    return all_of(*conditions)
