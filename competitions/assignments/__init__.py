"""Homework that an organiser sets a club: a game or a case, steps, and a tournament."""
