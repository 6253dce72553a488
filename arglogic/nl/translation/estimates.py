"""What it would take to translate a text, found without sending anything."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.nl.models import CHARACTERS_A_TOKEN, LLM, NotCachedError, Schema, cache_only
from arglogic.nl.translation import prompts, replies
from arglogic.nl.translation.encoding import source_request
from arglogic.nl.translation.lines import Outline, Part
from arglogic.nl.translation.translating import translate

# What a request and its reply come to beyond the instructions, for each character of the text that it is about.
_GROWTH: dict[type[Schema], int] = {replies.Source: 6, replies.Claims: 6, replies.SecondLook: 9}


class Cost(NamedTuple):
    requests: int
    tokens: int


def cost_of(llm: LLM, outlines: Iterable[Outline], samples: int) -> Cost:
    """Of what is not cached. Repairs and a model's thinking cannot be foreseen, and are left out."""
    tokens: dict[object, int] = {}
    for outline in outlines:
        tokens |= _requests(cache_only(llm), outline, samples)
    return Cost(len(tokens), sum(tokens.values()))


def _requests(cached: LLM, outline: Outline, samples: int) -> dict[object, int]:
    """The tokens of each, by a key that two texts share if they share the request."""
    try:
        with suppress(InputError):  # the text fails with no further request
            translate(cached, outline, samples)
        return {}
    except NotCachedError as error:
        missing = error.instructions
    source, parts = source_request(outline.given), (*outline.given, *outline.claims)
    whole = source_request(parts)
    plan: list[tuple[str, type[Schema], str, Iterable[Part]]] = []
    for way in prompts.WAYS[:samples]:
        if outline.given:
            plan.append((prompts.SOURCE + way, replies.Source, source, outline.given))
        if not (way or outline.claims):  # the rest is encoded anew once the conclusion is known
            plan.append((prompts.SOURCE, replies.Source, whole + "again", outline.given))
        plan.append((prompts.CLAIMS, replies.Claims, whole + way, parts))
    plan.append((prompts.SECOND_LOOK, replies.SecondLook, whole, parts))
    start = next(position for position, (instructions, *_) in enumerate(plan) if instructions == missing)
    return {(prompt, key): _tokens(prompt, schema, about) for prompt, schema, key, about in plan[start:]}


def _tokens(instructions: str, schema: type[Schema], parts: Iterable[Part]) -> int:
    fixed = len(instructions) + len(json.dumps(schema.model_json_schema()))
    return (fixed + _GROWTH[schema] * sum(len(part.words) for part in parts)) // CHARACTERS_A_TOKEN
