"""Title, dates, authors and the other facts about an article."""
