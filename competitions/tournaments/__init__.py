"""Tournaments and private tables. See docs/tournaments.md."""
