"""Structured replies from a language model: cached, checked, and sent back when malformed."""

import os
import re
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from arglogic.errors import InputError
from arglogic.nl.models.cache import Cache, digest
from arglogic.nl.models.endpoint import Endpoint

ATTEMPTS = 3


class Schema(BaseModel):
    """A reply's shape. OpenAI's strict mode wants every field required, and no others allowed."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


Reply = TypeVar("Reply", bound=Schema)
Result = TypeVar("Result")


class LLM:
    """A model at an OpenAI-compatible endpoint. The `OPENAI_*` variables fill in what is not given."""

    def __init__(
        self,
        model: str | None = None,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        cache: str | os.PathLike[str] | None = None,
        concurrency: int = 4,
        timeout: float = 300,
    ) -> None:
        if concurrency < 1:
            raise InputError(f"concurrency must be at least 1, not {concurrency}")
        self.model = model or "gpt-4o-mini"
        self.concurrency = concurrency
        self._endpoint = Endpoint(self.model, base_url, api_key, timeout)
        self._cache = Cache(cache)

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
    """What `accept` makes of the model's reply. Its `InputError` goes back to the model for repair."""
    shape = schema.model_json_schema()
    messages = _opening(instructions, request)
    keys = []
    for _ in range(ATTEMPTS):
        keys.append(key := _key(llm, messages, schema))
        text = llm._cache.get(key) or ""
        if not text and (text := llm._endpoint.complete(messages, shape)).strip():
            llm._cache.put({key: text})
        try:
            return accept(_validate(text, schema))
        except InputError as error:
            fault = error
        messages += [
            {"role": "assistant", "content": text or "(nothing)"},
            {
                "role": "user",
                "content": f"That reply cannot be used.\n{fault}\nSend the corrected JSON object.",
            },
        ]
    llm._cache.forget(keys)  # or no rerun could ever do better
    raise InputError(f"the model gave no usable reply in {ATTEMPTS} attempts", f"The last fault: {fault}")


def has_replied(llm: LLM, instructions: str, request: str, schema: type[Schema]) -> bool:
    return llm._cache.get(_key(llm, _opening(instructions, request), schema)) is not None


def _opening(instructions: str, request: str) -> list[dict[str, str]]:
    return [{"role": "system", "content": instructions}, {"role": "user", "content": request}]


def _key(llm: LLM, messages: list[dict[str, str]], schema: type[Schema]) -> bytes:
    return digest(llm._endpoint.url, llm.model, messages, schema.__name__)


def _validate(text: str, schema: type[Reply]) -> Reply:
    # Servers that ignore the schema let a model think aloud, and fence its JSON or chat around it.
    text = text.rpartition("</think>")[2]
    if not text.strip():
        raise InputError("the reply is empty")
    if "{" not in text:
        raise InputError("the reply holds no JSON object")
    fenced = re.search(r"```(?:json)?\s*(\{.*\})\s*```", text, re.DOTALL | re.IGNORECASE)
    try:
        return schema.model_validate_json(fenced[1] if fenced else text[text.find("{") : text.rfind("}") + 1])
    except ValidationError as error:
        faults = (": ".join(filter(None, (".".join(map(str, e["loc"])), e["msg"]))) for e in error.errors()[:5])
        raise InputError("the reply is not JSON of the required shape", "\n".join(faults)) from None
