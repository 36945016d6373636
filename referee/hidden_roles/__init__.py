"""The kit for games with hidden roles: talk, votes and night choices."""
