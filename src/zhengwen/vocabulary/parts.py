"""Words that hint at the part of a page, in class names and in text. Bits 0 to 16.

The model learns its own words from the corpus. These carry over to languages and sites that the
corpus lacks, and give dropped blocks their roles. Users' models read these bits, so none may
change its meaning.
"""

COMMENT = 1 << 0
RELATED = 1 << 1
SHARE = 1 << 2
MENU = 1 << 3
FOOT = 1 << 4
ADVERT = 1 << 5
BYLINE = 1 << 6
CAPTION = 1 << 7
CREDIT = 1 << 8
SIGN_UP = 1 << 9
CONTENT = 1 << 10
TITLE = 1 << 11
SIDE = 1 << 12
POST = 1 << 13
LEAD = 1 << 14
NOTE = 1 << 15
BITS = 16  # that the model reads
NAVIGATION = 1 << 16  # a long list of short links under such a name is not even read
WHEN = 1 << 17  # only in text: a word that tells the time

# Whole words of a class or id, as split at hyphens, digits and capitals.
IN_NAMES = {
    COMMENT: """comment comments commentlist cmt disqus discussion respond pinglun kommentar
        kommentare commentaires comentarios reviews""",
    RELATED: """related relate recommend recommended recommendations recirc popular trending
        teaser teasers more hot rank xiangguan tuijian similar next prev previous readmore
        latest recent""",
    SHARE: "share sharing sharedaddy social fenxiang like likes follow print tools toolbar qrcode",
    MENU: """nav navbar navigation menu breadcrumb breadcrumbs crumb crumbs pagination pager paging
        tabs toc tags tag categories dropdown""",
    FOOT: "footer foot ft copyright disclaimer legal statement shengming disclosure bottom",
    ADVERT: "ad ads adv advert advertisement advertising sponsor sponsored promo banner gg dfp cta",
    BYLINE: """byline author authors bio meta date time timestamp published posted dateline info
        pubtime zuozhe""",
    CAPTION: "caption captions figcaption cutline credit credits photo picture pic img image",
    CREDIT: "editor source origin laiyuan bianji zrbj",
    SIGN_UP: """newsletter subscribe subscription signup login register paywall cookie cookies
        consent gdpr modal popup overlay donate""",
    CONTENT: """content article body text txt entry story prose richtext zhengwen detail zoom
        artibody markdown paragraph""",
    TITLE: "title headline heading tit header head",
    SIDE: "sidebar side aside widget widgets rail secondary",
    POST: "post posts message reply replies answer thread topic floor forum bbs question",
    LEAD: "lead lede standfirst dek deck subtitle summary abstract excerpt intro description",
    NOTE: "footnote footnotes endnotes references reflist fn",
    NAVIGATION: """nav navs navi navbar navbars navbox navigation navigator navlist navlinks navmenu
        mainnav subnav topnav sitenav sidenav leftnav globalnav gnav meganav menu menus menubar
        mainmenu submenu topmenu sidemenu leftmenu megamenu mobilemenu dropdown footer subfooter
        prefooter""",
}

# Single words, or pairs of Chinese and Japanese characters.
IN_TEXT = {
    COMMENT: """comment comments reply replies kommentar kommentare commentaire commentaires
        comentarios комментарии 评论 留言 跟帖 回复 評論 回覆 댓글""",
    RELATED: """related recommended trending popular previous next weiterlesen lesen lire aussi
        también leia leggi читайте также 相关 推荐 热门 排行 延伸 精选 往期 一篇 猜你 相關 推薦 熱門
        関連 관련""",
    SHARE: """share tweet facebook twitter whatsapp linkedin pinterest instagram telegram teilen
        partager compartir поделиться 分享 扫码 扫一 维码 众号 收藏 点赞 打印 转发 长按 공유""",
    MENU: """home menu tags tagged category categories startseite 首页 返回 一页 位置 标签 键词
        字号 关闭 首頁 標籤""",
    FOOT: """copyright rights reserved privacy terms disclaimer impressum datenschutz droits
        derechos 版权 声明 免责 转载 授权 侵权 不代 仅供 立场
        版權 聲明 轉載 転載 무단""",
    ADVERT: """advertisement sponsored affiliate anzeige werbung publicité publicidad реклама 广告
        廣告 広告 광고""",
    BYLINE: """by published updated posted author von autor par por автор 作者 记者 发布 时间 日期
        浏览 点击 記者 發布 기자""",
    CAPTION: """photo photograph image credit getty foto bild фото 图为 供图 料图 图片 摄影 图源
        圖為 圖片 写真 사진""",
    CREDIT: """source editing reporting quelle fuente источник 编辑 责编 来源 校对 审核 监制 原标
        編輯 責編 來源""",
    SIGN_UP: """subscribe newsletter newsletters sign login register cookies donate inbox abonnieren
        anmelden abonnez suscríbete 登录 注册 订阅 下载 户端 关注 訂閱""",
    WHEN: """ago yesterday today gestern heute vor hace hier назад вчера temu geleden jan feb mar
        apr jun jul aug sep sept oct nov dec january february march april june july august september
        october november december 秒前 钟前 鐘前 分前 时前 時前 間前 天前 日前 周前 週前 月前 年前
        昨天 前天 今天 刚刚""",
}
