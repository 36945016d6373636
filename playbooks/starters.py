from agents.models import Agent
from playbooks.models import Version
from playbooks.versions import readings_of
from referee.catalog import all_games


def add_missing_starters() -> None:
    """Give a game's starter playbook to agents that are older than the game. Safe to repeat."""
    for game in all_games():
        lacking = Agent.objects.filter(kind=Agent.Kind.COACHED).exclude(versions__text=game.key)
        if not lacking.exists():
            continue
        body = game.starter_playbook
        starter = {"text": game.key, "body": body, "readings": readings_of(game.key, body)}
        Version.objects.bulk_create(
            (
                Version(agent_id=agent_id, number=1, **starter)
                for agent_id in lacking.values_list("pk", flat=True)
            ),
            batch_size=500,
        )
