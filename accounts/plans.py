from accounts.models import Plan


def default_plan() -> Plan:
    """The smallest plan stands in while staff have marked none as the default."""
    return Plan.objects.order_by("-is_default", "matches_a_day")[0]


def add_default_plan() -> None:
    if not Plan.objects.exists():
        Plan.objects.create(name="Free", is_default=True)
