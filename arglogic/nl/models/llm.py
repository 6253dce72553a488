"""Replies from a language model: cached, checked, and sent back when malformed."""

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from arglogic.errors import InputError
from arglogic.nl.models.cache import Cache, digest
from arglogic.nl.models.defaults import DEFAULT_LLM
from arglogic.nl.models.endpoint import Endpoint, Messages
from arglogic.parallel import in_threads
from arglogic.progress import report

ATTEMPTS = 3
CHARACTERS_A_TOKEN = 4  # for estimates


class UnusableReplyError(InputError):
    """The model's reply was malformed, and stayed so when it was sent back."""


class NotCachedError(Exception):
    """A model from `cache_only` was asked something new."""

    def __init__(self, instructions: str) -> None:
        self.instructions = instructions


class Schema(BaseModel):
    """A reply's shape. OpenAI's strict mode wants every field required, and no others allowed."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


Reply = TypeVar("Reply", bound=Schema)
Item = TypeVar("Item")
Result = TypeVar("Result")


class LLM:
    """A model at an OpenAI-compatible endpoint. Nothing is sent until it is used.

    Args:
        model: Its name there. The default is a small model of OpenAI's.
        base_url: The endpoint, or else `$OPENAI_BASE_URL`, or else OpenAI's. It may end in a query, as Azure's does.
        api_key: The key, or else `$OPENAI_API_KEY`. A local server needs none.
        cache: The file that keeps replies, or else `$ARGLOGIC_CACHE`, or else one in the user's cache folder.
        concurrency: How many requests may run at a time.
        timeout: Seconds to wait for one reply.
        reasoning_effort: How long a reasoning model may think, such as `"low"`. By default the server decides.

    Raises:
        InputError: If `concurrency` is below 1.

    Example:
        >>> LLM("smollm3", base_url="http://localhost:8473/v1")
        LLM('smollm3', base_url='http://localhost:8473/v1')
    """

    def __init__(
        self,
        model: str | None = None,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        cache: str | os.PathLike[str] | None = None,
        concurrency: int = 4,
        timeout: float = 300,
        reasoning_effort: str | None = None,
    ) -> None:
        if concurrency < 1:
            raise InputError(f"concurrency must be at least 1, not {concurrency}")
        self.model = model or DEFAULT_LLM
        self.concurrency = concurrency
        self._endpoint = Endpoint(self.model, base_url, api_key, timeout, reasoning_effort)
        self._cache = Cache(cache)
        self._may_send = True

    @property
    def calls(self) -> int:
        """The replies that came from the server, and not from the cache."""
        return self._endpoint.calls

    @property
    def tokens(self) -> int:
        """What those calls took, prompts included."""
        return self._endpoint.tokens

    def __repr__(self) -> str:
        return f"LLM({self.model!r}, base_url={self._endpoint.url!r})"


def consult(
    llm: LLM, instructions: str, request: str, schema: type[Reply], accept: Callable[[Reply], Result]
) -> Result:
    """What `accept` makes of the model's JSON. Its `InputError` goes back to the model for repair."""
    messages, keys = _opening(instructions, request), []
    for _ in range(ATTEMPTS):
        keys.append(key := _key(llm, messages, schema))
        text = _reply(llm, key, messages, schema)
        try:
            return accept(_validate(_without_thinking(text), schema))
        except InputError as error:
            fault = error
        messages = [
            *messages,
            {"role": "assistant", "content": text or "(nothing)"},
            {"role": "user", "content": f"That reply cannot be used.\n{fault}\nSend the corrected JSON object."},
        ]
    llm._cache.forget(keys)  # or no rerun could ever do better
    raise UnusableReplyError(f"the model gave no usable reply in {ATTEMPTS} attempts", f"The last fault: {fault}")


def _reply(llm: LLM, key: bytes, messages: Messages, schema: type[Schema]) -> str:
    with llm._cache.lock_for(key):
        if cached := llm._cache.get(key):
            return cached
        if not llm._may_send:
            raise NotCachedError(messages[0]["content"])
        text = llm._endpoint.complete(messages, schema.model_json_schema())
        if text.strip():
            llm._cache.put({key: text})
        return text


def for_each(llm: LLM, task: str, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result | InputError]:
    """The results in order. One that fails is its error, and does not stop the others."""

    def attempt(item: Item) -> Result | InputError:
        try:
            return work(item)
        except InputError as error:
            return error

    results = []
    for result in in_threads(attempt, items, llm.concurrency):
        results.append(result)
        report(f"{task} ({llm.tokens:,} tokens)", len(results), len(items))
    return results


def cache_only(llm: LLM) -> LLM:
    """The same model, which raises `NotCachedError` where it would send a request."""
    offline = copy(llm)
    offline._may_send = False
    return offline


def has_replied(llm: LLM, instructions: str, request: str, schema: type[Schema]) -> bool:
    return llm._cache.get(_key(llm, _opening(instructions, request), schema)) is not None


def _opening(instructions: str, request: str) -> Messages:
    return [{"role": "system", "content": instructions}, {"role": "user", "content": request}]


def _key(llm: LLM, messages: Messages, schema: type[Schema]) -> bytes:
    effort = [llm._endpoint.effort] if llm._endpoint.effort else []
    return digest(llm._endpoint.url, llm.model, messages, schema.__name__, *effort)


def _without_thinking(text: str) -> str:
    text = re.split(r"(?i)</(?:think|thinking|thought|reasoning)>|\[/think]", text)[-1]
    if not text.strip():
        raise InputError("the reply is empty")
    return text


def _validate(text: str, schema: type[Reply]) -> Reply:
    """A server that ignores the schema lets a model chat and make drafts. Its last object of that shape counts."""
    faults = []
    for candidate in reversed(list(_objects(text))):
        try:
            return schema.model_validate_json(candidate)
        except ValidationError as error:
            faults.append(error)
    if not faults:
        raise InputError("the reply holds no JSON object")
    lines = (": ".join(filter(None, (".".join(map(str, e["loc"])), e["msg"]))) for e in faults[0].errors()[:5])
    raise InputError("the reply is not JSON of the required shape", "\n".join(lines))


def _objects(text: str) -> Iterator[str]:
    end = 0
    for brace in re.finditer(r'\{\s*["}]', text):
        if brace.start() >= end:
            with suppress(ValueError, RecursionError):
                end = json.JSONDecoder().raw_decode(text, brace.start())[1]
                yield text[brace.start() : end]
