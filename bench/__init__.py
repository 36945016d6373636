"""Benches, run as `python -m bench.NAME`. docs/developers/measurements.md has the figures."""
