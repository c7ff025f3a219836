import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed, so the page is not tested in a browser.")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)
