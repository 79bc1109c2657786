"""The main jobs in Firefox. Playwright drives only its own builds, so this speaks Marionette."""

import json
import socket
import subprocess
import time

import pytest

from tests.server.browsing import program

CONTROL_ENTER, ENTER = "\ue009\ue007", "\ue007"
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()
        self.send("NewSession", timeouts={"implicit": 30_000})

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error["message"]
        return result.get("value")

    def find(self, path):
        """Wait for the element at an XPath."""
        [element] = self.send("FindElement", using="xpath", value=path).values()
        return element

    def click(self, path):
        self.send("ElementClick", id=self.find(path))

    def type(self, label, keys):
        self.send("ElementSendKeys", id=self.find(f"//*[@aria-label='{label}']"), text=keys)

    def _read(self):
        size = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(size)))


@pytest.fixture
def firefox(tmp_path):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = tmp_path / "MarionetteActivePort", time.monotonic() + 120
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


def test_the_main_jobs(firefox, strict):
    firefox.send("Navigate", url=str(strict.base_url))
    firefox.send("ElementSendKeys", id=firefox.find("//dialog[@open]//input"), text=f"s3cret{ENTER}")
    firefox.type("Text", f"The dog saw the bank of the river.{CONTROL_ENTER}")
    firefox.click("//button[span='bank']")
    firefox.find("//ul[@aria-label='Evidence']//span[contains(., 'river')]")
    firefox.click("//a[.='bank%1:17:01::']")
    firefox.find("//p[@class='names'][contains(., '09213565-n')]")
    firefox.find("//*[local-name()='path'][starts-with(@d, 'M')]")
    firefox.send("Back")
    firefox.find("//button[@aria-pressed='true'][span='bank']")

    firefox.click("//nav/a[.='Browse']")
    firefox.type("Word", f"geese{ENTER}")
    firefox.find("//p[@class='lemmas'][.='oca']")

    firefox.click("//nav/a[.='Coverage']")
    firefox.click("//a[starts-with(@title, 'Tiny <i>Hebrew</i>, noun')]")
    firefox.find("//td/a[.='נהר']")

    firefox.click("//nav/a[.='SQL']")
    firefox.type("Query", f"SELECT 9007199254740993 AS big{CONTROL_ENTER}")
    firefox.find("//td[.='9007199254740993']")
