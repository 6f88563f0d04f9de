import pytest

from tests.core.pages import CHINESE, page, paragraphs
from zhengwen import InputError, extract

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
        ("windows-1252", FRENCH),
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
