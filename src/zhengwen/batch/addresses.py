"""When two addresses are one page."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from turbohtml.extract import normalize_url

# Libraries' lists hold names such as `cid` and `source`, by which some sites tell their articles
# apart. A page fetched twice is a smaller loss than one that is missed.
_TRACKING = re.compile(
    r"(?:(?:utm|mtm)_\w+|(?:fb|g|d|ms|y|tw|tt)clid|[gw]braid|gad_source|_ga|_gl|mc_[ce]id|mkt_tok"
    r"|(?:pk|at|ns|share)_(?:campaign|source|medium|content|kwd|mchannel|linkname|plat|token|from)"
    r"|_hs(?:enc|mi)|igshid|ocid|ncid|cmpid|icid|smid|xtor|wt[._]mc(?:_id)?|ref_src|spm|scm"
    r"|spm_id_from|vd_source|isappinstalled|wfr|hm(?:sr|pl|cu|kw|ci)|bd_vid)(?:=.*)?"
    r"|(?:from|ref|referr?er|source|src)=(?:rss|feed|home|index|list|top|hot|rec|related|sidebar"
    r"|nav|share|newsletter|email|twitter|facebook|weibo|weixin|wechat|timeline|singlemessage"
    r"|groupmessage|pc|wap|app)[\w.-]*",
    re.IGNORECASE,
)
_SESSION = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)


def is_web(name: str | None) -> bool:
    return name is not None and name[:8].lower().startswith(("http://", "https://"))


def page_key(url: str, *, scripted: bool = False) -> str:
    """The same for all spellings of a page. To `scripted` pages, `#/a` and `#/b` are two."""
    address, _, fragment = url.partition("#")
    address, _, query = address.partition("?")
    kept = sorted(part for part in query.split("&") if part and not _TRACKING.fullmatch(part))
    route = fragment if scripted and fragment.startswith(("/", "!")) else ""
    try:
        address = normalize_url(_SESSION.sub("", address))
    except ValueError:
        return url
    return f"{address}?{'&'.join(kept)}#{route}"


def host_of(url: str) -> str:
    try:
        host = (urlsplit(url).hostname or "").encode("idna").decode()
    except ValueError:
        return ""
    return host.removeprefix("www.")
