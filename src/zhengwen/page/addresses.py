"""When two addresses are one page."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote_to_bytes, urlsplit

from turbohtml.extract import normalize_url

# Libraries' lists hold names such as `cid` and `source`, by which some sites tell their articles
# apart. A page fetched twice is a smaller loss than one that is missed.
_CHANNEL = (
    r"(?:rss|feed|home|homepage|index|list|top|hot|rec|related|sidebar|nav|share|newsletter|email"
    r"|twitter|facebook|weibo|weixin|wechat|timeline|singlemessage|groupmessage|pc|wap|app)"
)
_NOT_OF_THE_PAGE = re.compile(
    r"(?:(?:utm|mtm)_\w+|(?:fb|g|d|ms|y|tw|tt)clid|[gw]braid|gad_source|_ga|_gl|mc_[ce]id|mkt_tok"
    r"|(?:pk|at|ns|share)_(?:campaign|source|medium|content|kwd|mchannel|linkname|plat|token|from)"
    r"|_hs(?:enc|mi)|igshid|ocid|ncid|cmpid|icid|smid|xtor|wt[._]mc(?:_id)?|ref_src|spm|scm"
    r"|spm_id_from|vd_source|isappinstalled|wfr|hm(?:sr|pl|cu|kw|ci)|bd_vid"
    r"|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=.*"
    rf"|(?:from|ref|referr?er|source|src)={_CHANNEL}(?:[_.-]{_CHANNEL})*",
    re.IGNORECASE,
)
# These names also serve for a story's id. A session's is a random token beside what names the page.
_LIKE_A_SESSION = re.compile(r"(?:sid|sessid|session_?id)=(?=\d*[a-z])[0-9a-z]{6,}", re.IGNORECASE)
_NAMES_A_PAGE = re.compile(r"\d|[a-z][-_][a-z]+[-_][a-z]|\.s?html?$", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r"(?i:;jsessionid=[^/]*)|/\((?:[A-Z]\([\w-]+\))+\)(?=/)")
_FOLDER_ENDING = re.compile(r"/(?:(?:index|default)\.(?:[sxj]?html?|php|aspx?|jsp))?$", re.I)


def page_key(url: str, *, scripted: bool = False) -> str:
    """The same for all spellings of a page. To `scripted` pages, `#/a` and `#/b` are two.

    The scheme, a login, `www.`, a folder's `index.html` or last slash, escapes, the order of the
    query, tracking and session ids make no difference. Letter case in the path or query does.
    """
    address, _, fragment = url.partition("#")
    address, _, query = address.partition("?")
    try:
        parts = urlsplit(normalize_url(_SESSION_IN_PATH.sub("", address)))
        path = "/".join(map(_escaped, _FOLDER_ENDING.sub("", parts.path).split("/")))
        fields = (field.replace("+", " ").partition("=") for field in query.split("&") if field)
        pairs = sorted(f"{_escaped(name)}={_escaped(value)}" for name, _, value in fields)
    except ValueError:
        return url
    pairs = [pair for pair in pairs if not _NOT_OF_THE_PAGE.fullmatch(pair)]
    rest = [pair for pair in pairs if not _LIKE_A_SESSION.fullmatch(pair)]
    if any(map(_NAMES_A_PAGE.search, (path, *rest))):
        pairs = rest
    site = parts.netloc.rpartition("@")[2].removeprefix("www.")
    route = fragment if scripted and fragment.startswith(("/", "!")) else ""
    return f"{site}{path}?{'&'.join(pairs)}#{route}"


def host_of(url: str) -> str:
    try:
        host = (urlsplit(url).hostname or "").encode("idna").decode()
    except ValueError:
        return ""
    return host.removeprefix("www.")


def _escaped(text: str) -> str:
    return quote(unquote_to_bytes(text), safe="")
