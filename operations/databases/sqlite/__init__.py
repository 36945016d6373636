"""The database backend when there is no DATABASE_URL."""
