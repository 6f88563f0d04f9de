"""What a crawl knows of its site: the links to follow, the pages that are one, and their files.

Tasks are taken in by their order, so a crawl decides alike however often it is stopped.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json
from zhengwen.batch.errors import Skipped
from zhengwen.batch.job import Task
from zhengwen.batch.output import mirror, records
from zhengwen.batch.output.journal import Line
from zhengwen.batch.output.shards import SIGHTINGS, shard_name
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import Item
from zhengwen.batch.sources.scope import Scope, url_key
from zhengwen.page.addresses import host_of
from zhengwen.render.markdown import to_markdown
from zhengwen.render.tree import Branch

# Calendars and endless queries say the same again and again. Only so many such pages lead on.
MAX_ALIKE = 12
TABLES = """
-- A link is open until it is planned, or found to be another name of a page.
CREATE TABLE IF NOT EXISTS links (key TEXT UNIQUE, url, task, open DEFAULT 1);
CREATE INDEX IF NOT EXISTS to_follow ON links (open) WHERE open = 1;
CREATE TABLE IF NOT EXISTS gists (gist, page, PRIMARY KEY (gist, page)) WITHOUT ROWID;
-- The keys and digests that stand for a page, which goes by the address that was first asked for.
CREATE TABLE IF NOT EXISTS names (name TEXT PRIMARY KEY, page) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS files (page TEXT UNIQUE, folded UNIQUE, path, task, title, anchors);
"""


class Site:
    """Its tables are in the ledger's database."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.dead_ends = 0  # the pages of this run whose new links were not followed

    def add_links(self, links: Iterable[tuple[str, str]], task: int = -1) -> None:
        rows = ((key, url, task) for key, url in links)
        self._db.executemany("INSERT OR IGNORE INTO links (key, url, task) VALUES (?, ?, ?)", rows)

    def open_links(self) -> Iterator[tuple[int, str]]:
        """Each with its number, in the order in which they were found."""
        self._db.execute(
            "UPDATE links SET open = 0 WHERE open = 1 AND "
            "(key IN (SELECT key FROM pages) OR key IN (SELECT name FROM names))"
        )
        return self._db.execute("SELECT rowid, url FROM links WHERE open = 1 ORDER BY rowid")

    def found(self) -> int:
        return int(self._one("SELECT max(rowid) FROM links") or 0)

    def take(self, task: Task, notes: dict[str, Any]) -> None:
        """Learn from a page's sighting. To do so twice changes nothing."""
        self.add_links(notes.get("links", ()), task.number)
        asked = task.pieces[notes["part"]].url
        if "gist" in notes and self._leads_on(asked, notes["gist"]):
            self._db.execute("INSERT OR IGNORE INTO gists VALUES (?, ?)", (notes["gist"], asked))
        page = notes.get("copy_of") or asked
        names = ((name, page) for name in notes.get("names", ()))
        self._db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", names)
        if file := notes.get("file"):
            latest = (task.number, file["title"], json.dumps(file["anchors"]))
            self._db.execute(
                "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?) "
                "ON CONFLICT (page) DO UPDATE SET task = ?4, title = ?5, anchors = ?6",
                (page, mirror.folded(file["path"]), file["path"], *latest),
            )

    def lines(self, task: Task, lines: Iterable[Line]) -> Iterator[Line]:
        """With skip records for pages that came before, and a file of its own for each other."""
        for line in lines:
            notes, piece = line.notes, task.pieces[line.notes["part"]]
            if "links" in notes:
                self._keep_new_links(task.number, piece.url, notes)
            query = "SELECT page FROM names WHERE name = ?"
            pages = (self._one(query, name) for name in notes.get("names", ())[:3])
            if (first := next(filter(None, pages), piece.url)) != piece.url:
                item = Item(piece.file, piece.start, piece.url, None)
                reason = Skipped(f"this is the same page as {first}", "duplicate")
                notes = {name: notes[name] for name in ("part", "links", "gist", "names")}
                notes |= {"history": {}, "copy_of": first}
                line = Line("skipped", notes, [json_line(records.no_result(item, reason))])
            elif file := notes.get("file"):
                file["path"] = self._free_path(piece.url, file["path"])
                line.records[0] = json_line(parse_json(line.records[0]) | {"path": file["path"]})
            self.take(task, notes)
            yield line

    def _keep_new_links(self, task: int, page: str | None, notes: dict[str, Any]) -> None:
        known = "SELECT 1 FROM links WHERE key = ? AND task != ?"
        notes["links"] = [link for link in notes["links"] if not self._one(known, link[0], task)]
        if notes["links"] and not self._leads_on(page, notes["gist"]):
            notes["links"] = []
            self.dead_ends += 1

    def _leads_on(self, page: str | None, gist: str) -> bool:
        others = self._one("SELECT count(*) FROM gists WHERE gist = ? AND page != ?", gist, page)
        return bool(others < MAX_ALIKE)

    def _free_path(self, page: str | None, wish: str) -> str:
        path = self._one("SELECT path FROM files WHERE page = ?", page)
        paths = (f"{wish[:-3]}-{n}.md" if n > 1 else wish for n in count(1))
        taken = "SELECT 1 FROM files WHERE folded = ?"
        return str(path or next(p for p in paths if not self._one(taken, mirror.folded(p))))

    def write_files(self, state: State, scope: Scope) -> None:
        """Bring the links of every Markdown file up to date, and list the files in llms.txt."""

        @lru_cache(1024)
        def find(key: str) -> tuple[str, dict[str, str]] | None:
            query = "SELECT path, anchors FROM names JOIN files USING (page) WHERE name = ?"
            row = self._db.execute(query, (key,)).fetchone()
            return row and (row[0], json.loads(row[1]))

        latest = "SELECT task FROM files WHERE folded = ?"
        for (task,) in self._db.execute("SELECT DISTINCT task FROM files"):
            for row in state.rows(shard_name(SIGHTINGS, task)):
                file = row.get("file")
                if file and self._one(latest, mirror.folded(file["path"])) == task:
                    text = scope.shown(mirror.linked(file, find).encode())
                    if storage.read(state.path(file["path"])) != text:
                        state.write(file["path"], [text], durable=False)
        if self._one("SELECT 1 FROM files"):
            start = "SELECT title FROM names JOIN files USING (page) WHERE name = ?"
            name = self._one(start, url_key(scope.first, scope.scripted))  # a filter may skip it
            name = name or os.path.basename(scope.saved_in or "") or host_of(scope.root)
            head = to_markdown(Branch("", [Branch("h2", [name]), Branch("h3", ["Pages"])]))
            with state.writing("llms.txt") as listing:
                listing.write(f"{head[1:]}\n\n".replace("\n###", "\n##").encode())
                for title, path in self._db.execute("SELECT title, path FROM files ORDER BY path"):
                    listing.write(f"{mirror.list_line(title, path)}\n".encode())

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row and row[0]
