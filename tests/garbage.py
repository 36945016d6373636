"""A pytest plugin, so that it takes effect before Django is imported."""

import gc

# The suite makes many small objects, and at the usual threshold spends much of its time collecting.
gc.set_threshold(200_000, 50, 100)
