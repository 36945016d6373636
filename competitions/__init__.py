"""Coaches' agents against each other: the ladder, the daily contest and tournaments."""
