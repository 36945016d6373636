PYTHON ?= python3
BIN := .venv/bin
UV := $(shell command -v uv || echo .uv/bin/uv)
INSTALLED := .venv/installed
END_TO_END := tests/browser tests/connector tests/test_new_game.py \
	tests/api/test_served.py tests/api/test_skill.py \
	tests/operations/test_restart.py tests/config/test_mail_server.py tests/operations/test_upgrade.py \
	tests/operations/test_room.py tests/operations/test_backup.py tests/operations/test_proxy.py \
	tests/operations/test_machine.py tests/operations/test_restoring.py \
	tests/operations/test_bot_processes.py
EVERYDAY := $(addprefix --ignore ,$(END_TO_END) tests/production)

# The tests start many processes, and each would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-end-to-end test-postgres test-production check-release check-wheel lint lock

# Some shells export a HOST of their own, which must not open the site to the network.
run: $(INSTALLED)
	$(BIN)/python manage.py up $(if $(PORT),--port $(PORT)) $(if $(filter command line,$(origin HOST)),--host $(HOST))

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist worksteal $(EVERYDAY) --ignore tests/races \
		-m "not slow and not calibration" $(ARGS)

# Chromium and other clients, against a real server. Reordered, the longest file would start last.
# These often wait, so three workers fill two cores.
test-end-to-end: $(INSTALLED)
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder -rs $(END_TO_END) $(ARGS)

# The tests that use a database, again on private PostgreSQL and Redis servers, and the slow ones.
test-postgres: $(INSTALLED)
	TEST_ON_SERVERS=required $(BIN)/python -m pytest -n 2 --dist worksteal $(EVERYDAY) \
		-p tests.database_only $(ARGS)

# Real workers, and faults done to them.
test-production: $(INSTALLED)
	TEST_ON_SERVERS=wanted $(BIN)/pytest -n 2 --dist loadgroup -rs tests/production $(ARGS)

# Every calibration of the house and every pair of races. `make test-postgres` runs a sample.
check-release: $(INSTALLED)
	RACES=$${RACES:-pairs} TEST_ON_SERVERS=required $(BIN)/pytest -n 2 --dist worksteal $(EVERYDAY) \
		-m "calibration or races" $(ARGS)

check-wheel: $(INSTALLED) | $(UV)
	UV=$(abspath $(UV)) $(BIN)/pytest tests/check_wheel.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A requirements file, and not uv.lock, because it names no index: any mirror can serve it.
lock: | $(UV)
	$(UV) pip compile --quiet pyproject.toml --group dev --universal --python-version 3.11 \
		--generate-hashes --no-annotate --custom-compile-command "make lock" -o requirements.lock

$(INSTALLED): requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .venv
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --requirements requirements.lock
	touch $@

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
