"""The rate limit, the budget and the log of every model call."""
