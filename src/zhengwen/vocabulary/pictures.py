"""Names of pictures and of the boxes around them. Bits 36 to 48."""

LOGO = 1 << 36
ICON = 1 << 37
AVATAR = 1 << 38
QR_CODE = 1 << 39
ADVERT = 1 << 40
TEASER = 1 << 41
AUTHOR = 1 << 42
CHROME = 1 << 43
GALLERY = 1 << 44
CAPTION = 1 << 45
CREDIT = 1 << 46
PLAYER = 1 << 47
EMBED = 1 << 48

IN_NAMES = {
    LOGO: "logo logos favicon",
    ICON: """icon icons ico emoji emojis emoticon emoticons smiley smilies sprite btn button buttons
        badge badges arrow divider separator bullet""",
    AVATAR: "avatar avatars gravatar touxiang userpic headimg headshot",
    QR_CODE: "qr qrcode ewm erweima",
    ADVERT: """ad ads adv advert adverts advertisement advertising adsbygoogle adserver pagead dfp
        gg guanggao affiliate""",
    TEASER: """related relate relatedposts recommend recommended recommendations recirc popular
        trending teaser teasers teaserimage tuijian xiangguan yarpp outbrain taboola prev next""",
    AUTHOR: """author authors autor autoren auteur byline bio contributor columnist profile userinfo
        postprofile signature""",
    CHROME: """share sharing sharedaddy fenxiang reward dashang promo newsletter subscribe signup
        sponsor sponsored cta donate comments commentlist sidebar breadcrumb breadcrumbs navbar
        toolbar footer""",
    GALLERY: "gallery slide slides slider slideshow carousel swiper album",
    CAPTION: """caption captions figcaption imagecaption imgcaption photocaption thumbcaption
        mediacaption picturecaption captiontext gallerytext cutline bildunterschrift tushuo""",
    CREDIT: "credit credits legend legende",
    PLAYER: "player players video videos videoplayer audio podcast",
    EMBED: """embed embeds embedded episode maps map chart charts visualisation visualization
        slideshow gist""",
}
