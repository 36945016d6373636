from click import unstyle
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from commands.files import read_text
from playbooks.fields import TextField
from playbooks.texts import GAME_PLAYBOOK_LIMIT


def read_playbook_file(name: str) -> str:
    """Return a file's playbook, cleaned and limited as in the editor. Raises CommandError."""
    try:
        return str(TextField(limit=GAME_PLAYBOOK_LIMIT).clean(unstyle(read_text(name))))
    except ValidationError as error:
        raise CommandError(f"{name}: {error.messages[0]}") from None
