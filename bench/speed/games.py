"""One Mole match alone, and then a match of every format side by side, against their floors."""

from collections.abc import Iterator

from bench.figures import Figure
from bench.speed.deployment import Deployment
from bench.speed.playing import Click, Player, wait_for_ends
from referee.catalog import all_games, load_game

LATENCY = 0.5


def measure(site: Deployment) -> Iterator[Figure]:
    site.model.answer_in(LATENCY)
    alone = Player.new().play(site, load_game("mole"))
    wait_for_ends([alone])
    yield _against_floor("mole, alone", alone)

    formats = [
        (Player.new(), game, game_format) for game in all_games() for game_format in game.formats
    ]
    clicks = {
        game_format.key: player.play(site, game, game_format)
        for player, game, game_format in formats
    }
    wait_for_ends(list(clicks.values()))
    for key, click in clicks.items():
        yield _against_floor(key, click)


def _against_floor(name: str, click: Click) -> Figure:
    label = f"{name}: {click.steps()} steps of {LATENCY} s"
    return Figure(label, click.times_the_floor(LATENCY), "× floor", 1.05)
