import pytest

from tests.core.pages import CHINESE, page, paragraphs
from zhengwen import InputError, extract
from zhengwen.page import decoding
from zhengwen.page.decoding import decode, encoding_of

TRADITIONAL = "港務局週二決定疏浚北航道。這條航道淤積嚴重，渡輪如今只能等漲潮才能進港。"
JAPANESE = "港湾局は火曜日、北の航路をしゅんせつすることを決めました。工事は三月に始まります。"
KOREAN = "항만청은 화요일에 북쪽 항로를 준설하기로 결정했습니다. 공사는 삼월에 시작됩니다."
RUSSIAN = "Управление порта во вторник решило углубить северный фарватер. Работы начнутся в марте."
FRENCH = "Le port a décidé mardi de draguer le chenal nord, où l’été dernier un bac s’était échoué."


@pytest.mark.parametrize("declared", ["right", "unknown", "none"])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", CHINESE[0]),
        ("utf-8-sig", CHINESE[0]),
        ("utf-16", CHINESE[0]),
        ("utf-16", FRENCH),
        ("gbk", CHINESE[0]),
        ("big5", TRADITIONAL),
        ("shift_jis", JAPANESE),
        ("euc-kr", KOREAN),
        ("windows-1251", RUSSIAN),
    ],
)
def test_bytes_read_as_the_text_does(encoding, text, declared):
    name = {"right": encoding, "unknown": "nonsense", "none": None}[declared]
    html = (f'<meta charset="{name}">' if name else "") + page(paragraphs([text] * 3))
    html = html.replace("©", "&copy;")
    assert text in extract(html.encode(encoding)).text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_named(encoding):
    data = page(paragraphs(CHINESE)).encode(encoding)
    with pytest.raises(InputError, match=encoding):
        extract(data)
    assert CHINESE[0] in extract(data, encoding=encoding).text


@pytest.mark.parametrize("padding", ["", " " * 2000])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [("utf-8", CHINESE[0]), ("utf-8", RUSSIAN), ("utf-8", FRENCH), ("gbk", CHINESE[0])],
)
def test_a_stray_byte_costs_one_character(encoding, text, padding):
    head, body = f'{padding}<meta charset="{encoding}"><!-- ', f" --><p>{text}</p>"
    assert decode(head.encode() + b"\xe9" + body.encode(encoding)) == f"{head}\ufffd{body}"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("utf-8", CHINESE[0]), ("utf-8", RUSSIAN), ("gbk", CHINESE[0]), ("big5", TRADITIONAL)],
)
def test_a_stray_byte_does_not_mislead_the_guess(encoding, text):
    body = f" --><p>{text}</p>"
    assert decode(b"<!-- \xe9" + body.encode(encoding)) == f"<!-- \ufffd{body}"


@pytest.mark.parametrize(("written_in", "label"), [("utf-8", "gb2312"), ("gbk", "utf-8")])
def test_a_stale_label_is_passed_over(written_in, label):
    html = f'<meta charset="{label}"><p>{CHINESE[0]}'
    assert decode(html.encode(written_in), declared=label) == html


def test_a_byte_order_mark_outranks_the_header():
    assert decode(FRENCH.encode("utf-16"), declared="iso-8859-1") == FRENCH


def test_links_are_written_in_the_encoding_that_a_browser_takes():
    assert "新闻".encode(encoding_of(b"<meta charset=gb2312>")) == "新闻".encode("gbk")
    assert encoding_of(b"<meta charset=gb2312>", "UTF-8") == "utf-8"
    assert encoding_of("<p>新闻".encode()) == encoding_of("<p>".encode("utf-8-sig")) == "utf-8"


def test_the_callers_encoding_wins():
    assert extract("<p>Très bien.</p>".encode(), encoding="latin-1").text == "TrÃ¨s bien."


@pytest.mark.parametrize(
    ("encoding", "written_in", "text"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("GBK", "gb18030", "𠮷祥"),
        ("shift-jis", "cp932", "①髙橋"),
        ("EUC-KR", "cp949", "똠방"),
        ("ISO-8859-1", "cp1252", "“5 €”"),
    ],
)
def test_the_callers_encoding_is_as_wide_as_in_a_browser(encoding, written_in, text):
    assert decode(text.encode(written_in), encoding) == text


@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("windows-1252", "Hij woont in België."),
        ("iso-8859-1", "El niño tiene un año."),
        ("iso-8859-2", "Łódź jest duża."),
        ("windows-1250", "Příliš žluťoučký kůň."),
        ("gb2312", "你好"),
        ("big5", "臺灣新聞"),
        ("koi8-u", "Її ґанок є в Києві, і їхній теж."),
        ("windows-874", "“ข่าววันนี้” – ท่าเรือ…"),
    ],
)
def test_a_short_page_is_read_as_it_is_declared(charset, text):
    data = f"<p>{text}</p>".encode(charset.replace("windows-", "cp"))
    assert text in decode(data, declared=charset)
    assert text in decode(f'<meta charset="{charset}">'.encode() + data)
    assert text in decode(f"<p>{text}</p>".encode(), declared=charset)


@pytest.mark.parametrize("declared", [None, "utf-8", "nonsense"])
def test_a_header_that_cannot_be_true_is_passed_over(declared):
    assert FRENCH in decode(f"<p>{FRENCH}</p>".encode("windows-1252"), declared=declared)


def test_only_a_page_that_is_not_utf_8_is_sniffed(monkeypatch):
    sniffed = []
    monkeypatch.setattr(decoding, "encoding_of", lambda data: sniffed.append(data) or "gbk")
    assert decode(CHINESE[0].encode()) == decode(CHINESE[0].encode("gbk")) == CHINESE[0]
    assert sniffed == [CHINESE[0].encode("gbk")]
