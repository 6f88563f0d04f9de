from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.dates.numerals import with_plain_digits

seeded = settings(derandomize=True, deadline=None, max_examples=150)
days = st.dates(date(1971, 1, 1), date(2069, 12, 31))


def read(text, language="en"):
    value = DateReader(language).value(text)
    return value and value.isoformat()


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("2021-3-7", "en", "2021-03-07"),
        ("2021/03/07", "zh", "2021-03-07"),
        ("2021\\03\\07", "zh", "2021-03-07"),
        ("2021. 3. 7.", "ko", "2021-03-07"),
        ("2021年3月7号", "zh", "2021-03-07"),
        ("２０２１年３月７日", "zh", "2021-03-07"),
        ("２０２１－０３－０７　０９：３０", "zh", "2021-03-07T09:30:00"),
        ("二〇二一年十二月三十一日", "zh", "2021-12-31"),
        ("二○二一年十月廿三日", "zh", "2021-10-23"),
        ("二O二一年元月十日", "zh", "2021-01-10"),
        ("中華民國110年3月7日", "zh", "2021-03-07"),
        ("民國一百一十年三月七日", "zh", "2021-03-07"),
        ("中華民國一百零九年三月七日", "zh", "2020-03-07"),
        ("民國98年3月7日", "zh", "2009-03-07"),
        ("110-03-07", "zh", "2021-03-07"),
        ("令和元年5月7日", "ja", "2019-05-07"),
        ("平成30年3月7日", "ja", "2018-03-07"),
        ("2021年3月7日(日) 18時05分", "ja", "2021-03-07T18:05:00"),
        ("2021年3月7日 星期日 下午3:05", "zh", "2021-03-07T15:05:00"),
        ("2021년 3월 7일 오후 3시 05분", "ko", "2021-03-07T15:05:00"),
        ("2021.03.07. 오전 12:05", "ko", "2021-03-07T00:05:00"),
        ("21-03-07 09:30", "zh", "2021-03-07T09:30:00"),
        ("2021-03-0709:30", "zh", "2021-03-07T09:30:00"),
        ("March 1st, 2021", "en", "2021-03-01"),
        ("December 15th 2021", "en", "2021-12-15"),
        ("Sept. 7, 2021 at 12:05 a.m. EDT", "en", "2021-09-07T00:05:00-04:00"),
        ("7th of March 2021", "en", "2021-03-07"),
        ("9:30 PM, 7 March 2021", "en", "2021-03-07T21:30:00"),
        ("Sun, 07 Mar 2021 09:30:00 GMT", "en", "2021-03-07T09:30:00+00:00"),
        ("Sun Mar 07 09:30:00 CST 2021", "zh", "2021-03-07T09:30:00+08:00"),
        ("7. Jänner 2021, 9.30 Uhr", "de", "2021-01-07T09:30:00"),
        ("1er août 2021 à 9h30", "fr", "2021-08-01T09:30:00"),
        ("7 марта 2021", "en", "2021-03-07"),
        ("ngày 7 tháng 3 năm 2021", "vi", "2021-03-07"),
        ("7 มีนาคม 2564", "th", "2021-03-07"),
        ("03/07/2021", "en-US", "2021-03-07"),
        ("03/07/2021", "en-GB", "2021-07-03"),
        ("13/07/2021", "en-US", "2021-07-13"),
        ("07.03.21", "de", "2021-03-07"),
        ("2021-03-07T09:30:00.123+0530", "en", "2021-03-07T09:30:00+05:30"),
        ("2021-03-07 09:30 GMT+8", "en", "2021-03-07T09:30:00+08:00"),
        ("2021-03-07 09:30-11:30 ", "en", "2021-03-07T09:30:00"),
        ("2021-03-07 25:61", "en", "2021-03-07"),
        ("20210307", "en", "2021-03-07"),
        ("1615136400000", "en", "2021-03-07T17:00:00+00:00"),
        ("1615136400", "zh", "2021-03-08T01:00:00+08:00"),
    ],
)
def test_reads(text, language, expected):
    assert read(text, language) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2021-02-30",
        "2021-13-01",
        "0001-01-01T00:00:00Z",
        "1970-01-01T00:00:00Z",
        "2021",
        "March 2021",
        "Top 10 of 2021",
        "192.168.10.21",
        "v1.10.21",
        "12021-03-07",
        "010-12-3456",
        "12345678901234567890",
    ],
)
def test_is_no_date(text):
    assert read(text) is None


NOW = datetime(2024, 3, 1, 1, 30, tzinfo=timezone(timedelta(hours=8)))


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("3小时前", "zh", "2024-02-29T22:30:00+08:00"),
        ("5 分鐘前", "zh", "2024-03-01T01:25:00+08:00"),
        ("昨天 21:15", "zh", "2024-02-29T21:15:00"),
        ("前天", "zh", "2024-02-28"),
        ("刚刚", "zh", "2024-03-01T01:30:00+08:00"),
        ("2 days ago", "en", "2024-02-28"),
        ("an hour ago", "en", "2024-03-01T00:30:00+08:00"),
        ("vor 2 Tagen", "de", "2024-02-28"),
        ("2日前", "ja", "2024-02-28"),
        ("3 months ago", "en", None),
        ("today's paper", "en", None),
    ],
)
def test_relative(text, language, expected):
    mention = DateReader(language, NOW).relative(text)
    assert (mention and mention.value.isoformat()) == expected
    assert DateReader(language).relative(text) is None


def test_yesterday_is_the_readers_yesterday():
    mention = DateReader("zh", NOW.astimezone(UTC)).relative("昨天")
    assert mention.value == date(2024, 2, 29)


def test_a_missing_year_is_the_latest_past_one():
    assert DateReader("zh", NOW).value("12-30 08:00") == datetime(2023, 12, 30, 8)
    assert DateReader("zh").value("12-30 08:00") is None


def test_nothing_is_published_after_it_is_fetched():
    assert DateReader("en", NOW).value("2024-03-09") is None


@seeded
@given(
    days,
    st.sampled_from(
        ["en_US", "en_GB", "de", "fr", "es", "pt", "it", "nl", "pl", "ru", "uk", "tr", "cs", "sv"]
    )
    | st.sampled_from(["fi", "hu", "el", "id", "ar", "hi", "vi", "zh", "ja", "ko"]),
)
def test_reads_what_babel_writes(day, locale):
    text = format_date(day, "long", locale)
    assert DateReader(locale.replace("_", "-")).value(text) == day


@seeded
@given(days, st.integers(0, 86399), st.integers(-48, 56))
def test_keeps_time_and_zone(day, seconds, quarters):
    zone = timezone(timedelta(minutes=15 * quarters))
    moment = datetime(day.year, day.month, day.day, tzinfo=zone) + timedelta(seconds=seconds)
    (mention,) = DateReader("en").mentions(f"Posted {moment.isoformat()} by someone")
    assert mention.value.isoformat() == moment.isoformat()


@seeded
@given(days)
def test_chinese_numerals(day):
    def counted(number):
        tens, ones = divmod(number, 10)
        return ["", "十", "二十", "三十"][tens] + " 一二三四五六七八九"[ones].strip()

    year = "".join("〇一二三四五六七八九"[int(digit)] for digit in str(day.year))
    assert DateReader("zh").value(f"{year}年{counted(day.month)}月{counted(day.day)}日") == day


@settings(seeded, max_examples=500)
@given(
    st.lists(st.sampled_from([*"0123-/.: T+年月日十元²٣", "2020", "12", "May", "民国", "tháng "]))
)
def test_any_text_gives_real_days_inside_it(parts):
    text = with_plain_digits("".join(parts))
    for mention in DateReader("zh").mentions(text):
        assert 0 <= mention.start < mention.end <= len(text)
        assert 1800 <= day_of(mention.value).year <= 2099


def test_babel_stays_whole_for_the_rest_of_the_program():
    assert DateReader("de-AT").value("7. Jänner 2021") == date(2021, 1, 7)
    assert format_date(date(2021, 1, 7), "full", "de_AT") == "Donnerstag, 7. Jänner 2021"
