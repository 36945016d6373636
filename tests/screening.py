"""What coaches, visitors and staff do around screening, through the pages."""

from accounts.coaches import find_or_add_coach
from tests.making import client_of, form_data

EDITOR = "/agents/quill/coach/deal/"
SETTINGS = "/agents/quill/settings/"
QUEUE = "/admin/moderation/flag/"
SCREENING = "/account/screening/"


def save(client, **typed):
    return client.post(EDITOR, form_data(client.get(EDITOR), "playbook") | typed, follow=True)


def rename(client, name):
    tab = form_data(client.get(SETTINGS, follow=True), "name")
    return client.post(SETTINGS, tab | {"name": name}, follow=True)


def report(client, match, subject, complaint=""):
    data = {"subject": subject, "complaint": complaint}
    return client.post(f"/matches/{match.pk}/report/", data, follow=True)


def staff_client():
    coach, _ = find_or_add_coach("staff@example.com")
    coach.is_staff = True
    coach.save()
    return client_of(coach)


def act(staff, action, row, at=QUEUE, **more):
    return staff.post(at, {"action": action, "_selected_action": row.pk, **more}, follow=True)


def seat_in(match, number, agent):
    """Makes it a match between coaches."""
    newest = agent.versions.order_by("number")
    pins = {"persona": "persona", "general": "general", "playbook": match.game_key}
    versions = {pin: newest.filter(text=text).last() for pin, text in pins.items()}
    match.seats.filter(number=number).update(agent=agent, name=agent.name, **versions)
    return match
