"""Who meets whom, and who has won. No Django, so the site and the command share it.

An entrant is known here only by its number, which counts from 0.
"""
