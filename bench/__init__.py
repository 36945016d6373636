"""Measurements. Each module runs as `python -m bench.NAME`; docs/performance.md has the figures."""
