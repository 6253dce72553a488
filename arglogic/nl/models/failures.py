"""What a server's error means: a fault of one text, a feature that it lacks, or the end of the run."""

import json
import re
from typing import NamedTuple

from arglogic.errors import ArglogicError, BackendError, InputError

FEATURES = {
    "temperature": r"temperature|sampling",
    "response_format": r"response.?format|json.?(?:schema|mode|object)|structured output|grammar",
    "system": r"system|developer|roles? must alternate",
}
"""What a request can go without, and the words with which servers refuse it."""

_TOO_LONG = re.compile(
    r"context.?(?:length|size|window)|max(?:imum)?.(?:model.)?len|too (?:long|large|many tokens)|token limit"
    r"|(?:exceeds?|longer than) (?:the )?(?:maximum|limit)|reduce the length",
    re.IGNORECASE,
)
_REFUSED = re.compile(r"content.?(?:filter|policy)|invalid.prompt|prohibited.content", re.IGNORECASE)
_BAD_KEY = re.compile(r"api.?key.(?:not valid|invalid|expired)|(?:invalid|valid|incorrect) api.?key", re.IGNORECASE)


class Failure(NamedTuple):
    status: int
    message: str
    details: str
    """The whole error, with its code, its type and the parameter that it names."""
    retry_after: str = ""

    @staticmethod
    def of(status: int, body: object, retry_after: str = "") -> "Failure":
        """An error that came with status 200 has the status that its body names, or else 400."""
        if isinstance(body, list) and body:  # Gemini's errors come as a list
            body = body[0]
        if isinstance(body, dict) and isinstance(body.get("error"), dict):
            body = body["error"]
        fields = body if isinstance(body, dict) else {}
        if status == 200:
            named = (str(fields.get(name)) for name in ("code", "status"))
            status = int(next((code for code in named if re.fullmatch("[45][0-9][0-9]", code)), 400))
        return Failure(status, str(fields.get("message", body) or ""), json.dumps(body), retry_after)

    @property
    def is_about_the_key(self) -> bool:
        """Gemini answers a bad key with status 400."""
        return self.status in (401, 403) or (self.status == 400 and bool(_BAD_KEY.search(self.details)))

    @property
    def about_the_text(self) -> str:
        """The cause, if another text would not fail in the same way."""
        if self.is_about_the_key or self.status in (404, 429):
            return ""
        if re.search(r"(?i)temperature|system role", self.message):
            return ""
        if self.status == 413 or _TOO_LONG.search(self.details):
            return "the text is too long for the model"
        return "the model refused the text" if _REFUSED.search(self.details) else ""

    @property
    def features_named(self) -> set[str]:
        return {name for name, words in FEATURES.items() if re.search(words, self.details, re.IGNORECASE)}

    @property
    def may_be_a_feature(self) -> bool:
        """A chat template that refuses the system role comes back from llama.cpp as status 500."""
        named = self.status in (500, 501) and bool(re.search("(?i)support|must alternate", self.details))
        if self.about_the_text or self.is_about_the_key:
            return False
        return self.status in (400, 422) or named

    def as_error(self, url: str, model: str, has_key: bool) -> ArglogicError:
        said = f"The server said (HTTP {self.status}): {' '.join(self.message.split())[:300]}"
        if self.about_the_text:
            return InputError(self.about_the_text, said)
        if self.is_about_the_key:
            cause = "rejected the API key" if has_key else "wants an API key: set OPENAI_API_KEY"
        elif self.status in (404, 405):
            cause = f"has no model {model!r}, or is not the base URL (which usually ends in /v1)"
        elif self.retry_after and self.status >= 429:
            wait = f"in {self.retry_after} seconds" if self.retry_after.isdigit() else f"at {self.retry_after}"
            cause = f"is busy or at a rate limit, and says to try again {wait}; replies so far are cached"
        elif self.status == 429:
            cause = "refuses for a rate limit or quota; replies so far are cached"
        else:
            cause = "is failing; replies so far are cached" if self.status >= 500 else "rejected the request"
        return BackendError(f"{url} {cause}", said)
