"""Clubs and their members. See docs/organisers/clubs.md."""
