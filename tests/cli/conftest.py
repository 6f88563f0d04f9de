from types import SimpleNamespace

import pytest

from tests.fetching.loopback import running, story
from zhengwen.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.html"
    extras = (
        '<p><img src="/hall.png" alt="大厅" width="800" height="600"></p>'
        '<p class="extra">新馆的开放时间和交通方式，可以在<a href="/visit">参观指南</a>里查到，'
        "读者也可以拨打服务电话咨询。</p>"
    )
    path.write_text(story(body=extras), encoding="utf-8")
    return path


@pytest.fixture
def server(monkeypatch):
    with running(monkeypatch) as server:
        yield server
