"""The HTTP API, its page, and MCP over HTTP."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version
from importlib.resources import files
from mimetypes import types_map
from pathlib import PurePath
from typing import Any, NamedTuple

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from arglogic.errors import ArglogicError, LimitError
from arglogic.service import operations, requests, shapes
from arglogic.service.guard import Access, Guard, as_json
from arglogic.service.pool import Pool, UnavailableError
from arglogic.service.setup import Setup
from arglogic.service.tools import mcp_server
from arglogic.service.validation import summary_of
from arglogic.service.views import check_view, policy_view, practice_view, proof_view
from arglogic.service.worker import Operation

_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": shapes.Failure, "description": description}
    for status, description in {
        400: "The request cannot be read.",
        413: "It is too large.",
        422: "It is past a limit of work. `results` has what was decided all the same.",
        503: "The server is full. Try again.",
    }.items()
}


class _Route(NamedTuple):
    operation: Operation
    request: type[BaseModel]
    result: Any = None
    """None for what only the page asks."""
    summary: str = ""


_ROUTES = {
    "verify": _Route(operations.verify, requests.RecordToVerify, shapes.Verdict, "Check an argument"),
    "ask": _Route(
        operations.ask, requests.RecordToAsk, shapes.Answer | shapes.Ruling, "Ask what follows, or decide a case"
    ),
    "check-proof": _Route(operations.check_proof, requests.Proof, shapes.CheckedProof, "Check a Fitch proof"),
    "compare": _Route(operations.compare, requests.Pair, shapes.Similarity, "Score how alike two arguments are"),
    "policy": _Route(operations.list_rules, requests.AboutPolicy, shapes.Rulebook, "List a policy's rules"),
    "policy-guide": _Route(operations.guide, requests.Document, shapes.Guide, "Number a policy's sentences"),
    "write-policy": _Route(operations.write_policy, requests.NewRulebook, shapes.Written, "Check a whole rulebook"),
    "page/check": _Route(check_view.check, check_view.CheckRequest),
    "page/prove": _Route(proof_view.prove, proof_view.ProofRequest),
    "page/policy": _Route(policy_view.policy, policy_view.PolicyRequest),
    "page/mark": _Route(practice_view.mark, practice_view.MarkRequest),
}


def application(pool: Pool, setup: Setup, access: Access) -> Guard:
    sessions = StreamableHTTPSessionManager(mcp_server(pool), json_response=True, stateless=True)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with sessions.run():
            yield

    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(title="arglogic", version=version("arglogic"), docs_url=None, redoc_url=None, lifespan=lifespan)
    for name, route in _ROUTES.items():
        app.post(
            f"/api/{name}",
            operation_id=name,
            summary=route.summary,
            response_model=route.result and shapes.Results[route.result],  # type: ignore[name-defined]
            responses=_FAILURES,
            include_in_schema=route.result is not None,
        )(_endpoint(pool, route))
    opening = {
        "policy": policy_view.served(setup),
        "has_model": setup.llm is not None,
        **practice_view.exercises(setup),
    }
    app.get("/api/page/setup", include_in_schema=False)(lambda: as_json(opening))
    app.add_route("/mcp", StreamableHTTPASGIApp(sessions), methods=["POST"], include_in_schema=False)  # type: ignore[arg-type]
    for path, content in _page_files().items():
        app.add_route("/" if path == "index.html" else f"/{path}", _file(path, content), include_in_schema=False)
    for kind in (ArglogicError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _failure)
    return Guard(app, access)


def _endpoint(pool: Pool, route: _Route) -> Callable[[Any], Awaitable[Response]]:
    async def answer(request: Any) -> Response:
        found, warnings = await pool.run(route.operation, request)
        body = {"results": found, **({"warnings": warnings} if warnings else {})}
        undecided = [each for each in found if "undecided" in (each.get("status"), each.get("answer"))]
        return as_json({"error": undecided[0]["reason"], **body}, 422) if undecided and route.result else as_json(body)

    answer.__annotations__["request"] = route.request
    return answer


def _failure(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults: Iterable[Mapping[str, Any]] = error.errors()
        if any(
            fault["type"] == "json_invalid" or (fault["loc"] == ("body",) and fault["type"] != "value_error")
            for fault in faults
        ):
            return as_json({"error": "the body must be a JSON object, sent as application/json"}, 400)
        return as_json({"error": summary_of(({**fault, "loc": fault["loc"][1:]} for fault in faults), error.body)}, 400)
    if isinstance(error, HTTPException):
        return as_json({"error": error.detail}, error.status_code, dict(error.headers or {}))
    if isinstance(error, UnavailableError):
        return as_json({"error": str(error)}, 503, {"Retry-After": "1"})
    return as_json({"error": str(error)}, 422 if isinstance(error, LimitError) else 400)


def _page_files() -> dict[str, bytes]:
    """The page shares its look with the report."""
    shared = (files("arglogic.report") / "templates" / name for name in ("base.css", "dom.js", "proof.js"))
    return {file.name: file.read_bytes() for file in (*shared, *(files(__package__) / "static").iterdir())}


def _file(name: str, content: bytes) -> Callable[[Request], Awaitable[Response]]:
    async def send(_: Request) -> Response:
        return Response(content, headers=_PAGE_HEADERS, media_type=types_map[PurePath(name).suffix])

    return send
