"""Adding, renaming and finding agents."""

import re
import secrets
from collections.abc import Mapping
from itertools import count

from anyascii import anyascii
from django.db import IntegrityError, transaction
from django.db.models import Count, F, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.text import slugify

from accounts.allowance import AllowanceSpent
from accounts.models import Coach
from agents.locks import lock_agent
from agents.models import Address, Agent
from agents.names import name_key, name_taken

SLUG_STEM_LIMIT = 48

_OLDER = Q(owner__agents__pk__lt=F("pk"), owner__agents__kind=Agent.Kind.COACHED)
_ABLE_TO_PLAY = (
    Agent.objects.filter(kind=Agent.Kind.COACHED, owner__is_active=True)
    .alias(older=Count("owner__agents", filter=_OLDER))
    .filter(older__lt=F("owner__plan__agents"))
)


def add_agent(name: str, *, owner: Coach | None, kind: str = Agent.Kind.COACHED) -> Agent:
    agent = Agent(owner=owner, kind=kind)
    save_with_name(agent, name)
    return agent


def save_with_name(agent: Agent, name: str) -> None:
    """Save the agent with this name and a free slug. Raises ValidationError if it is taken."""
    stem = slugify(anyascii(name))[:SLUG_STEM_LIMIT].strip("-_") or "agent"
    others = Address.objects.exclude(agent_id=agent.pk or 0)
    taken = set(others.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    agent.name, agent.name_key = name, name_key(name)
    agent.slug = next(slug for slug in slugs if slug not in taken)
    try:
        with transaction.atomic():
            if agent.pk:
                lock_agent(agent)
                # Not every field: a claim or a deletion may have changed the others.
                agent.save(update_fields=["name", "name_key", "slug", "publishes_thoughts"])
            else:
                agent.save()
            Address.objects.get_or_create(slug=agent.slug, agent=agent)
    except IntegrityError:
        raise name_taken() from None


def save_face(agent: Agent, parts: Mapping[str, str]) -> None:
    Agent.objects.filter(pk=agent.pk).update(**parts)
    agent.refresh_from_db(fields=list(parts))


def placeholder_name() -> str:
    """Return an unused name for an agent whose own name cannot be shown."""
    while True:
        name = f"Rookie {secrets.randbelow(90_000) + 10_000}"
        if not Agent.objects.filter(name_key=name_key(name)).exists():
            return name


def has_placeholder_name(agent: Agent) -> bool:
    return is_placeholder(agent.name)


def is_placeholder(name: str) -> bool:
    return bool(re.fullmatch(r"Rookie \d{5}", name))


def coached_by(coach: Coach) -> QuerySet[Agent]:
    """Return the coach's agents, except claimed outside agents, which play only by the API."""
    return coach.agents.filter(kind=Agent.Kind.COACHED)


def agents_in_play(coach: Coach) -> list[Agent]:
    """Return as many of the coach's agents as the plan has room for, oldest first."""
    return list(coached_by(coach)[: coach.plan.agents])


def check_not_resting(agent: Agent) -> None:
    assert agent.owner
    if agent not in agents_in_play(agent.owner):
        raise AllowanceSpent(f"{agent.name} is resting: your plan has no room for it to play.")


def agent_or_404(slug: str) -> Agent:
    return get_object_or_404(Agent, addresses__slug=slug, closed_at=None)


def own_agent_or_404(request: HttpRequest, slug: str) -> Agent:
    agent = agent_or_404(slug)
    if not agent.belongs_to(request.user.pk) or agent.kind != Agent.Kind.COACHED:
        raise Http404
    return agent


def able_to_play() -> QuerySet[Agent]:
    """Return the coached agents whose coach is active and has room for them on the plan."""
    return _ABLE_TO_PLAY.all()
