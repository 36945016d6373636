"""`sideline connect`: prompts out, JSON in. It knows the site only through /api/v1/."""
