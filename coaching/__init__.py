"""What helps a coach improve: reviews of matches, and the lab."""
