"""The speed targets, measured on the production layout against the stand-in model."""
