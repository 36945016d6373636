"""Agents: their names, addresses and faces."""
