"""Reading and saving an agent's own texts. A save goes through the editor's form."""

from http import HTTPStatus

from django.http import HttpRequest, QueryDict
from ninja import Router

from api import schemas
from api.base import caller, responses
from api.problems import Problem
from playbooks.editor import EditorForm
from playbooks.fields import clean_text
from playbooks.models import Version
from playbooks.texts import editor_game
from playbooks.versions import current_versions
from referee.catalog import load_game
from referee.shapes import JsonObject

router = Router()


@router.get("", response=responses(list[schemas.PlaybookOut]))
def read_your_playbooks(request: HttpRequest) -> list[JsonObject]:
    """The persona, the general playbook and each game's. They play on the site, not here."""
    return [_json(version) for version in current_versions(caller(request)).values()]


@router.put("/{text}", response=responses(schemas.PlaybookOut))
def save_a_playbook(request: HttpRequest, text: str, sent: schemas.PlaybookIn) -> JsonObject:
    """`text` is persona, general or a game's key."""
    agent = caller(request)
    if (current := current_versions(agent).get(text)) is None:
        raise Problem(HTTPStatus.NOT_FOUND, "NOT_FOUND", "Your agent has no such text.")
    game = load_game(editor_game(text))
    name = "playbook" if text == game.key else text
    typed = QueryDict(mutable=True)
    typed.update({name: sent.body, f"{name}_version": str(sent.based_on), "note": sent.note})
    # As one tab, so that a client's drafts replace each other and never the coach's.
    typed["tab"] = "api"
    form = EditorForm(agent, game, typed)
    # Checked first, because the form would keep a stale or overlong text as a draft.
    is_stale = sent.based_on != current.number and clean_text(sent.body) != current.body
    if is_stale or not form.is_valid() or form.save() is None:
        if is_stale or form.overwrites:
            error = "That is not the newest version. Read it, and send its number as based_on."
            raise Problem(HTTPStatus.CONFLICT, "STALE", error)
        reason = str(next(iter(form.errors.values()))[0])
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, "REFUSED", reason)
    if form.waits_because:
        raise Problem(HTTPStatus.CONFLICT, "NOT_CHECKED_YET", form.waiting_notice)
    return _json(current_versions(agent)[text])


def _json(version: Version) -> JsonObject:
    return {"text": version.text, "version": version.number, "body": version.body}
