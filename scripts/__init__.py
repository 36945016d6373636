"""Tools that build parts of the project."""
