"""What the native API and the Mafia routes share: keys, limits and the shape of a refusal."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from accounts.locks import ROWS_GONE
from agents.models import Agent
from api.bodies import StrictParser
from api.keys import CONNECTION_HEADER, authenticate
from api.problems import EXPECTED, Problem, as_problem

BODY_LIMIT = 64 * 1024
LARGEST_ID = 2**63 - 1

Handler = Callable[[HttpRequest], HttpResponse]


class Refused(Schema):
    code: str
    error: str


REFUSALS = frozenset({400, 401, 403, 404, 409, 413, 422, 429})


def responses(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, REFUSALS: Refused}


class AgentKey(HttpBearer):
    def __call__(self, request: HttpRequest) -> Agent:
        return self.authenticate(request, request.headers.get("Authorization", ""))

    def authenticate(self, request: HttpRequest, token: str) -> Agent:
        return authenticate(token, request.headers.get(CONNECTION_HEADER))


def caller(request: HttpRequest) -> Agent:
    agent: Agent = request.auth  # type: ignore[attr-defined]
    return agent


def make_api(**options: Any) -> NinjaAPI:
    api = NinjaAPI(auth=AgentKey(), parser=StrictParser(), docs_url=None, **options)
    for kind in (*EXPECTED, ValidationError, HttpError, Http404):
        api.add_exception_handler(kind, _refuse)  # type: ignore[arg-type]
    for kind in ROWS_GONE:
        api.add_exception_handler(kind, _refuse_if_deleted)  # type: ignore[arg-type]
    return api


def _refuse_if_deleted(request: HttpRequest, error: Exception) -> HttpResponse:
    agent = getattr(request, "auth", None)
    if agent is None or Agent.objects.filter(pk=agent.pk, closed_at=None).exists():
        raise error
    gone = Problem(HTTPStatus.UNAUTHORIZED, "AUTHENTICATION_FAILED", "That agent was deleted.")
    return _response(gone)


def _refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    if isinstance(error, ValidationError):
        faults = (f"{each['loc'][-1]}: {each['msg']}" for each in error.errors[:5])
        error = Problem(HTTPStatus.UNPROCESSABLE_ENTITY, "BAD_REQUEST", "; ".join(faults))
    elif isinstance(error, HttpError):
        # Ninja wraps whatever the parser raises.
        cause = error.__cause__
        plain = Problem(error.status_code, "BAD_REQUEST", str(error))
        error = cause if isinstance(cause, Problem) else plain
    elif isinstance(error, Http404):
        error = Problem(HTTPStatus.NOT_FOUND, "NOT_FOUND", "There is no such match or lobby.")
    return _response(as_problem(error))


def _response(problem: Problem) -> HttpResponse:
    return JsonResponse(problem.as_json(), status=problem.status, headers=problem.headers)


def json_refusals(get_response: Handler) -> Handler:
    """Answer every error under /api/ in JSON, even a wrong path, method or size of body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return get_response(request)
        if _is_too_large(request):
            error = f"A body may be {BODY_LIMIT // 1024} KB at most."
            return _response(Problem(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "TOO_LARGE", error))
        response = get_response(request)
        if response.status_code < 400 or response["Content-Type"].startswith("application/json"):
            return response
        status = HTTPStatus(response.status_code)
        problem = Problem(status, status.name, f"{status.phrase}: {request.method} {request.path}")
        problem.headers = {"Allow": response["Allow"]} if "Allow" in response else {}
        return _response(problem)

    return middleware


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return len(request.body) > BODY_LIMIT
    except RequestDataTooBig:
        # Django has its own, higher limit, and reads nothing beyond it.
        return True
