MOST_ENTRANTS = 500
MOST_IN_A_ROUND_ROBIN = 60
MOST_ROUNDS = 20
MOST_UNFINISHED = 5
"""Tournaments of one organiser."""
MOST_TRIES = 3
"""Of a match that is void."""
