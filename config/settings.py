"""One settings file for one machine or many. `.env.example` lists what can be set."""

import os
import ssl
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from environ import Env

from config import environment as env
from config.env_file import load_env_file
from referee.catalog import GAME_KEYS

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
# A checkout keeps its data and .env beside manage.py, and an installed wheel where it is run.
HOME_DIR = BASE_DIR if (BASE_DIR / "manage.py").exists() else Path.cwd()
load_env_file(HOME_DIR / ".env")

DATABASE_URL = env.url("DATABASE_URL", ("postgres", "postgresql"))
REDIS_URL = env.url("REDIS_URL", ("redis", "rediss"))
IS_PRODUCTION = bool(DATABASE_URL or REDIS_URL)
GIVEN_SECRET_KEY = env.text("SECRET_KEY")
if IS_PRODUCTION and not GIVEN_SECRET_KEY:
    env.stop("SECRET_KEY must be set along with DATABASE_URL or REDIS_URL.")

# The site

DEBUG = False
DATA_DIR = env.directory("DATA_DIR", HOME_DIR / "data", make=not DATABASE_URL)
SECRET_KEY = GIVEN_SECRET_KEY or env.stored_secret(DATA_DIR / "secret-key")
SITE_URL = env.url("SITE_URL", env.WEB).rstrip("/")
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *filter(None, [urlsplit(SITE_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
OPERATOR_NAME = env.text("OPERATOR_NAME")
OPERATOR_EMAIL = env.text("OPERATOR_EMAIL")

# An https address is what makes a site public, and the safe defaults follow from that.
IS_PUBLIC = urlsplit(SITE_URL).scheme == "https"
if IS_PUBLIC:
    # The proxy in front ends TLS, and must set this header itself.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# Off unless asked for, whatever Django's checks advise: they bind the operator's whole domain.
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.flag("HSTS_INCLUDE_SUBDOMAINS", default=False)
SECURE_HSTS_PRELOAD = env.flag("HSTS_PRELOAD", default=False)
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
if SECURE_HSTS_PRELOAD and not SECURE_HSTS_INCLUDE_SUBDOMAINS:
    env.stop("HSTS_PRELOAD needs HSTS_INCLUDE_SUBDOMAINS, or browsers ignore it.")

ROOT_URLCONF = "config.urls"
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "operations",
    "api",
    "pages",
    "privacy",
    "competitions.assignments",
    "competitions.tournaments",
    "competitions.daily",
    "competitions.ladder",
    "coaching",
    "cases",
    "matches",
    "clubs",
    "playbooks",
    "agents",
    "billing",
    "moderation",
    "accounts",
    "calls",
    # A game has no models. It is an app so that its templates and static files are found.
    *GAME_KEYS,
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "pages.security_policy.content_security_policy",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "api.base.json_refusals",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.record_visits",
    "pages.middleware.DeletedMeanwhileMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pages.context.site",
            ],
        },
    },
]

# WhiteNoise serves the few static files where they lie, so there is no collectstatic step.
STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# The largest case is a form of 8 issues, each with 50 rows of three cells.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1500

# Storage

LEASE_SECONDS = env.number("LEASE_SECONDS", 15, least=1)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "operations.databases.sqlite",
        "NAME": DATA_DIR / "sideline.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
            "PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
}
if DATABASE_URL:
    DATABASES["default"] = Env.db_url_config(DATABASE_URL) | {
        "ENGINE": "operations.databases.postgresql"
    }
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # A worker that freezes inside a transaction must not hold its match's row for ever.
        "options": f"-c idle_in_transaction_session_timeout={2 * LEASE_SECONDS:.0f}s "
        # The default is for spinning disks, and would read every match to find one agent's.
        "-c random_page_cost=1.1",
        "pool": {
            "min_size": 2,
            "max_size": env.whole("DATABASE_POOL_SIZE", 10, least=2),
            "timeout": 10,
            # Or else its pauses keep doubling, and it sleeps on long after an outage is over.
            "reconnect_timeout": 3,
        },
        **DATABASES["default"].get("OPTIONS", {}),
    }

REDIS_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 5}
IN_PROCESS_CACHE = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
# "local" is for what a page can always work out again, so that pages do not need Redis.
CACHES: dict[str, dict[str, Any]] = {
    "default": IN_PROCESS_CACHE | {"OPTIONS": {"MAX_ENTRIES": 10_000}},
    "local": IN_PROCESS_CACHE | {"LOCATION": "local"},
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }

# Signing in

AUTH_USER_MODEL = "accounts.Coach"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "dashboard"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# Changing it would make every stored recovery word useless.
RECOVERY_WORD_ITERATIONS = 100_000
RATE_LIMITS = {
    "sign_in_link": {
        # A class or a club comes from one network, all at once.
        "network": f"{env.whole('SIGN_IN_LINKS_A_NETWORK', 300, least=1)}/10 minutes",
        "key": f"{env.whole('SIGN_IN_LINKS_AN_ADDRESS', 5, least=1)}/10 minutes",
    },
    "wrong_code": {"network": "100/10 minutes"},
    "join_by_name": {"network": "300/hour"},
    "recovery_word": {"network": "100/10 minutes", "key": "10/hour"},
    "organise": {"key": "30/hour"},
    "write_case": {"key": "90/minute"},
    "stripe": {"key": "10/minute"},
    "report": {"network": "10/hour"},
    "register": {"network": "20/minute; 200/hour", "key": "5/minute"},
}
ALLAUTH_TRUSTED_PROXY_COUNT = env.whole("TRUSTED_PROXY_COUNT", 0)

# Mail

EMAIL_URL = env.url("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl", "smtps"))
EMAIL_BACKEND = "accounts.terminal_mail.EmailBackend"
EMAIL_TIMEOUT = 10
if EMAIL_URL:
    vars().update(env.email_settings(EMAIL_URL))
elif IS_PUBLIC:
    env.stop("An https SITE_URL needs EMAIL_URL, or sign-in links would go to the log.")
DEFAULT_FROM_EMAIL = env.text(
    "EMAIL_FROM", f"Sideline <sideline@{urlsplit(SITE_URL).hostname or 'localhost'}>"
)

# Accounts with no address cost nothing to make, and each has allowances of its own.
TRUSTS_VISITORS = not (IS_PUBLIC or IS_PRODUCTION)
JOIN_BY_NAME = env.flag("JOIN_BY_NAME", default=TRUSTS_VISITORS and not EMAIL_URL)
OPEN_REGISTRATION = env.flag("OPEN_REGISTRATION", default=TRUSTS_VISITORS)

# Matches

ENGINE = env.engine_settings()
MODEL_CALLS_A_MINUTE = env.whole("MODEL_CALLS_A_MINUTE", 0)
DAILY_BUDGET_USD, DAILY_TOKEN_BUDGET = env.daily_budgets(ENGINE)
GEMINI_PAID_TIER = env.flag("GEMINI_PAID_TIER", default=False)
PRACTICE_PACE = env.number("PRACTICE_PACE", 0.6)

MATCH_ENDED_TASKS = [
    "ladder.tasks.settle_match",
    "tournaments.tasks.follow_match",
]
HOUSE_MATCHES_A_DAY = env.whole("HOUSE_MATCHES_A_DAY", 6)
NIGHT_HOUR = env.whole("NIGHT_HOUR", 2)
if NIGHT_HOUR > 20:
    env.stop("NIGHT_HOUR must be from 0 to 20.")

# Paid plans

STRIPE_SECRET_KEY = env.api_key("STRIPE_SECRET_KEY")
STRIPE_WEBHOOK_SECRET = env.api_key("STRIPE_WEBHOOK_SECRET")
STRIPE_API_BASE = env.url("STRIPE_API_BASE", env.WEB).rstrip("/")
if bool(STRIPE_SECRET_KEY) != bool(STRIPE_WEBHOOK_SECRET):
    env.stop("STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET must be set together.")

# Outside agents

GUEST_TOKEN_BUDGET = env.whole("GUEST_TOKEN_BUDGET", 5_000_000)
API_REQUESTS_A_SECOND = env.whole("API_REQUESTS_A_SECOND", 5, least=1)
LOBBY_SECONDS = env.number("LOBBY_SECONDS", 60)
# Unless it is set, each game has its own.
STEP_SECONDS = env.number("STEP_SECONDS", 0, least=0.1) if env.text("STEP_SECONDS") else None

# Workers

# Made as they are needed. A full worker still takes matches, which then wait for a thread.
PLAY_THREADS = env.whole("PLAY_THREADS", 600, least=1)
BACKGROUND_THREADS = env.whole("BACKGROUND_THREADS", 8, least=1)
# Each holds connections to the database, which has only so many.
BOT_PROCESSES = env.whole("BOT_PROCESSES", min(os.cpu_count() or 1, 8), least=1)
# The bots only compute. A coach waits for a search or a test, so those go before a tournament.
NICENESS_OF_BOT_QUEUES = {"coaching": 5, "background": 10} if ENGINE.is_practice else {}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if urlsplit(REDIS_URL).scheme == "rediss":
    # Left to itself, Celery's client would take any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BROKER_TRANSPORT_OPTIONS = REDIS_TIMEOUTS if REDIS_URL else {"polling_interval": 0.02}
# A worker waits for the broker for ever. A request tries twice, and leaves the rest to a sweep.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_TASK_DEFAULT_QUEUE = "play"
CELERY_TASK_ROUTES = {
    "coaching.tasks.run_job": {"queue": "coaching" if ENGINE.is_practice else "background"},
    "coaching.tasks.search_lines": {"queue": "coaching"},
    "tournaments.tasks.write_debrief": {"queue": "background"},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "matches.tasks.sweep": LEASE_SECONDS / 3,
        "coaching.tasks.resume_jobs": LEASE_SECONDS / 3,
        "playbooks.tasks.check_waiting_drafts": 20,
        "playbooks.tasks.sweep_editor_tabs": 3600,
        "tournaments.tasks.sweep": LEASE_SECONDS / 3,
        "assignments.tasks.sweep": 10,
        "tournaments.tasks.tidy": 120,
        "clubs.tasks.tidy": 3600,
        "api.tasks.start_due_lobbies": 10,
        "ladder.tasks.tend_night": 10,
        "ladder.tasks.schedule_house_match": 600,
        "ladder.tasks.send_recaps": 300,
        "ladder.tasks.sweep_settlements": 300,
        "coaching.tasks.sweep_jobs": 30,
        "coaching.tasks.sweep_model_reviews": 10,
        "coaching.tasks.sweep_searches": LEASE_SECONDS / 3,
        "privacy.tasks.erase_closed_accounts": 20,
        "billing.tasks.close_customers": 300,
        # Hourly, since a restart begins the wait again. It reads each customer once a day.
        "billing.tasks.sync_due_customers": 3600,
        "staff.tasks.send_alerts": 60,
        "accounts.tasks.tidy": 600,
        "calls.tasks.tidy": 3600,
    }.items()
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "lines": {"()": f"operations.logs.{'Json' if IS_PRODUCTION else 'Plain'}Formatter"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Its advice is about a setting that Sideline does not have. The page names ours.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "operations": {"level": "INFO" if IS_PRODUCTION else "WARNING"},
        "matches": {"level": "INFO" if IS_PRODUCTION else "WARNING"},
    },
}
