"""Starting a browser, and reading the page as its reader sees it."""

import shutil
from dataclasses import replace

import pytest

# The headless shell is Chromium without its windows, and is much quicker to start and to drive.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
# The browser must not look for updates or for any other host.
ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]

# An element is in view if nothing hides the points just inside its top and its bottom.
IN_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((e) => {
  const box = e.getClientRects()[0];
  const shows = (y) => e.contains(document.elementFromPoint(box.left + box.width / 2, y));
  return box && shows(box.top + 2) && shows(box.bottom - 2);
}).map((e) => e.textContent)"""


def launch(driver):
    if not (program := next(filter(None, map(shutil.which, PROGRAMS)), None)):
        pytest.skip("Chromium is not on PATH")
    return driver.chromium.launch(executable_path=program, args=ARGUMENTS)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def in_view(page, selector):
    return page.evaluate(IN_VIEW, selector)


def pill(page, name, side=0):
    return page.locator(f'figure[data-side="{side}"] .pill:text-is("{name}")')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(page):
    return page.get_by_role("status").text_content()


def position(page):
    return page.locator(".position:visible").text_content()


def changed(document, span, **changes):
    return document.replace(
        rst=[replace(node, **changes) if node.span == span else node for node in document.rst]
    )
