"""Write a vocabulary: a draft for each batch of comments, and then rounds that merge the drafts into one."""

import logging
import math
from collections.abc import Sequence
from functools import partial

from arglogic.errors import InputError
from arglogic.nl.debate.opinions import prompts
from arglogic.nl.debate.opinions.batches import batches, opening
from arglogic.nl.debate.opinions.numbered_reasons import Statement, Statements, with_statements
from arglogic.nl.debate.opinions.vocabulary import Vocabulary
from arglogic.nl.models import LLM, consult, for_each
from arglogic.nl.translation import as_json

logger = logging.getLogger("arglogic")

Draft = list[Statement]

_COMMENTS, _CHARACTERS = 200, 40_000  # in one request
DRAFTS_A_MERGE = 5


def grown(llm: LLM, vocabulary: Vocabulary, texts: Sequence[str]) -> Vocabulary:
    """With the reasons that the texts give and it lacks. Raises `InputError` if the model writes nothing usable."""
    parts = proposing_batches(texts)
    results = for_each(llm, "Finding reasons", partial(_proposed, llm, vocabulary, len(parts) > 1), parts)
    drafts = [result for result in results if not isinstance(result, InputError)]
    errors = [result for result in results if isinstance(result, InputError)]
    if errors and not drafts:
        raise errors[0]
    if errors:
        cause = "%d of %d batches of comments have no say in the vocabulary, until you run this again: %s"
        logger.warning(cause, len(errors), len(parts), errors[0].cause)
    while len(drafts) > 1:
        drafts = _merged_once(llm, vocabulary, drafts)
    return with_statements(vocabulary, drafts[0] if drafts else [])


def proposing_batches(texts: Sequence[str]) -> list[list[str]]:
    return batches(texts, _COMMENTS, _CHARACTERS)


def merges_for(drafts: int) -> int:
    """How many requests make one of so many drafts."""
    merged = math.ceil(drafts / DRAFTS_A_MERGE)
    return merged + merges_for(merged) if drafts > 1 else 0


def _proposed(llm: LLM, vocabulary: Vocabulary, is_part: bool, texts: Sequence[str]) -> Draft:
    return _draft(llm, prompts.PROPOSE, vocabulary, {"is_part": is_part, "comments": texts})


def _merged_once(llm: LLM, vocabulary: Vocabulary, drafts: Sequence[Draft]) -> list[Draft]:
    count = math.ceil(len(drafts) / DRAFTS_A_MERGE)

    def merged(group: Sequence[Draft]) -> Draft:
        written = [[statement.model_dump() for statement in draft] for draft in group]
        return _draft(llm, prompts.MERGE, vocabulary, {"is_part": count > 1, "drafts": written})

    fewer = []
    for result in for_each(llm, "Merging reasons", merged, [drafts[start::count] for start in range(count)]):
        if isinstance(result, InputError):
            raise result
        fewer.append(result)
    return fewer


def _draft(llm: LLM, instructions: str, vocabulary: Vocabulary, request: dict[str, object]) -> Draft:
    def accept(reply: Statements) -> Draft:
        with_statements(vocabulary, reply.statements)
        return reply.statements

    return consult(llm, instructions, as_json(opening(vocabulary) | request), Statements, accept)
