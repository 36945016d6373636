"""Which engine plays, given the settings."""

from dataclasses import dataclass, field
from functools import cache

from players.model import REPLY_TOKEN_CAP, Model
from players.model_engine import ModelEngine
from players.practice import PRACTICE, PracticeEngine
from players.retry_policy import RetryPolicy
from players.turn import Engine
from referee.game import Game


@dataclass(frozen=True)
class EngineSettings:
    gemini_api_key: str = field(default="", repr=False)
    gemini_model: str = "gemini-3.5-flash-lite"
    gemini_base_url: str = ""
    gemini_thinking_level: str = ""
    local_url: str = ""
    local_model: str = ""
    timeout: float = 60
    retry_policy: RetryPolicy = field(default_factory=RetryPolicy)
    local_key: str = field(default="", repr=False)
    local_reasoning: str = ""
    max_tokens: int = REPLY_TOKEN_CAP
    prices: tuple[float, float] | None = None
    """US dollars for a million tokens in, and for a million out, in place of the listed ones."""

    @property
    def key(self) -> str:
        return "gemini" if self.gemini_api_key else "local" if self.local_url else PRACTICE

    @property
    def model_name(self) -> str:
        names = {"gemini": self.gemini_model, "local": self.local_model}
        return names.get(self.key, PracticeEngine.model_name)

    @property
    def is_practice(self) -> bool:
        return self.key == PRACTICE

    def follows_playbooks(self, game: Game) -> bool:
        """Return whether a playbook can change how this game is played."""
        return game.has_tactics or not self.is_practice


@cache
def engine_for(settings: EngineSettings) -> Engine:
    """Return the process's one engine: a client is slow to make, and holds the connections."""
    if settings.is_practice:
        return PracticeEngine()
    return ModelEngine(_model_for(settings), settings.retry_policy)


def _model_for(settings: EngineSettings) -> Model:
    # Imported here because google-genai alone takes seconds to load.
    if settings.gemini_api_key:
        from players.gemini import Gemini

        return Gemini(
            settings.gemini_model,
            api_key=settings.gemini_api_key,
            base_url=settings.gemini_base_url,
            thinking_level=settings.gemini_thinking_level,
            timeout=settings.timeout,
            max_tokens=settings.max_tokens,
        )
    from players.local import LocalModel

    return LocalModel(
        settings.local_model,
        url=settings.local_url,
        timeout=settings.timeout,
        api_key=settings.local_key,
        reasoning=settings.local_reasoning,
        max_tokens=settings.max_tokens,
    )
