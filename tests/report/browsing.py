"""Helpers for the tests that drive Chromium."""

PHONE = {"width": 390, "height": 780}
SIZES = {
    "desktop": {"width": 1280, "height": 720},
    "phone": {"width": 390, "height": 720},
    "sideways": {"width": 844, "height": 340},
}


def expect(locator):
    # Not at the top, since `make test` collects this file without installing Playwright.
    from playwright import sync_api

    return sync_api.expect(locator)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
