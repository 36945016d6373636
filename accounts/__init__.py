"""Coaches: signing in, plans and the daily allowance."""
