import pytest

from tests.core.pages import CHINESE, page, paragraphs
from zhengwen import InputError, extract
from zhengwen.page.decoding import decode

TRADITIONAL = "港務局週二決定疏浚北航道。這條航道淤積嚴重，渡輪如今只能等漲潮才能進港。"
JAPANESE = "港湾局は火曜日、北の航路をしゅんせつすることを決めました。工事は三月に始まります。"
KOREAN = "항만청은 화요일에 북쪽 항로를 준설하기로 결정했습니다. 공사는 삼월에 시작됩니다."
RUSSIAN = "Управление порта во вторник решило углубить северный фарватер. Работы начнутся в марте."
FRENCH = "Le port a décidé mardi de draguer le chenal nord, où l’été dernier un bac s’était échoué."


@pytest.mark.parametrize("declared", ["right", "wrong", "none"])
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
    name = {"right": encoding, "wrong": "iso-8859-2", "none": None}[declared]
    html = (f'<meta charset="{name}">' if name else "") + page(paragraphs([text] * 3))
    html = html.replace("©", "&copy;")
    assert text in extract(html.encode(encoding)).text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_named(encoding):
    data = page(paragraphs(CHINESE)).encode(encoding)
    with pytest.raises(InputError, match=encoding):
        extract(data)
    assert CHINESE[0] in extract(data, encoding=encoding).text


def test_a_broken_byte_costs_one_character():
    data = page(paragraphs(CHINESE)).encode()
    middle = data.index("十一周".encode())
    text = extract(data[:middle] + data[middle + 1 :]).text
    assert CHINESE[0] in text
    assert CHINESE[2] in text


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
    ],
)
def test_a_short_page_is_read_as_it_is_declared(charset, text):
    data = f"<p>{text}</p>".encode(charset)
    assert text in decode(data, declared=charset)
    assert text in decode(f'<meta charset="{charset}">'.encode() + data)
    assert text in decode(f"<p>{text}</p>".encode(), declared=charset)


@pytest.mark.parametrize("declared", [None, "utf-8", "nonsense"])
@pytest.mark.parametrize("text", [FRENCH, "Hij woont in België."])
def test_a_declaration_that_cannot_be_true_is_passed_over(declared, text):
    data = f'<meta charset="utf-8"><p>{text}</p>'.encode("windows-1252")
    assert text in decode(data, declared=declared)
