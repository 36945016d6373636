"""The routes that existing Mafia clients speak: a translation, with players named."""
