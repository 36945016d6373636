"""Starting on servers of the test's own."""

import pytest
import trustme

from tests.operations.test_restart import assert_two_start_together
from tests.processes import manage
from tests.support.servers import Redis, free_port

ASK_THE_BROKER = "from operations.health import broker_is_up; print(broker_is_up())"


class TlsRedis(Redis):
    def __init__(self, certificate):
        self.certificate, self.tls_port = certificate, free_port()

    def _command(self):
        pem = self.folder / "server.pem"
        self.certificate.private_key_and_cert_chain_pem.write_to_path(pem)
        tls = ["--tls-port", str(self.tls_port), "--tls-auth-clients", "no"]
        return [*super()._command(), *tls, "--tls-cert-file", pem, "--tls-key-file", pem]


@pytest.mark.parametrize(
    ("is_trusted", "name", "answer"),
    [(True, "127.0.0.1", "True"), (False, "127.0.0.1", "False"), (True, "redis.example", "False")],
)
def test_rediss_checks_the_servers_certificate(servers, tmp_path, is_trusted, name, answer):
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "ca.pem")
    with TlsRedis((trusted if is_trusted else trustme.CA()).issue_cert(name)) as redis:
        settings = {
            "REDIS_URL": f"rediss://127.0.0.1:{redis.tls_port}/0",
            "SSL_CERT_FILE": str(tmp_path / "ca.pem"),
            "SECRET_KEY": "for tests",
        }
        asked = manage(tmp_path, "shell", "--no-imports", "-c", ASK_THE_BROKER, **settings)
    assert asked.stdout.strip() == answer, asked.stderr


def test_two_web_processes_start_together_on_a_new_database(postgres, tmp_path):
    assert_two_start_together(
        tmp_path, DATABASE_URL=postgres.add_database("fresh"), SECRET_KEY="for tests"
    )
