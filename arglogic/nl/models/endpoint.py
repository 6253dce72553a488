"""One OpenAI-compatible server: the requests to it, and its failures in plain words."""

import logging
import os
import re
import threading
from typing import Any

import openai
from pydantic import BaseModel, Field

from arglogic.errors import ArglogicError, BackendError, InputError

logger = logging.getLogger("arglogic")

_DEFAULT_URL = "https://api.openai.com/v1"
_RETRIES = 4  # the client retries time-outs, 429 and 5xx itself, and honours Retry-After
_OPTIONAL = {"temperature": "temperature", "response_format": "response_format|json_schema"}


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    """What is used of a reply. The client does not validate replies, and hands back HTML as a string."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class Endpoint:
    """Safe to share between threads."""

    def __init__(self, model: str, base_url: str | None, api_key: str | None, timeout: float) -> None:
        self.model = model
        self.calls = self.tokens = 0
        self._base_url = (base_url or os.environ.get("OPENAI_BASE_URL") or _DEFAULT_URL).rstrip("/")
        self.url = re.sub(r"(?<=//)[^/]*@|\?.*", "", self._base_url)  # shown and cached, so no credentials
        self._key = (api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        self._timeout = timeout
        self._rejected: set[str] = set()
        self._lock = threading.Lock()
        self._client: openai.OpenAI | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_lock": None, "_client": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def complete(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
        """The text of the model's reply, which may be empty."""
        completion = self._request(messages, schema)
        usage = completion.usage or _Usage()
        with self._lock:
            self.calls += 1
            self.tokens += (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise InputError("the model refused the text", self._scrub(choice.message.refusal or "")[:300])
        if choice.finish_reason == "length":
            raise InputError(
                "the model's reply was cut off at its token limit",
                "Shorten the text, or give the model a longer context.",
            )
        return self._scrub(choice.message.content or "")

    def _request(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> _Completion:
        wishes: dict[str, Any] = {
            "temperature": 0,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": schema["title"], "schema": schema, "strict": True},
            },
        }
        while True:
            options = {name: value for name, value in wishes.items() if name not in self._rejected}
            request: dict[str, Any] = {"model": self.model, "messages": messages, **options}
            try:
                response = self._connect().chat.completions.with_raw_response.create(**request)
            except openai.APIStatusError as error:
                if not self._give_up_an_option(error, options):
                    raise self._refusal(error) from None
            except openai.APITimeoutError:
                raise BackendError(f"no reply from {self.url} within {self._timeout:g} s") from None
            except openai.APIConnectionError:
                raise BackendError(f"cannot connect to {self.url}", "Is the server running there?") from None
            else:
                try:
                    return _Completion.model_validate_json(response.content)
                except ValueError:
                    raise BackendError(
                        f"{self.url} did not reply with a chat completion",
                        "Check the base URL: it usually ends in /v1.",
                    ) from None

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
                api_key=self._key or "none",  # the client insists on one, but local servers need none
                timeout=openai.Timeout(self._timeout, connect=5),
                max_retries=_RETRIES,
            )
            return self._client

    def _give_up_an_option(self, error: openai.APIStatusError, options: dict[str, Any]) -> bool:
        for name in options:
            if error.status_code in (400, 422) and re.search(_OPTIONAL[name], error.message):
                with self._lock:
                    if name not in self._rejected:
                        logger.warning("%s rejects '%s', so requests go without it", self.model, name)
                    self._rejected.add(name)
                return True
        return False

    def _refusal(self, error: openai.APIStatusError) -> ArglogicError:
        status = error.status_code
        message = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        said = f"The server said (HTTP {status}): {' '.join(self._scrub(str(message or '')).split())[:300]}"
        if status == 413 or error.code == "context_length_exceeded":
            return InputError("the text is too long for the model", said)
        if error.code == "content_filter":
            return InputError("the model refused the text", said)
        if status in (401, 403):
            cause = "rejected the API key" if self._key else "wants an API key: set OPENAI_API_KEY"
        elif status in (404, 405):
            cause = f"has no model {self.model!r}, or is not the base URL (which usually ends in /v1)"
        elif status == 429:
            cause = "keeps refusing for a rate limit or quota; replies so far are cached"
        else:
            cause = "keeps failing; replies so far are cached" if status >= 500 else "rejected the request"
        return BackendError(f"{self.url} {cause}", said)

    def _scrub(self, text: str) -> str:
        # A placeholder key such as "x" is no secret, and replacing it would garble the text.
        return text.replace(self._key, "[API key]") if len(self._key) >= 8 else text
