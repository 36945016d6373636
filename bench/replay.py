"""A replay page's weight on the wire, and the server's time to make it.

Each format is played by the practice bots, and the longest of its matches is measured as its
owner reads it with its secrets on, which is the heaviest. A model's messages are longer.
"""

import gzip
import re
import time
from statistics import median
from urllib.parse import urljoin

from django.test import Client

from referee.catalog import all_games
from tests.support.sample import Sample

MATCHES, RENDERS = 5, 9
TARGET_KB, TARGET_MS = 150, 50
TRIVIAL_PAGE = "/faq/"
LOADED = re.compile(r'(?:<link [^>]*href=|src=|@import |import .* from )"([^"]+)"')


def bytes_sent(client: Client, address: str) -> int:
    """For the page and all that it loads, and all that those load, with nothing cached."""
    sizes: dict[str, int] = {}
    waiting = [address]
    while waiting:
        if (url := waiting.pop()) in sizes:
            continue
        response = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert response.status_code == 200, url
        body = response.getvalue()
        sizes[url] = len(body)
        if response.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
        waiting += [urljoin(url, link) for link in LOADED.findall(body.decode())]
    return sum(sizes.values())


def cpu_ms(client: Client, address: str) -> float:
    """The whole request: middleware, queries, the review, templates and compression."""
    started = time.process_time()
    client.get(address, headers={"Accept-Encoding": "gzip"})
    return (time.process_time() - started) * 1000


def main() -> None:
    sample = Sample()
    owner = sample.owner
    print(f"Targets: under {TARGET_KB} KB, and under {TARGET_MS} ms of CPU.")
    for game in all_games():
        for game_format in game.formats:
            played = [sample.play(game, seed, game_format) for seed in range(MATCHES)]
            match = max(played, key=lambda each: each.events.count())
            address = f"{match.get_absolute_url()}?view=all"
            kb = bytes_sent(owner, address) / 1000
            rounds = [(cpu_ms(owner, address), cpu_ms(owner, TRIVIAL_PAGE)) for _ in range(RENDERS)]
            ms, trivial = map(median, zip(*rounds, strict=True))
            missed = "" if kb < TARGET_KB and ms < TARGET_MS else "  MISSED"
            print(
                f"{game_format.key:<12} {match.moves.count():>4} moves {kb:>5.1f} KB  "
                f"{ms:>5.1f} ms ({ms / trivial:.1f} × {TRIVIAL_PAGE}){missed}"
            )


if __name__ == "__main__":
    main()
