"""`arglogic serve`"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from arglogic import service
from arglogic.cli.mark import read_key
from arglogic.cli.options import EnglishOptions
from arglogic.cli.terminal import note
from arglogic.errors import InputError
from arglogic.formats.files.opening import ReadingOptions, opened
from arglogic.formats.policies.policy_files import read_policy
from arglogic.policies import rulebook_text

PolicyFile = Annotated[
    Path | None, Option(metavar="FILE", help="A rulebook or a document, against which to decide cases.")
]


def serve(
    english: EnglishOptions,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8765,
    host: Annotated[str, Option(help="The address to listen on. Any but loopback gets a token.")] = "127.0.0.1",
    policy: PolicyFile = None,
    key: Annotated[str | None, Option(metavar="FILE", help="A key, whose questions students can practise.")] = None,
) -> None:
    """Serve a live page, an HTTP API with its OpenAPI description, and MCP.

    With --reader llm, the model reads the English of a policy's cases.
    """
    setup = setup_for(policy, key, english if english.reader == "llm" else None)
    service.serve(service.listen(host, port), host, setup, _announce)


def setup_for(policy: Path | None, key: str | None = None, model: EnglishOptions | None = None) -> "service.Setup":
    if not all(map(find_spec, ("fastapi", "mcp", "uvicorn"))):
        raise InputError("this needs the serve extra", "In a clone, install it with: pip install '.[serve]'")
    rulebook = rulebook_text(read_policy(policy, llm=model.llm if model else None).rulebook) if policy else ""
    llm = {name: getattr(model, name) for name in ("model", "base_url", "cache", "reasoning_effort")} if model else None
    return service.Setup(rulebook, read_key(key) if key else {}, llm, _document(policy))


def _document(policy: Path | None) -> str:
    if not (policy and policy.suffix.lower() in (".md", ".markdown", ".txt")):
        return ""
    with opened(str(policy), ReadingOptions()) as file:
        return file.text()


def _announce(address: str, token: str) -> None:
    note(f"The page is at {address}{f'?token={token}' if token else ''}")
    note(f"The API is described at {address}openapi.json, and MCP is at {address}mcp. Ctrl-C stops the server.")
    if token:
        note(f"Programs must send `Authorization: Bearer {token}`. The connection is not encrypted.")
