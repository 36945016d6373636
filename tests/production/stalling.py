from itertools import count
from threading import Event

from tests.support.stand_in import fitting


class Stall:
    """Makes the model think over one request until it is released, or the block ends."""

    def __init__(self, model, after=3):
        self._model, self._after, self._numbers = model, after, count()
        self._reached, self._released = Event(), Event()

    def __enter__(self):
        self._model.respond = self._respond
        return self

    def __exit__(self, *exception):
        self.release()

    def wait(self):
        """Returns the key that the stalled request was sent with."""
        assert self._reached.wait(60)
        return self._request.headers["x-goog-api-key"]

    def release(self):
        self._released.set()

    def _respond(self, request):
        if next(self._numbers) == self._after:
            self._request = request
            self._reached.set()
            self._released.wait(120)
        return fitting(request)
