import os
import runpy

import pytest

from tests.support.environment import ROOT, environment


@pytest.fixture
def read_settings(tmp_path, monkeypatch):
    """Runs the settings file afresh, in an environment of its own."""

    def read(**given):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment(tmp_path, **given))
            return runpy.run_path(ROOT / "config" / "settings.py")

    return read
