"""How well and how fast reprints are found: python -m benchmarks.reprints [--corpus DIR]"""

from __future__ import annotations

import argparse
import random
import re
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from zhengwen.batch.output.review import TABLES, Review
from zhengwen.content.fingerprint import fingerprint, particulars
from zhengwen.render.words import count_words
from zhengwen.training.corpus import read_corpus

ROOT = Path(__file__).resolve().parent.parent
MIN_WORDS = 100
_WORD = re.compile(r"[\u3041-\u9fff]|[^\s\u3041-\u9fff]+")


@contextmanager
def new_index() -> Iterator[tuple[Review, sqlite3.Connection]]:
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(f"{folder}/db")) as db:
        db.executescript(TABLES)
        yield Review(db), db


def sketches(text: str) -> tuple[str, str]:
    return fingerprint(text), particulars(text)


def reprinted(text: str, share: float, chance: random.Random) -> str:
    """Without its last 5%, under a new first line, and with a share of its words replaced."""
    words = _WORD.findall(text)
    kept = words[: len(words) * 95 // 100]
    changed = (chance.choice(words) if chance.random() < share else word for word in kept)
    return f"Reprinted by kind permission of its publisher: {' '.join(changed)}"


def overlap(first: str, second: str) -> float:
    """The exact share of runs of three words, which a fingerprint only estimates."""
    a, b = (_WORD.findall(text.casefold()) for text in (first, second))
    ours, theirs = (set(zip(w, w[1:], w[2:], strict=False)) for w in (a, b))
    return len(ours & theirs) / len(ours | theirs)


def judge(all_texts: Iterable[str]) -> None:
    texts = [text for text in dict.fromkeys(all_texts) if count_words(text) >= MIN_WORDS]
    chance, firsts, wrong = random.Random(0), [], 0
    with new_index() as (index, _):
        for number, text in enumerate(texts):
            if (first := index.first_copy(str(number), str(number), *sketches(text))) is None:
                firsts.append(number)
            else:
                wrong += overlap(text, texts[int(first)]) < 0.5
        print(f"{len(texts)} texts, {len(texts) - len(firsts)} marked, {wrong} of them wrongly\n")
        print("| words replaced | found in Chinese | in other languages |\n|---|---|---|")
        for share in (0.01, 0.03):
            found: dict[bool, list[bool]] = {True: [], False: []}
            for number in firsts:
                sketch = sketches(reprinted(texts[number], share, chance))
                is_found = index.first_copy("copy", "copy", *sketch) == str(number)
                found["的" in texts[number]].append(is_found)
            shares = (f"{sum(each) / len(each):.1%} of {len(each)}" for each in found.values())
            print(f"| {share:.0%} | {' | '.join(shares)} |")


def time_index(count: int) -> None:
    """Random fingerprints, with a third of their slots in common as if from one template."""
    chance = random.Random(0)
    template = chance.randbytes(20)
    print("\n| records | µs of CPU for each since the last row |\n|---|---|")
    with new_index() as (index, db):
        done, started = 0, time.process_time()
        for goal in (count // 100, count // 10, count):
            for number in range(done, goal):
                address = f"https://news.example/{number}"
                sketch = f"1-{(template + chance.randbytes(44)).hex()}"
                index.first_copy(address, address, sketch, chance.randbytes(80).hex())
            db.commit()
            print(f"| {goal:,} | {(time.process_time() - started) / (goal - done) * 1e6:.0f} |")
            done, started = goal, time.process_time()
        print(f"\nThe index takes {len(db.serialize()) / 1e6:.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--records", type=int, default=1_000_000, help="the size of the index")
    args = parser.parse_args()
    judge(page.label.get("text") or "" for page in read_corpus([args.corpus]))
    time_index(args.records)


if __name__ == "__main__":
    main()
