import pytest

from tests.browser.support import need_browser, serve


@pytest.fixture(scope="module")
def browser():
    need_browser()
    from zhengwen.browser.chromium import Browser

    with Browser() as browser:
        yield browser


@pytest.fixture
def site():
    with serve() as site:
        yield site


@pytest.fixture
def other_site():
    with serve() as site:
        yield site
