"""Plays the demo in real Chromium, at the width of a phone.

with demo_in_browser(folder) as demo:
    demo.slash("craps bet pass", "10")
    demo.click("Roll")
    demo.screenshot(folder / "roll.png")
"""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

PITBOSS = Path(sys.executable).with_name("pitboss")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


class Demo:
    def __init__(self, page):
        self.page = page

    @property
    def text(self):
        return self.page.locator("#channel-message-list").inner_text()

    @property
    def buttons(self):
        return self.page.locator("#channel-message-list button:enabled").all_inner_texts()

    def be(self, number):
        with self._action():
            self.page.select_option("#viewer-picker", index=number - 1)

    def slash(self, command, *required, **optional):
        """Type a command, its required options in order, then any others by name."""
        keyboard = self.page.keyboard
        self.page.click("#channel-composer-input")
        keyboard.type(f"/{command}")
        self.page.get_by_role("option").filter(has_text=re.compile(f"/{command}")).first.click()
        for value in required:
            self._type_value(value)
        for name, value in optional.items():
            self.page.locator(".command-ghost").click()
            self.page.get_by_role("option").filter(has_text=re.compile(f"^{name}")).first.click()
            self._type_value(value)
        with self._action():
            self.page.click("#send-message")

    def click(self, label):
        """Click the lowest button whose label starts so."""
        buttons = self.page.locator("#channel-message-list button:enabled")
        with self._action():
            buttons.filter(has_text=re.compile(rf"^\W*{re.escape(label)}")).last.click()

    def select(self, *labels, menu=-1):
        """Pick options by the start of their labels, in the lowest select or the one at position `menu`."""
        self.page.locator("#channel-message-list [aria-haspopup=listbox]").nth(menu).click()
        options = self.page.locator(".select-option:visible")
        with self._action():
            for label in labels:
                options.filter(has_text=re.compile(rf"^\W*{re.escape(label)}")).last.click()
            if (apply := self.page.locator(".select-apply:visible")).count():
                apply.click()

    def submit(self, *values):
        """Fill in the open form."""
        for number, value in enumerate(values):
            self.page.locator("#modal-root").get_by_role("textbox").nth(number).fill(value)
        with self._action():
            self.page.locator("#modal-root").get_by_role("button", name="Submit").click()

    def screenshot(self, path):
        self.page.evaluate("document.querySelector('#channel-timeline').scrollTo(0, 1e9)")
        self.page.wait_for_timeout(1200)
        self.page.locator("#preview-app").screenshot(path=path)

    def _type_value(self, value):
        self.page.keyboard.type(str(value))
        self.page.wait_for_timeout(200)
        self.page.keyboard.press("Tab")

    @contextmanager
    def _action(self):
        with self.page.expect_response(lambda response: response.request.method == "POST", timeout=120_000):
            yield
        self.page.wait_for_timeout(400)


@contextmanager
def running_demo(folder, command=PITBOSS):
    """Yield the demo's address."""
    process = subprocess.Popen(
        [command, "demo", "--no-browser"], cwd=folder, stdout=subprocess.PIPE, text=True
    )
    try:
        yield re.search(r"http://127\.0\.0\.1\S+", process.stdout.readline())[0]
    finally:
        process.terminate()
        process.communicate(timeout=60)
    assert process.returncode == 0


@contextmanager
def demo_in_browser(folder, width=430, height=1000, scale=1):
    with running_demo(folder) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.goto(url)
        page.wait_for_selector("#channel-composer-input")
        yield Demo(page)
        browser.close()
