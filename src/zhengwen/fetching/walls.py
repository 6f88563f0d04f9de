"""Words for what a site may show in place of an article."""

# By `Article.access`.
WALLS = {
    "paywall": "the article is behind a paywall",
    "consent": "the page asks for consent to cookies",
    "login": "the page asks for a login",
    "challenge": "the page is a challenge for robots",
    "gone": "the page says that the article is gone",
}
