"""Measurements. Each module runs as `python -m bench.NAME`; docs/measurements.md has the figures."""
