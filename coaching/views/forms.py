from django import forms

from players.difficulty import in_path_order
from referee.game import Game


class PracticeForm(forms.Form):
    """Only draws the choices for a practice match. `MatchRequest` validates them."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        opponents = [(name, name) for name in in_path_order(game)]
        self.fields["opponent"] = forms.ChoiceField(
            required=False, choices=[("", "Anyone"), *opponents]
        )
        if game.roles:
            roles = [(role, role.capitalize()) for role in game.roles]
            self.fields["role"] = forms.ChoiceField(required=False, choices=[("", "Any"), *roles])
        if game.table_sizes:
            usual = game.seat_count()
            sizes = [("" if size == usual else size, size) for size in game.table_sizes]
            self.fields["seats"] = forms.ChoiceField(label="Players", required=False, choices=sizes)
