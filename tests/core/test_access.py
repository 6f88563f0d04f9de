import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zhengwen import extract
from zhengwen.vocabulary.walls import has

STORY = [
    "The harbour board voted to dredge the north channel before the autumn storms arrive, and the "
    "work should take six weeks if the weather holds.",
    "Fishing crews have asked for it since two boats ran aground at low water, although oyster "
    "growers fear the silt that it will stir up.",
    "The spoil will be used to raise the sea wall along the eastern marsh, where the spring tides "
    "came over the road twice last year.",
]
CHINESE_STORY = [
    "港务部门决定在秋季风暴来临之前疏浚北航道，如果天气允许，整个工程预计需要六个星期。",
    "自从两条渔船在低潮时搁浅以后，船员们一直在呼吁清淤，养殖户则担心泛起的泥沙影响收成。",
]
PAID = json.dumps({"@type": "NewsArticle", "headline": "x", "isAccessibleForFree": "False"})
PAID = f'<script type="application/ld+json">{PAID}</script>'


def page(inside, title="Harbour Post", head=""):
    menu = '<nav><a href="/">Home</a> <a href="/local">Local</a> <a href="/sea">Sea</a></nav>'
    return f"<html><head><title>{title}</title>{head}</head><body>{menu}{inside}</body></html>"


def story(paragraphs, after="", head="", title="North channel to be dredged"):
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    return page(f"<article><h1>{title}</h1><div>{body}</div>{after}</article>", title, head)


@pytest.mark.parametrize(
    ("paragraphs", "notice"),
    [
        (STORY[:1], "Subscribe now to continue reading."),
        (STORY[:2], "This story is for subscribers only."),
        (STORY[:2], "Create a free account to read the full article."),
        (STORY[:2], "Jetzt weiterlesen mit dem Digital-Abo"),
        (STORY[:2], "Il vous reste 64 % de cet article à lire. Abonnez-vous."),
        (STORY[:2], "Suscríbete para seguir leyendo"),
        (STORY[:2], "Чтобы дочитать статью, оформите подписку"),
        (STORY[:1], "You have reached your limit of free articles"),
        (STORY[:1], "This post is for paid subscribers"),
        (STORY[:1], "Contenuto riservato agli abbonati"),
        (STORY[:1], "Il reste 72% de l’article à découvrir.<br>Déjà abonné ? Connectez-vous"),
        (CHINESE_STORY, "以下内容为付费内容，VIP会员可免费阅读"),
        (CHINESE_STORY, "本文共计2310字，订阅后继续阅读"),
        (CHINESE_STORY, "剩余80%内容，开通会员后可查看"),
        (CHINESE_STORY, "登录后阅读全文"),
        (CHINESE_STORY, "この記事は有料記事です。残り1204文字"),
    ],
)
@pytest.mark.parametrize("markup", ['<div class="gate"><p>{}</p></div>', "<section>{}</section>"])
def test_a_paywall_keeps_its_teaser(paragraphs, notice, markup):
    article = extract(story(paragraphs, markup.format(notice)))
    assert article.access == "paywall"
    assert paragraphs[0] in article.text
    assert notice not in article.text


def test_a_paid_story_that_trails_off_is_cut_short():
    assert extract(story([STORY[0], STORY[1][:90] + "…"], head=PAID)).access == "paywall"


@pytest.mark.parametrize(
    ("access", "title", "lines"),
    [
        ("challenge", "Just a moment...", ["Enable JavaScript and cookies to continue"]),
        ("challenge", "example.com", ["Verify you are human by completing the action below."]),
        (
            "challenge",
            "Making sure you're not a bot!",
            [
                "The administrator of this website has set up a check to protect the server "
                "against companies that scrape it, which causes downtime for everyone.",
                "Your browser will now solve a small puzzle, which takes a few seconds and costs "
                "next to nothing unless it is done a million times over.",
                "You must enable JavaScript to get past it. Mascot drawn by Ada Okafor.",
            ],
        ),
        ("challenge", "验证", ["当前环境异常，完成验证后即可继续访问。"]),
        ("challenge", "Ой!", ["Подтвердите, что вы не робот"]),
        ("challenge", "Sorry", ["We think that you might be a bot. Solve this to prove not."]),
        ("challenge", "请稍候", ["正在检查您的浏览器，请稍候……"]),
        ("gone", "港城网", ["很抱歉，您要查看的稿件已被撤回。"]),
        ("gone", "Harbour Post", ["This story has been taken down by its author."]),
        ("login", "提示", ["对不起，游客无权访问，请登录或注册。"]),
        ("consent", "Aviso", ["Para seguir navegando debes aceptar las cookies."]),
        ("gone", "404", ["Sorry, we looked everywhere."]),
        ("gone", "Harbour Post", ["The page you are looking for has moved or never existed."]),
        ("gone", "Uferblatt", ["Dieser Artikel ist leider nicht mehr verfügbar."]),
        ("gone", "港城网", ["该内容已被发布者删除"]),
        ("gone", "港新聞", ["お探しのページは見つかりませんでした。"]),
        ("login", "Forum", ["You must be logged in to view this page."]),
        ("login", "论坛", ["抱歉，本版块只对会员开放，请先登录后再继续浏览。"]),
        ("login", "Forum", ["Vous devez être connecté pour accéder à cette page."]),
        (
            "consent",
            "Before you go on",
            [
                "We and our partners use cookies to store information on your device and to show "
                "personalised adverts, for which we need your consent.",
                "Choose Accept to agree, or manage your privacy settings at any time.",
            ],
        ),
        (
            "consent",
            "Uferblatt",
            [
                "Wir und unsere Partner verwenden Cookies, um Inhalte und Werbung anzupassen.",
                "Ihre Einwilligung können Sie jederzeit in der Datenschutzerklärung widerrufen.",
            ],
        ),
    ],
)
def test_a_wall_is_named_and_gives_no_body(access, title, lines):
    article = extract(page(f"<main>{''.join(f'<p>{line}</p>' for line in lines)}</main>", title))
    assert (article.access, article.text) == (access, "")


@pytest.mark.parametrize(
    "markup",
    [
        story(STORY, head=PAID),
        story(STORY, "<div>Subscribe to our newsletter for the week's stories.</div>"),
        story(STORY, "<div>You must be logged in to post a comment.</div>"),
        story(STORY, "<div>We use cookies to improve this site. Accept all</div>"),
        story(CHINESE_STORY, "<div>登录后才能发表评论</div>"),
        story([*STORY, "Many readers leave when a site tells them to subscribe to keep reading."]),
        story([*STORY[:2], "The notice read “Subscribe to continue reading”, and nobody did."]),
        story(STORY, title="Why your readers see Page not found, and how to mend it"),
        story(["经研究决定，任命王芳为港务局副局长，试用期一年。"], title="任免通知"),
        story(["2021-03-07", "经核实，三篇不实文章现已下架，特此通告。"], title="处理通告"),
    ],
    ids=range(10),
)
def test_a_whole_story_is_open(markup):
    article = extract(markup)
    assert article.access == "open"
    assert article.text


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("ab 付𠀀", max_size=12), st.lists(st.text("ab 付𠀀", max_size=5), max_size=4))
def test_the_quick_search_for_phrases_finds_what_a_plain_one_does(text, listed):
    assert has(text, tuple(listed)) == any(phrase in text for phrase in listed)
