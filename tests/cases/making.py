from dataclasses import replace

from cases.saving import copy_into
from referee.bargaining.scenario import Issue, Role, Scenario
from tests.making import page

LEASE = Scenario(
    (
        Issue("Term", ("1 year", "3 years"), ((20, 0), (0, 50))),
        Issue(
            "Rent",
            ("$900", "$950", "$1,000", "$1,050", "$1,100", "$1,150", "$1,200"),
            (tuple(range(60, -1, -10)), tuple(range(0, 31, 5))),
        ),
    ),
    (25, 20),
    first=1,
    move_limit=8,
    title="The lease",
    story="A shop is to let.\n\nIt has stood empty.",
    roles=(Role("Tenant", "Cash is short."), Role("Landlord", "The bank wants a long term.")),
)


def marked_case(club, marker):
    roles = (Role("Tenant", marker), LEASE.roles[1])
    return copy_into(club, replace(LEASE, roles=roles).as_setup()).case


def typed_in(response):
    """What a browser would send from the page, where many fields share a name."""
    form, fields = page(response).select_one("#case"), {}
    for field in form.select("input[name]:not([type=file]), textarea, select"):
        if field.name == "textarea":
            value = field.text.removeprefix("\n")
        else:
            value = (field.select_one("[selected]") or field).get("value", "")
        fields.setdefault(field["name"], []).append(value)
    del fields["csrfmiddlewaretoken"]
    return fields
