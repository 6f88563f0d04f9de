"""What the words beside a date, or the name of its field, say that it is the date of."""

from __future__ import annotations

import re
from functools import lru_cache

PUBLISHED, MODIFIED, DATED = "published", "modified", "dated"
UNRELATED, UNLABELLED = "unrelated", "unlabelled"
REACH = 32

_LABELS = re.compile(
    r"(?P<unrelated>今天是|今日是|当前时间|现在是|现在时间|注册|登录|截止|截至|有效期|失效|废止|实施日期"
    r"|施行|生效|(?:活动|会议|考试|比赛|讲座|举办)(?:时间|日期)"
    r"|报名|成立|出生|开始时间|结束时间|today is|heute ist|joined|member since"
    r"|registered|registriert|expir|deadline|valid |until|retrieved|accessed|abgerufen|\bborn"
    r"|generated|archived|\bbuilt|build (?:date|time)|site (?:last )?updat|构建|本站.{0,4}更新"
    r"|[上下]一[篇条]"
    # The steps of a manuscript or a law, and the activity under a story.
    r"|received|accepted|submitted(?: ?:|$)|adopted|effective|收稿|修回|录用|接受日期|受付|受理"
    r"|eingegangen|eingereicht|angenommen|reçu|accepté|rec[ie]bido|ace(?:ptad|it)o|поступил|принят"
    r"|la(?:st|test) (?:comment|repl|activ|post\b)|letzter? (?:kommentar|antwort)|dernier comm"
    r"|último coment|последний(?! раз)|最[后後新](?:回[复覆帖]|评论|发表))"
    r"|(?P<modified>更新|修改|修订|最后编辑|编辑于|수정|업데이트|updat|modifi|edited|revised|reviewed"
    r"|aktualis|geändert|änderung|bearbeitet|\bstand\b|mise? à jour|actualiz|atualiz|aggiorna"
    r"|bijgewerkt|обновл|измен[её]н|редактир|güncelle)"
    r"|(?P<published>发布|發[布佈表]|发表|发稿|刊登|出版|创建|公開|投稿|配信|掲載|입력|등록|작성|승인"
    r"|publi|posted|written|created|released|veröffentl|erstellt|erschienen|geschrieben|verfasst"
    r"|gepostet|available online|posté|pubblica|опублик|размещ|добавлен|opublik|yayın)"
    r"|(?P<signed>成文|签发|印发|落款|\bsigned|decision)"
    r"|(?P<dated>时间|時間|日期|日付|\bdate|datum|fecha|\bvom\b)"
)
_ENACTED = re.compile(r"\w{0,40}?(?:通[过過]|批准|公布|修正|施行|起实施|生效)(?!\w)")
_PUBLISHED_FIELD = re.compile(
    r"pub(?!lisher)|creat|issued|release|posted|post_?(?:date|time)|first"
)
_MODIFIED_FIELD = re.compile(r"modif|updat|mod_?date|lastmod|revis|edit|change")
_DATE_FIELD = re.compile(r"date|time|publish(?!er)|created|issued|modified|updated|create_at")
_UNRELATED_FIELD = re.compile(
    r"expir|valid|current|server|cache|event|start|end_?(?:date|time)|read|zone|build|generat"
    r"|http-equiv:(?!last)|reply|deploy|comment|birth|prep|cook|total|embargo"
)


def label_before(text: str, start: int, limit: int) -> str:
    """The meaning of the label that ends at `start`, looking no further back than `limit`."""
    return _meaning(text[max(limit, start - REACH) : start])


@lru_cache(maxsize=256)
def _meaning(words: str) -> str:
    label = UNLABELLED
    for match in _LABELS.finditer(words.lower()):
        # In "更新时间" and "Update date" the first word decides.
        if match.lastgroup != DATED or label == UNLABELLED:
            label = match.lastgroup or label
    return label


def is_enacted(text: str, end: int) -> bool:
    """As in "（2020年5月6日市人大常委会通过）", which dates a law and not its page."""
    return _ENACTED.match(text, end) is not None


@lru_cache(maxsize=2048)
def label_of_field(name: str) -> str | None:
    """The meaning of a lower-case meta or attribute name; None if it is no date of the article."""
    if not _DATE_FIELD.search(name) or _UNRELATED_FIELD.search(name):
        return None
    if _MODIFIED_FIELD.search(name):
        return MODIFIED
    return PUBLISHED if _PUBLISHED_FIELD.search(name) else DATED
