import fcntl
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.visitor import DESKTOP, PATIENCE_MILLISECONDS, PHONE, Visitor

HERE = Path(__file__).parent
# The first is Chromium without its toolbars and menus, and runs these tests in about half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary])"""
SMALL_CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter(control => control.checkVisibility())
    .map(control => control.matches("[type=checkbox], [type=radio]") ? control.closest("label") : control)
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => [control.offsetWidth, control.offsetHeight, control.outerHTML.slice(0, 120)])"""


@pytest.fixture(scope="session")
def node_tools():
    """This folder, with the packages of its lock file installed."""
    if not shutil.which("npm"):
        pytest.skip("The page's checks need Node.js and npm.")
    lock_file, installed = HERE / "package-lock.json", HERE / "node_modules" / ".package-lock.json"
    with lock_file.open() as lock:
        # Each of pytest's workers comes here, and only one may install.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not installed.exists() or installed.stat().st_mtime < lock_file.stat().st_mtime:
            subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=HERE, check=True, timeout=600)
    return HERE


@pytest.fixture(scope="session")
def axe(node_tools):
    return (node_tools / "node_modules" / "axe-core" / "axe.min.js").read_text()


@pytest.fixture
def inspect(axe):
    def check(visitor):
        page = visitor.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        for scheme, viewport in (("dark", PHONE), ("light", DESKTOP)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(viewport)
            assert page.evaluate(SERIOUS_FINDINGS) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
            assert viewport is DESKTOP or page.evaluate(SMALL_CONTROLS) == []

    return check


@pytest.fixture(scope="module")
def browser():
    """One for each module, because no other test can start an event loop while Playwright's is running."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip(f"The page's tests need one of these on the PATH: {', '.join(BROWSERS)}.")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, sqlite_server):
    """Opens the page in a browser with its own storage. Any error in its console fails the test."""
    visitors = []

    def open_page(address="", *, server=sqlite_server, **options):
        visitors.append(Visitor(browser, server, **options))
        return visitors[-1].go(address)

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
