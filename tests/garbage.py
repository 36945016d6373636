"""A pytest plugin, so that it takes effect before Django is imported."""

import gc

# The suite makes many small objects, and at the usual threshold spends much of its time collecting.
gc.set_threshold(200_000, 50, 100)


def pytest_collection_finish():
    """What is loaded by now stays, so no collection need look through it again."""
    gc.freeze()


def pytest_sessionfinish():
    """Collect once. pytest and the interpreter would each search the whole heap several times."""
    gc.collect()
    gc.freeze()
