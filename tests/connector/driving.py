"""The connector as an agent meets it: a process with a pipe at each end."""

import json
import re
import socket
import subprocess
from contextlib import suppress
from threading import Thread, Timer

from tests.processes import MANAGE, environment

SECONDS_TO_FINISH = 180


class Connector:
    def __init__(self, home, *options):
        self.process = subprocess.Popen(
            [*MANAGE, "connect", "--rate", "1000", *options],
            env=environment(home / "data", XDG_CONFIG_HOME=str(home), HOME=str(home)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.printed = ""
        self.watchdog = Timer(SECONDS_TO_FINISH, self.process.kill)
        self.watchdog.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.watchdog.cancel()
        self.process.kill()
        self.process.__exit__(*exception)

    def send(self, reply):
        print(reply if isinstance(reply, str) else json.dumps(reply), file=self.process.stdin)
        self.process.stdin.flush()

    def read_to(self, words):
        """Everything up to the end of the next line that starts so, or of the output."""
        start = len(self.printed)
        for line in self.process.stdout:
            self.printed += line
            if line.startswith(words):
                break
        return self.printed[start:]

    def prompt(self):
        text = self.read_to(">")
        return text if text.endswith("\n>\n") else None

    def play(self, answer):
        while prompt := self.prompt():
            self.send(answer(prompt))
        assert self.process.wait() == 0, self.printed

    def exit_status(self):
        self.printed += self.process.stdout.read()
        return self.process.wait()

    def messages(self, kind):
        told = map(json.loads, re.findall(r"(?m)^\{.*", self.printed))
        return [message for message in told if message["type"] == kind]

    @property
    def errors(self):
        return [message["message"] for message in self.messages("ERROR")]


def rivals(prompt):
    return re.findall(r"(?m)^  - (.+): Score -?\d+, Status: active \[\w+\]$", prompt)


def answering(act):
    """An agent that reads only the blocks. `act` makes its reply to an action's prompt."""

    def answer(prompt):
        if "[LOBBY CHAT]" in prompt:
            return {"say": "Good evening."}
        if "[ELIMINATED]" in prompt:
            return "SPECTATE"
        if "[VOTE REQUIRED]" in prompt:
            name = re.search(r"Eligible targets: ([^,\n]+)", prompt)[1]
            return {"vote": {"targetId": None if name == "none" else name.lower()}}
        return act(prompt)

    return answer


class Wire:
    """A loopback proxy whose connections can be cut."""

    def __init__(self, port):
        self.port, self.ends, self.loses_next_answer = port, [], False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        for end in (self.listener, *self.ends):
            _hang_up(end)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far = socket.create_connection(("127.0.0.1", self.port))
                self.ends += [near, far]
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                Thread(target=self._carry, args=(near, far, False), daemon=True).start()
                Thread(target=self._carry, args=(far, near, True), daemon=True).start()

    def _carry(self, source, sink, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                if is_answer and self.loses_next_answer:
                    self.loses_next_answer = False
                    break
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
