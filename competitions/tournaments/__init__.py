"""Tournaments and private tables. See docs/organisers/tournaments.md."""
