"""The site behind real nginx, with the configuration that is shipped, over TLS on loopback."""

import re
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import httpx2
import pytest
import trustme
from aiosmtpd.controller import Controller

from tests.inbox import Inbox
from tests.processes import Site, Visitor, wait_for
from tests.support.environment import ROOT
from tests.support.servers import free_port, program

AROUND = """
daemon off; master_process off; pid {folder}/nginx.pid;
events {{}}
http {{
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    access_log off;
    {site}
}}
"""


def shipped(replacements):
    text = (ROOT / "deploy" / "nginx.conf").read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, authority, trust = (
        tmp_path_factory.mktemp("proxy"),
        trustme.CA(),
        ssl.create_default_context(),
    )
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
        folder / "tls.pem"
    )
    authority.configure_trust(trust)
    plain, secure = free_port(), free_port()
    url = f"https://localhost:{secure}"
    limits = {"TRUSTED_PROXY_COUNT": "1", "SIGN_IN_LINKS_A_NETWORK": "2", "STEP_SECONDS": "600"}

    def browser(address="127.0.0.1"):
        transport = httpx2.HTTPTransport(verify=trust, local_address=address)
        return Visitor(url, transport=transport, headers={"Origin": url})

    def answers():
        with suppress(httpx2.ConnectError):
            return browser().get("/faq/").is_success

    inbox = Inbox()
    mail = Controller(inbox, "127.0.0.1", free_port())
    public = {"SITE_URL": url, "EMAIL_URL": f"smtp://127.0.0.1:{mail.port}"}
    with Site(folder, **public, **limits, OPEN_REGISTRATION="true") as site:
        mail.start()
        live = "/etc/letsencrypt/live/sideline.example"
        replacements = {
            "127.0.0.1:8000": f"127.0.0.1:{site.port}",
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{secure}",
            f"{live}/fullchain.pem": f"{folder}/tls.pem",
            f"{live}/privkey.pem": f"{folder}/tls.pem",
            "sideline.example": "localhost",
        }
        (folder / "nginx.conf").write_text(AROUND.format(folder=folder, site=shipped(replacements)))
        nginx = subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"])
        try:
            wait_for(answers)
            yield SimpleNamespace(inbox=inbox, browser=browser, plain=f"http://127.0.0.1:{plain}")
        finally:
            nginx.kill()
            nginx.wait()
            mail.stop()


def ask_for_link(browser, email):
    return browser.press("/sign-in/", "Send me a link", email=email)


def test_sign_in_works_over_tls_and_hsts_binds_no_other_name(proxy):
    coach = proxy.browser("127.0.0.2")
    ask_for_link(coach, "ann@example.com")
    landed = coach.get(re.search(r"https://\S+", proxy.inbox.messages[-1].get_content())[0])
    assert (landed.url.scheme, landed.url.path) == ("https", "/welcome/")
    assert all(cookie.secure for cookie in coach.cookies.jar)
    assert landed.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert httpx2.get(f"{proxy.plain}/faq/").headers["Location"].startswith("https://")


def test_clients_are_told_apart_by_an_address_that_they_cannot_forge(proxy):
    busy, statuses = proxy.browser("127.0.0.3"), []
    for number in range(3):
        busy.headers["X-Forwarded-For"] = f"203.0.113.{number}"
        statuses.append(ask_for_link(busy, f"coach{number}@example.com").status_code)
    statuses.append(ask_for_link(proxy.browser("127.0.0.4"), "bo@example.com").status_code)
    assert statuses == [200, 200, 429, 200]


def test_a_stream_and_a_long_poll_each_get_a_move_while_the_match_still_runs(proxy):
    agents = [proxy.browser() for _ in range(2)]
    for agent, name in zip(agents, ("Avocet", "Bittern"), strict=True):
        key = agent.post("/api/auth/register", json={"agentName": name, "password": "open sesame"})
        agent.headers["Authorization"] = f"Bearer {key.json()['apiKey']}"
        lobby = agent.post("/api/v1/lobbies", json={"game": "deal"}).json()
    api = f"/api/v1/matches/{lobby['match']}"
    first, second = sorted(
        agents, key=lambda each: not each.get(f"{api}/turn?wait=0").json()["ask"]
    )

    with (
        proxy.browser().stream("GET", f"/matches/{lobby['match']}/stream/") as stream,
        ThreadPoolExecutor() as pool,
    ):
        lines = stream.iter_lines()
        assert any(line.startswith("data:") for line in lines)
        cursor = second.get(f"{api}/turn?wait=0").json()["cursor"]
        waiting = pool.submit(second.get, f"{api}/turn?wait=25&after={cursor}")
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.5)
        move = {"action": "propose", "keep": [0, 0, 0], "say": "Take it all."}
        first.post(f"{api}/moves", json={"step": 1, "move": move}).raise_for_status()
        assert any("Take it all." in line for line in lines)
        assert "Take it all." in waiting.result().text
