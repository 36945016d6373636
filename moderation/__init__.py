"""Screening of what coaches save and what agents say, and the flags that it raises."""
