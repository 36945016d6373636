from django.db import models

from matches.models import Match


class MatchReview(models.Model):
    """The kinds of mistake in a match, kept so that an agent's page need not review thirty."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    mistakes = models.JSONField(help_text="One list of kinds for each seat.")

    def __str__(self) -> str:
        return f"Review of match {self.pk}"
