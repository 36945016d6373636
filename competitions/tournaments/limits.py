MOST_ENTRANTS = 500
MOST_IN_A_ROUND_ROBIN = 60
MOST_ROUNDS = 20
MOST_UNFINISHED = 5
"""The unfinished tournaments that one organiser may have."""
MOST_TRIES = 3
"""How often a match is played before it is left void."""
