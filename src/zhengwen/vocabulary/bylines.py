"""Names of dates, authors and titles, and of the places where they stand. Bits 17 to 35."""

from zhengwen.vocabulary import parts

DATE = 1 << 17
PUBLISHED = 1 << 18
MODIFIED = 1 << 19
AUTHOR = 1 << 20
BYLINE = 1 << 21
INFO = 1 << 22
TITLE = 1 << 23
SUBTITLE = 1 << 24
LOGO = 1 << 25
SIDEBAR = 1 << 26
MASTHEAD = 1 << 27
NAME = 1 << 28
BIOGRAPHY = 1 << 29
POST = 1 << 30
EVENT = 1 << 31
EDITOR = 1 << 32
LISTING = 1 << 33
USER = 1 << 34
TODAY = 1 << 35

_PUBLISHED = """pubdate pubtime publishdate publishtime postdate posttime createtime createdate
    releasedate datepublished"""
_MODIFIED = "updatetime updatedate datemodified"

IN_NAMES = {
    DATE: f"""date dates time timestamp datetime dateline dateblock timeago datum fecha riqi shijian
        newsdate newstime articledate entrydate addtime {_PUBLISHED} {_MODIFIED}""",
    PUBLISHED: f"published publish pub publication posted postedon created release {_PUBLISHED}",
    MODIFIED: f"modified modify update updated lastupdated edited lastmod revised {_MODIFIED}",
    AUTHOR: """author authors authorname authorinfo authorbox authorlink postauthor articleauthor
        auteur auteurs autor autore autoren autorin autores writer writers creator reporter zuozhe
        contributor contributors""",
    BYLINE: "byline bylines by postedby signature",
    INFO: """meta metas metadata postmeta postmetadata info infos information infobar postinfo
        source sources detail details submitted""",
    TITLE: """title titles tit titel titre titulo titolo headline heading subject biaoti bt
        pagetitle posttitle newstitle arttitle articletitle maintitle entrytitle""",
    SUBTITLE: """subtitle subhead subheader subheading subheadline kicker overline topline eyebrow
        dek dachzeile""",
    LOGO: "logo logos toplogo brand branding site sitename sitetitle blogname blogtitle",
    SIDEBAR: "sidebar sidebars side sidepanel sidenav aside secondary rail",
    MASTHEAD: """masthead topbar nav navi navbar navigation subnav topnav mainnav menu menus submenu
        mainmenu topmenu crumb crumbs breadcrumb breadcrumbs""",
    NAME: "name names fn nick nickname username authorname",
    BIOGRAPHY: "bio biography description descr about job role position",
    POST: "post posts postbody blogpost article articles entry hentry story news postmetadata",
    EVENT: "event events calendar deadline expired expires",
    EDITOR: "editor reviewer reviewed checker",
    LISTING: "list lists listing newslist card cards item items widget widgets archive archives",
    USER: "user users username userinfo nick nickname member profile poster",
    TODAY: "today todays currentdate currenttime nowtime localtime",
}

# What the ranking of titles, dates and authors calls each cue. Users' models hold these names.
RANKED_AS = {
    DATE: "date",
    PUBLISHED: "published",
    MODIFIED: "modified",
    AUTHOR: "author",
    BYLINE: "byline",
    INFO: "info",
    TITLE: "title",
    SUBTITLE: "subtitle",
    LOGO: "logo",
    parts.COMMENT: "comment",
    parts.RELATED: "related",
    SIDEBAR: "sidebar",
    parts.FOOT: "footer",
    MASTHEAD: "masthead",
    parts.CAPTION: "caption",
    NAME: "name",
    BIOGRAPHY: "biography",
    POST: "post",
    EVENT: "event",
    EDITOR: "editor",
    LISTING: "listing",
    USER: "user",
    TODAY: "today",
}
