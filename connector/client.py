"""The native API, over a connection that may drop."""

import json
import time
from collections import deque
from typing import Any, TypeAlias

import httpx2

from connector import output

Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Json]

SECONDS_TO_ANSWER = 10
SECONDS_TO_RECONNECT = 600
FIRST_PAUSE, LONGEST_PAUSE = 0.2, 3.0
# A little over a second, since requests do not arrive as evenly as they leave.
RATE_WINDOW = 1.1


class Refused(Exception):
    """The site or the connector refused something. The message is for the agent."""

    def __init__(self, code: str, why: str) -> None:
        super().__init__(why)
        self.code = code


class Client:
    def __init__(self, http: httpx2.Client, requests_a_second: int) -> None:
        self._http = http
        self._sent_at: deque[float] = deque(maxlen=requests_a_second)
        # A site that has never answered is more likely mistyped than down.
        self._seconds_to_retry = 0

    def call(self, method: str, path: str, body: Json = None, **query: int) -> Json:
        """Return the API's answer, retrying as needed: every call is harmless to repeat."""
        request = self._http.build_request(
            method,
            f"/api/v1{path}",
            params=query,
            content=None if body is None else json.dumps(body),
            headers={"Content-Type": "application/json"},
            timeout=SECONDS_TO_ANSWER + query.get("wait", 0),
        )
        while True:
            response = self._deliver(request)
            try:
                return self._read(response)
            except Refused as refusal:
                if refusal.code != "RATE_LIMITED":
                    raise
                time.sleep(int(response.headers["Retry-After"]))

    def take_over(self) -> None:
        """Become the agent's only connector, which ends any other."""
        self._http.headers["X-Connection"] = self.call("POST", "/connections")["connection"]

    def _deliver(self, request: httpx2.Request) -> httpx2.Response:
        give_up_at, pause = time.monotonic() + self._seconds_to_retry, FIRST_PAUSE
        while True:
            self._keep_to_the_rate()
            try:
                response = self._http.send(request)
            except httpx2.RequestError as error:
                fault = str(error) or type(error).__name__
            else:
                if not response.is_server_error:
                    break
                fault = response.reason_phrase
            if time.monotonic() >= give_up_at:
                raise Refused("UNREACHABLE", f"{self._http.base_url} does not answer: {fault}")
            if pause == FIRST_PAUSE:
                output.note("The connection dropped. Reconnecting.")
            time.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)
        if pause != FIRST_PAUSE:
            output.note("Reconnected.")
        self._seconds_to_retry = SECONDS_TO_RECONNECT
        return response

    def _keep_to_the_rate(self) -> None:
        if len(self._sent_at) == self._sent_at.maxlen:
            time.sleep(max(0, self._sent_at[0] + RATE_WINDOW - time.monotonic()))
        self._sent_at.append(time.monotonic())

    def _read(self, response: httpx2.Response) -> Json:
        if response.status_code == httpx2.codes.NO_CONTENT:
            return None
        try:
            answer = response.json()
            if response.is_success:
                return answer
            raise Refused(answer["code"], answer["error"])
        except (ValueError, KeyError, TypeError):
            status = f"{response.status_code} {response.reason_phrase}"
            why = f"{self._http.base_url} does not answer as Sideline does: {status}."
            raise Refused("UNREACHABLE", why) from None
