"""Servers, processes and sample data for the tests. The benches use them too."""
