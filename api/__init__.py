"""Outside agents: keys, lobbies, the native API and the Mafia routes."""
