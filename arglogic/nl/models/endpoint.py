"""The requests to one OpenAI-compatible server."""

import json
import logging
import os
import re
import threading
from collections.abc import Iterator, Set
from itertools import combinations
from typing import Any, TypeAlias
from urllib.parse import parse_qsl

import openai
from pydantic import BaseModel

from arglogic.errors import BackendError, InputError
from arglogic.nl.models.cache import digest
from arglogic.nl.models.failures import Failure

logger = logging.getLogger("arglogic")

Messages: TypeAlias = list[dict[str, str]]

_DEFAULT_URL = "https://api.openai.com/v1"
_RETRIES = 4  # the client retries time-outs, 429 and 5xx itself, and waits for a Retry-After of up to two minutes
_SMALLEST_CONTEXT = 500  # tokens; a lower count is no sign of a cut


class _Part(BaseModel):
    type: str = "text"
    text: object = ""


class _Message(BaseModel):
    content: str | list[_Part | str] | None = None
    refusal: str | None = None

    @property
    def text(self) -> str:
        if not isinstance(self.content, list):
            return self.content or ""
        parts = (_Part(text=part) if isinstance(part, str) else part for part in self.content)
        return "".join(str(part.text) for part in parts if part.type in ("text", "output_text"))


class _Choice(BaseModel):
    message: _Message | None = None
    """Gemini leaves it out when it refuses."""
    finish_reason: str | None = None

    @property
    def refusal(self) -> str:
        """Gemini adds its reason to the usual word, as in "content_filter: PROHIBITED_CONTENT"."""
        if self.message and self.message.refusal:
            return self.message.refusal
        reason = self.finish_reason or ""
        return f"The server said: {reason}" if reason.startswith(("content_filter", "refusal")) else ""


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    """What is used of a reply. The client does not validate replies, and hands back HTML as a string."""

    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: dict[str, Any] | str | None = None
    object: str | None = None


class Endpoint:
    """Safe to share between threads."""

    def __init__(
        self, model: str, base_url: str | None, api_key: str | None, timeout: float, effort: str | None
    ) -> None:
        self.model, self.effort = model, effort
        self.calls = self.tokens = 0
        address, _, self._query = (base_url or os.environ.get("OPENAI_BASE_URL") or _DEFAULT_URL).partition("?")
        self._base_url = address.rstrip("/")
        self.url = re.sub(r"(?<=//)[^/]*@", "", address if self._query else self._base_url)  # shown, so no credentials
        self._key = (api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        self._timeout = timeout
        self._rejected: frozenset[str] = frozenset()
        self._prompt_sizes: dict[bytes, int] = {}
        self._lock = threading.Lock()
        self._client: openai.OpenAI | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_lock": None, "_client": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def complete(self, messages: Messages, schema: dict[str, Any]) -> str:
        """The text of the model's reply, which may be empty."""
        messages = with_schema(messages, schema)
        shape = {"name": schema["title"], "schema": schema, "strict": True}
        options = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": shape}}
        choice, usage = self._negotiate(messages, options)
        with self._lock:
            self.calls += 1
            self.tokens += (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)
        self._check_not_cut(messages, usage.prompt_tokens or 0)
        if choice.refusal:
            raise InputError("the model refused the text", self._scrub(choice.refusal)[:300])
        if choice.finish_reason == "length":
            advice = "Shorten the text, or give the model a longer context."
            raise InputError("the model's reply was cut off at its token limit", advice)
        return self._scrub(choice.message.text) if choice.message else ""

    def _negotiate(self, messages: Messages, options: dict[str, Any]) -> tuple[_Choice, _Usage]:
        """Servers word their refusals in any way, so what counts is which request they then take."""
        rejected = self._rejected
        outcome = first = self._send(messages, options, rejected)
        if isinstance(first, Failure) and first.may_be_a_feature:
            for more in _subsets({*options, "system"} - rejected, first.features_named):
                outcome = self._send(messages, options, rejected | more)
                if not isinstance(outcome, Failure):
                    self._go_without(more)
                if not (isinstance(outcome, Failure) and outcome.may_be_a_feature):
                    break
            else:
                outcome = first
        if isinstance(outcome, Failure):
            outcome = outcome._replace(message=self._scrub(outcome.message))
            raise outcome.as_error(self.url, self.model, bool(self._key))
        return outcome

    def _go_without(self, features: Set[str]) -> None:
        with self._lock:
            for name in sorted(features - self._rejected):
                logger.warning("%s rejects '%s', so requests go without it", self.model, name)
            self._rejected |= features

    def _send(self, messages: Messages, options: dict[str, Any], without: Set[str]) -> tuple[_Choice, _Usage] | Failure:
        if "system" in without:
            system, first, *later = messages
            messages = [{"role": "user", "content": f"{system['content']}\n\n{first['content']}"}, *later]
        request: dict[str, Any] = {"model": self.model, "messages": messages}
        request |= {name: value for name, value in options.items() if name not in without}
        if self.effort:  # it was asked for, so it is never left out to please a server
            request["reasoning_effort"] = self.effort
        try:
            response = self._connect().chat.completions.with_raw_response.create(**request)
        except openai.APIStatusError as error:
            return Failure.of(error.status_code, error.body, error.response.headers.get("retry-after", ""))
        except openai.APITimeoutError:
            raise BackendError(f"no reply from {self.url} within {self._timeout:g} s") from None
        except openai.APIConnectionError:
            raise BackendError(f"cannot connect to {self.url}", "Is the server running there?") from None
        try:
            body = json.loads(response.content)
            completion = _Completion.model_validate(body[0] if isinstance(body, list) and body else body)
        except ValueError:
            body, completion = None, _Completion()
        if completion.error or completion.object == "error":
            return Failure.of(200, completion.error or body)
        if not completion.choices:
            advice = "Check the base URL: it usually ends in /v1."
            raise BackendError(f"{self.url} did not reply with a chat completion", advice)
        return completion.choices[0], completion.usage or _Usage()

    def _check_not_cut(self, messages: Messages, tokens: int) -> None:
        """Ollama cuts a long prompt in silence. But a word is at least a token, and a conversation only grows."""
        words = sum(len(re.findall(r"\w+", message["content"])) for message in messages)
        earlier = self._prompt_sizes.pop(digest(messages[:-2]), 0)
        if _SMALLEST_CONTEXT <= tokens < max(words, earlier + 1):
            advice = f"The server kept only {tokens:,} tokens of the prompt. Give the model a longer context."
            raise InputError("the text is too long for the model", advice)
        self._prompt_sizes[digest(messages)] = tokens

    def _connect(self) -> openai.OpenAI:
        if not self._key and self._base_url == _DEFAULT_URL:
            raise BackendError("no API key", "Set OPENAI_API_KEY, or name a local server with --base-url.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise BackendError("the API key holds a character that cannot be sent", "Copy it again.")
        if not re.fullmatch(r"https?://(\[[0-9a-fA-F:]+\]|[\w.-]+)(:[0-9]{1,5})?(/\S*)?", self.url):
            raise BackendError(f"{self.url!r} is not a URL", "It should look like http://localhost:11434/v1.")
        with self._lock:
            self._client = self._client or openai.OpenAI(
                base_url=self._base_url,
                default_query=dict(parse_qsl(self._query)),
                api_key=self._key or "none",  # the client insists on one, but local servers need none
                timeout=openai.Timeout(self._timeout, connect=5),
                max_retries=_RETRIES,
            )
            return self._client

    def _scrub(self, text: str) -> str:
        # A placeholder such as "anything" is no secret, and replacing it would garble the text.
        is_secret = len(self._key) >= 20 or (len(self._key) >= 8 and re.search(r"\d\D|\D\d", self._key))
        return text.replace(self._key, "[API key]") if is_secret else text


def with_schema(messages: Messages, schema: dict[str, Any]) -> Messages:
    """The instructions say the schema too, since some servers take `response_format` and ignore it."""
    instructions, *later = messages
    shape = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    content = f"{instructions['content']}\n\nReply with one JSON object that fits this JSON Schema:\n{shape}"
    return [{**instructions, "content": content}, *later]


def _subsets(features: Set[str], named: Set[str]) -> Iterator[frozenset[str]]:
    """The smallest first, and of one size those with the features that the server named."""
    for size in range(1, len(features) + 1):
        yield from sorted(map(frozenset, combinations(sorted(features), size)), key=lambda some: -len(some & named))
