"""Many calls at once, on several small pools of connections."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import PriorityQueue
from threading import Lock
from typing import Generic, TypeVar

from players.model import CONNECTIONS

Client = TypeVar("Client")

CALLS_PER_CLIENT = 32


class ClientPool(Generic[Client]):
    """Several small HTTP clients, lent out in place of one large one.

    httpx2 reads its whole pool twice a request, which at hundreds doubles a call's CPU time.
    The first client with room is lent, so a quiet site has only one, and keeps it connected.
    """

    def __init__(self, make: Callable[[], Client]) -> None:
        self._make, self._made, self._making = make, [make()], Lock()
        self._places: PriorityQueue[int] = PriorityQueue()
        for place in range(CONNECTIONS):
            self._places.put(place)

    @contextmanager
    def borrowed(self) -> Iterator[Client]:
        place = self._places.get()
        try:
            yield self._client(place // CALLS_PER_CLIENT)
        finally:
            self._places.put(place)

    def _client(self, number: int) -> Client:
        if number >= len(self._made):
            with self._making:
                while number >= len(self._made):
                    self._made.append(self._make())
        return self._made[number]
