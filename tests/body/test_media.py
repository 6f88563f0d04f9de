import pytest

from zhengwen.article import Image

TEXT = "<p>The ferry made its last crossing on Tuesday, after forty-one years on the river.</p>"
HEADLINE = "<h1>Last ferry</h1>"
PHOTO = "https://example.com/photo.jpg"
IMG = "<img src=/photo.jpg>"
BLANK = "data:image/gif;base64,R0lGOD"


def urls(body):
    return [image.url for image in body.images]


@pytest.mark.parametrize(
    "markup",
    [
        f"<img src='{BLANK}' data-src=/photo.jpg width=1 height=1>",
        "<img src=/blank.gif data-original=//example.com/photo.jpg>",
        "<img src=/static/none.gif zoomfile=../photo.jpg>",
        "<img src=/img/lazy-placeholder.png data-echo=/photo.jpg>",
        "<img src=/small.jpg srcset='/w_1,h_1/a.jpg 300w, /photo.jpg 1200w,/b.jpg 600w'>",
        f"<img srcset='{BLANK}' data-srcset='/a.jpg, /photo.jpg 2x'>",
        "<img src=/photo.jpg data-src='/{width}/photo.jpg'>",
        f"<a href=/photo.jpg><img src='{BLANK}'></a>",
        "<picture><source srcset=/photo.jpg><img></picture>",
        f"<img src=/blurred.jpg><noscript>{IMG}</noscript>",
        f"<img data-src=/photo.jpg><noscript>{IMG}</noscript>",
        f"{IMG}<noscript><img src=/t?id=1 width=1 height=1></noscript>",
        f"<amp-img src=/photo.jpg>{IMG}</amp-img>",
        f"{IMG}<img src=/photo-300x200.jpg>",
        f"<a href=/full.jpg>{IMG}</a>",
        f"<figure role=presentation><div><img src=/60/p.jpg?q=20 role=presentation></div>"
        f"<img width=700 role=presentation><noscript>{IMG}</noscript></figure>",
        f"<figure><img src=/tiny.jpg aria-hidden=true>{IMG}</figure>",
        f"<figure><button class=zoom-button>{IMG}</button></figure>",
        f"<figure><img src='/p.jpg?w=30'>{IMG}</figure>",
        f"<div class=btn role=button>{IMG}</div>",
        "<div class=delayed data-src=/photo.jpg></div>",
        "<img src=\\photo.jpg>",
    ],
)
def test_the_real_picture_comes_once(render, markup):
    body = render(TEXT + markup + TEXT)
    assert urls(body) == [PHOTO]
    assert f"\n\n![]({PHOTO})\n\n" in body.markdown


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<img src=/a.gif width=1 height=1>", "a tracking pixel or a spacer"),
        ("<img src=/a.png style='width: 16px'>", "an icon"),
        ("<img src=/icons/print.png>", "an icon"),
        (f"<div class=video-player>{IMG}</div>", "a player's poster"),
        (f"{IMG}<p data-drop>关注公众号：青禾财经</p>", "a QR code"),
        (
            f"<div data-drop>{IMG}<h3><a href=/b>Six walks that end at a bakery</a></h3></div>",
            "the thumbnail of another story",
        ),
        ("<img src=/u/7.jpg class=userAvatar>", "an avatar"),
        ("<img src=/a.jpg alt=公众号二维码>", "a QR code"),
        (f"{IMG}<p data-drop>长按识别，关注我们</p>", "a QR code"),
        ("<a href=//shop.example><img src=/a.jpg width=728 height=90></a>", "an advert"),
        (f"<div class=related-posts>{IMG}</div>", "the thumbnail of another story"),
        (
            f"<div data-drop><a href=/b>{IMG}</a><a href=/b>Six walks to a bakery</a></div>",
            "the thumbnail of another story",
        ),
        (f"<div style='display:none'>{IMG}</div>", "hidden"),
        (f"{IMG}{TEXT}{IMG}{TEXT}{IMG}", "a decoration that the page repeats"),
        ("<iframe src=//g.example/r?site=1></iframe>", "a frame that is no player"),
        ("<iframe src=//ads.example/video allowfullscreen></iframe>", "a frame that is no player"),
    ],
)
def test_furniture_is_dropped_with_its_reason(render, markup, reason):
    body = render(TEXT + markup + TEXT)
    assert "<img" not in body.html and "<iframe" not in body.html
    assert set(body._content.media.verdicts.values()) == {(False, reason)}


def test_a_picture_about_a_logo_stays(render):
    assert urls(render(f"{TEXT}<img src=/the-club-shows-its-new-logo.jpg>{TEXT}"))


def test_a_logo_counts_only_within_the_text(render):
    logo = "<div><img src=/acme_logo.png></div>"
    assert urls(render(TEXT + logo + TEXT))
    assert not urls(render(TEXT + logo, above=HEADLINE + logo))


def test_a_credit_is_no_teaser(render):
    figure = f"<figure><a href=/p/7>{IMG}</a><figcaption><a href=%s>Six walks to a bakery</a>"
    assert urls(render(f"{TEXT}{figure % '/ann'}</figure>{TEXT}"))
    assert not urls(render(f"{TEXT}{figure % '/p/7'}</figure>{TEXT}"))


def test_only_a_figure_joins_from_below_the_container(render):
    assert urls(render(TEXT * 2, below=f"<figure>{IMG}</figure>")) == [PHOTO]


def test_a_small_square_below_the_text_goes(render):
    assert not urls(render(f"{TEXT * 2}<div><img src=/7.jpg width=240 height=240></div>"))


def test_icons_that_say_something_stay(render):
    tick = "<img src=/icons/tick.png width=16 alt=Yes>"
    table = f"<table><tr><th>Line<th>Bikes<tr><td>A<td>{tick}<tr><td>B<td>{tick}</table>"
    assert render(TEXT + table).markdown.count("![Yes]") == 2
    assert "![Yes]" in render(f"{TEXT}<p>Press {tick} to go on.</p>").markdown


def test_a_repeated_picture_stands_where_it_has_a_caption(render):
    figure = f"<figure>{IMG}<figcaption>Dusk</figcaption></figure>"
    body = render(TEXT + figure + TEXT, above=HEADLINE + IMG)
    assert body.images == (Image(PHOTO, "", "Dusk"),)


def test_a_picture_about_scanning_stays(render):
    assert urls(render(f"{TEXT}{IMG}<p data-drop>图为市民扫描二维码乘车</p>{TEXT}"))


def test_only_the_lead_image_joins_from_outside(render):
    body = render(
        TEXT * 2,
        above=f"<img src=/masthead.jpg>{HEADLINE}<p>By Ann</p><div>{IMG}</div>",
        below="<div><img src=/other.jpg></div>",
    )
    assert urls(body) == [PHOTO]


def test_a_pinned_body_takes_no_picture_from_outside(render):
    body = render(TEXT + IMG, above=f"{HEADLINE}<img src=/lead.jpg>", body_selector="#story")
    assert urls(body) == [PHOTO]


def test_a_named_lead_image_above_the_headline(render):
    assert urls(render(TEXT, above=IMG + HEADLINE, lead_image=PHOTO)) == [PHOTO]


def test_a_headline_with_pictures_alone(render):
    assert urls(render("<img src=/photo.jpg width=900>", above=HEADLINE)) == [PHOTO]


def test_hidden_slides_of_a_gallery_stay(render):
    slides = f"<ul class=gallery><li>{IMG}<li hidden><img data-src=/two.jpg></ul>"
    body = render(TEXT + slides + TEXT)
    assert len(body.images) == 2
    assert "<li" not in body.html


@pytest.mark.parametrize(
    ("markup", "caption"),
    [
        (
            f"<figure>{IMG}<button data-drop>Zoom</button><figcaption>%s</figcaption></figure>",
            "Dusk",
        ),
        (f"<figure><noscript>{IMG}</noscript>{IMG}<figcaption>%s</figcaption></figure>", "Dusk"),
        (f"<figure itemid={PHOTO}><div></div><figcaption>%s</figcaption></figure>", "Dusk"),
        (f"<figure><figcaption>%s</figcaption>{IMG}</figure>", "Dusk"),
        (f"<div>{IMG}<p class=wp-caption-text data-drop>%s</p></div>", "Dusk"),
        (f"<p>{IMG}</p><p data-drop>%s</p>", "黄昏中的轮渡。记者 王明 摄"),
        (f"<p>{IMG}</p><p data-drop align=center>%s</p>", "黄昏中的轮渡"),
    ],
)
def test_a_caption_comes_once_and_goes_with_its_picture(render, markup, caption):
    page = TEXT + markup % caption + TEXT
    body = render(page)
    assert body.images == (Image(PHOTO, "", caption),)
    assert f"<figcaption>{caption}</figcaption>" in body.html
    assert (body.markdown.count(caption), body.text.count(caption)) == (1, 0)
    assert caption not in render(page, images=False).html


def test_a_selected_caption_outlives_its_picture(render):
    page = f"{TEXT}<p>{IMG}</p><p>图为轮渡</p>{TEXT}"
    assert render(page).html.count("图为轮渡") == 1
    assert "<p>图为轮渡</p>" in render(page, images=False).html


@pytest.mark.parametrize(
    ("markup", "tag", "url"),
    [
        ("<video><source src=/a.mp4>No video</video>", "video", "https://example.com/a.mp4"),
        ("<audio src=/a.mp3></audio>", "audio", "https://example.com/a.mp3"),
        ("<iframe data-src=//v.example/embed/7></iframe>", "iframe", "https://v.example/embed/7"),
        ("<lite-youtube videoid=x7></lite-youtube>", "iframe", "https://www.youtube.com/embed/x7"),
    ],
)
def test_players(render, markup, tag, url):
    body = render(TEXT + markup + TEXT)
    assert f'<{tag} src="{url}"' in body.html
    assert f"<{url}>" in body.markdown
    assert url not in render(TEXT + markup + TEXT, videos=False).html


@pytest.mark.parametrize(
    "markup",
    [
        "<div class=separator><a href=/full.jpg><img src=/photo.jpg width=200></a></div>",
        "<aside><img src=/photo.jpg width=600></aside>",
        f"<div class=image-and-video>{IMG}</div>",
        "<a href=/full.jpg><img src=/photo.jpg class=gg></a>",
        f"<p>{IMG}<img src=/night.jpg class='hidden dark:block'></p>",
        "<object data=/photo.jpg>A chart</object>",
        "<p><img src=/photo.jpg class=button alt='The save button'></p>",
    ],
)
def test_pictures_that_only_look_like_furniture(render, markup):
    assert urls(render(TEXT + markup + TEXT)) == [PHOTO]


def test_a_closing_picture_may_link_to_a_page_of_its_own(render):
    linked = TEXT + "<p><a href={}><img src=/photo.jpg width=600></a></p>"
    assert urls(render(linked.format("/story/attachment/photo/"))) == [PHOTO]
    assert urls(render(linked.format("/shop/"))) == []


def test_a_picture_in_a_sentence_keeps_the_spaces_around_it(render):
    assert render(f"<p>Press {IMG} twice.</p>").markdown == f"Press ![]({PHOTO}) twice."


def test_a_picture_that_shares_its_link_with_the_next_line_is_a_teaser(render):
    card = f"<figure><a href=/other>{IMG}</a></figure><p data-drop><a href=/other>Bridge opens</a>"
    assert urls(render(TEXT + card + TEXT)) == []


def test_a_closing_picture_may_stand_in_the_wrapper_of_the_text(render):
    assert urls(render(f"<div>{TEXT * 2}</div><div>{IMG}</div>", below=TEXT)) == [PHOTO]


def test_a_picture_about_loading_is_no_placeholder(render):
    url = "https://example.com/7-fetching-the-lazy-loaded-scripts.jpg"
    assert urls(render(f"{TEXT}<img src={url}><img src=/ajax-loader.gif>{TEXT}")) == [url]
