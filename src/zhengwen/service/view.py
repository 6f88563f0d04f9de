"""All that the browser page shows, from one extraction. Runs in a worker."""

from __future__ import annotations

import json
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from zhengwen.explain.paths import outline
from zhengwen.explain.report import idle_selectors, report
from zhengwen.page.parsing import as_text, walked_page
from zhengwen.rules import for_page, host_of, rule_as_toml
from zhengwen.service.mending import offers, page_only, with_mends
from zhengwen.service.schema import View
from zhengwen.service.tasks import Submission


def view(submission: Submission) -> bytes:
    choices, given, saved = submission.choices, submission.options, submission.page()
    assert isinstance(choices, View)
    markup = as_text(saved.html, given.encoding, saved.charset)
    url = saved.url or walked_page(markup).base_url
    base, mends, offered = for_page(given, url), choices.mends, []
    if choices.pick:
        with_mends(base, [choices.pick])  # checks a typed selector
        before = walked_page(markup, None, with_mends(base, mends).remove_selectors)
        offered = list(offers(before.document, choices.pick))
        mends = [*mends, offered[0]]

    # The rule goes through a file, as the command would read it.
    host = host_of(url)
    lasting = with_mends(base, [mend for mend in mends if mend.scope != "page"])
    rule = rule_as_toml(host, lasting) if host else ""
    own = replace(given, method="auto") if host else lasting
    if any(mend.scope == "page" for mend in mends):
        own = replace(own, remove_selectors=with_mends(base, mends).remove_selectors)
        source = walked_page(markup, None, base.remove_selectors)
        own = with_mends(own, page_only(source.document, mends))
    with TemporaryDirectory() as folder:
        (rules := Path(folder, "sites.toml")).write_text(rule, "utf-8")
        extraction = replace(submission, options=replace(own, rules=rules)).extraction()

    article = extraction.article
    markdown = article.document(front_matter=choices.front_matter, comments=choices.comments)
    answer: dict[str, object] = {
        "documents": {"markdown": markdown, "json": article.document("json")},
        "report": report(extraction, choices.lang),
        "boxes": outline(extraction.content.shown.page),
        "body": extraction.content.options.body_selector,
        "idle": list(idle_selectors(extraction)),
        "offers": [offer.model_dump() for offer in offered],
        "host": host,
        "rule": rule,
    }
    if submission.was_fetched and isinstance(submission.html, bytes):
        answer["fetched"] = {
            "content": b64encode(submission.html).decode(),
            "url": saved.url,
            "charset": saved.charset or "",
            "fetched_at": given.fetched_at,
        }
    return json.dumps(answer, default=str).encode()
