from datetime import date

from referee.catalog import GAME_KEYS, games_with_winners, load_game
from referee.game import Game


class GameConverter:
    regex = "|".join(GAME_KEYS)

    def to_python(self, value: str) -> Game:
        return load_game(value)

    def to_url(self, value: Game | str) -> str:
        return value if isinstance(value, str) else value.key


class GameWithWinnerConverter(GameConverter):
    regex = "|".join(game.key for game in games_with_winners())


class DateConverter:
    regex = r"\d{4}-\d\d-\d\d"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)
