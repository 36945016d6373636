from accounts.models import Plan


def default_plan() -> Plan:
    """Return the plan that staff marked as the default, or else the smallest."""
    return Plan.objects.order_by("-is_default", "matches_a_day")[0]


def add_plans() -> None:
    if not Plan.objects.exists():
        Plan.objects.create(name="Free", is_default=True)
        Plan.objects.create(
            name="Club",
            agents=5,
            matches_a_day=50,
            matches_a_night=50,
            lab_calls_a_day=5000,
            tournament_calls_a_day=10_000,
        )
