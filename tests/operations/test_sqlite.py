from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, transaction
from django.db.models import F

from accounts.models import Plan

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="PostgreSQL has its own queue"
)


def in_a_thread(work):
    try:
        return work()
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_writers_that_queue_hold_up_neither_the_open_transaction_nor_a_reader():
    plan = Plan.objects.filter(pk=Plan.objects.create(name="Queue", matches_a_day=0).pk)
    has_begun = Event()

    def add_one():
        has_begun.set()
        plan.update(matches_a_day=F("matches_a_day") + 1)

    with ThreadPoolExecutor(5) as pool, transaction.atomic():
        for write in [add_one, transaction.atomic(add_one)] * 2:
            pool.submit(in_a_thread, write)
        has_begun.wait()
        assert pool.submit(in_a_thread, plan.get).result(timeout=20).matches_a_day == 0
        add_one()

    assert plan.get().matches_a_day == 5
