import pytest


@pytest.mark.parametrize(
    ("line", "source", "editor"),
    [
        ("2021-03-07 来源：港城日报 责任编辑：李明", "港城日报", "李明"),
        ("来源：<a href=/x>港城日报</a>作者：王芳", "港城日报", None),
        ("（来源：港城日报）（责编：李明、张伟）", "港城日报", "李明"),
        ("本文来源：港城日报 责任编辑：李明_NB12", "港城日报", "李明"),
        ("來源：港城日報 責任編輯：李明", "港城日報", "李明"),
        ("编辑：张伟 责任编辑：李明", None, "李明"),
        ("来源： 作者：王芳", None, None),
        ("图片来源：港城图库", None, None),
        ("Source: Harbour Wire", "Harbour Wire", None),
        ("Edited by Ada Okafor", None, "Ada Okafor"),
    ],
)
@pytest.mark.parametrize("place", ["byline", "after"])
def test_source_and_editor(story, line, source, editor, place):
    found = story(language="zh", **{place: f"<p>{line}</p>"})
    assert (found.source, found.editor) == (source, editor)


def test_declared_fields_and_their_origins(story):
    found = story(
        head="""<meta property="og:site_name" content="Harbour Post">
        <meta name="Description" content="Work starts\n  soon.">
        <meta name="keywords" content="harbour, Dredging,, harbour">
        <meta name="ContentSource" content="Harbour Wire">
        <meta property="og:image" content="/img/dredger.jpg">
        <link rel="canonical" href="../dredging">""",
        url="https://example.com/news/amp/1",
    )
    assert (found.site_name, found.source) == ("Harbour Post", "Harbour Wire")
    assert (found.description, found.tags) == ("Work starts soon.", ("harbour", "Dredging"))
    assert found.lead_image == "https://example.com/img/dredger.jpg"
    assert found.canonical_url == "https://example.com/news/dredging"
    assert found.provenance == {
        "title": "h1",
        "language": "html",
        "canonical_url": "link",
        **dict.fromkeys(("site_name", "source", "description", "tags", "lead_image"), "meta"),
    }


def test_fields_from_json_ld(story):
    found = story(
        json_ld={
            "@type": "NewsArticle",
            "publisher": {"name": "Harbour Post"},
            "description": "Work starts soon.",
            "keywords": ["harbour", "dredging"],
            "image": [{"@type": "ImageObject", "url": "https://example.com/a.jpg"}],
            "articleBody": "One.\n\nTwo.",
        }
    )
    assert (found.site_name, found.description) == ("Harbour Post", "Work starts soon.")
    assert (found.tags, found.lead_image) == (("harbour", "dredging"), "https://example.com/a.jpg")
    assert found.structured_body == "One.\n\nTwo."


@pytest.mark.parametrize(
    "script",
    [
        '{"@type": "Article", "author": {"name": "Ada Okafor",}, "datePublished": "2021-03-07",}',
        '//<![CDATA[\n{"headline":"A","author":"Ada Okafor","datePublished":"2021-03-07"};\n//]]>',
        '{"headline":"a "b" c","author":{"name":"Ada Okafor"},"datePublished":"2021-03-07"}',
        '[[{"@type":["BlogPosting"],"author":"Ada\nOkafor","datePublished":"2021-03-07"}]]',
    ],
)
def test_broken_json_ld_is_still_read(story, script):
    found = story(json_ld=script)
    assert (found.authors, str(found.published)) == (("Ada Okafor",), "2021-03-07")


@pytest.mark.parametrize("address", ["javascript:alert(1)", "https://example.com/site-logo.png"])
def test_no_script_or_logo_as_lead_image(story, address):
    assert story(head=f'<meta property="og:image" content="{address}">').lead_image is None


@pytest.mark.parametrize("keywords", ["港口，疏浚", "港口 疏浚", "港口、疏浚;"])
def test_chinese_keywords(story, keywords):
    assert story(head=f'<meta name="keywords" content="{keywords}">').tags == ("港口", "疏浚")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("北航道秋季前完成疏浚_港城网_本地", "港城网"),
        ("北航道秋季前完成疏浚_本地", None),
        ("北航道秋季前完成疏浚 | Harbour Post", "Harbour Post"),
    ],
)
def test_site_name_from_the_title(story, title, expected):
    assert story(language="zh", title=title).site_name == expected


ENGLISH = "The harbour board voted to dredge the north channel before the autumn storms arrive."
GERMAN = (
    "Die Fahrrinne wird noch vor den Stürmen im Herbst vertieft, und die Arbeiten sollen sechs "
    "Wochen dauern. Die Fischer hatten darum gebeten, nachdem zwei Boote auf Grund gelaufen waren."
)
FRENCH = (
    "Le chenal sera dragué avant les tempêtes de l'automne, et les travaux dureront six semaines."
)


@pytest.mark.parametrize(
    ("declared", "text", "expected"),
    [
        ("zh_hant_tw", "北航道秋季前完成疏浚", "zh-Hant-TW"),
        ("en", "北航道将用 GPS 定位疏浚", "zh"),
        ("zh-CN", "北航路の浚渫が始まります", "ja"),
        ("", "북쪽 항로 준설", "ko"),
        ("", "Дноуглубление начнётся осенью", "ru"),
        ("bg", "Драгирането започва наесен", "bg"),
        ("de-de", "Die Fahrrinne wird vertieft", "de-DE"),
        ("zh-CN", "The channel will be dredged. " * 20, "en"),
        ("{{ lang }}", ENGLISH, "en"),
        ("en-US", GERMAN, "de"),
        ("", FRENCH, "fr"),
        ("en-GB", ENGLISH, "en-GB"),
        ("en", "Café au lait, croissant", "en"),
        ("nn", "Hamnestyret vedtok å mudre den nordlege leia før hauststormane kjem. " * 3, "nn"),
        ("", "用 pip install requests 安装以后，先运行 python -m pytest 看看结果", "zh"),
        ("", "12 34", None),
    ],
)
def test_language(metadata_of, declared, text, expected):
    assert metadata_of(f'<html lang="{declared}"><p class=text>{text}').language == expected
