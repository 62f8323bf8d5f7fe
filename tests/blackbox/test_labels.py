"""Seeded properties of labels, and of the text around boards whose rows may be words."""

import json
import unicodedata
from random import Random

import pytest

from harness.server import run

# Groups of labels that a reader which folds characters, case or numerals would confuse.
LOOKALIKES = [list("┌┐└┘+┼"), list("─━═"), list("│┃¦"), ["Ａ", "A", "Α", "А"], ["rot", "ROT", "Rot"],
              ["１x", "1x", "①"], ["'a'", '"a"', "‘a’"], ["a b", "a\u00a0b", "a  b", "ab"],
              ["ﬁ", "fi"], ["ｶ", "カ"], ["❤", "❤️"], ["1/2", "½", "1⁄2"], ["a,b", "a;b", "a|b"],
              ["#1", "＃1"], ["[a]", "(a)"], ["a\\n", "a\nb", "a\tb"], ["\u202ea", "a\x1b"],
              ["=1", "@a"], ["goal", "goal:"], ["a//b", "a#b"], ['2"', "2'", '2""']]


def labels_of(random, count):
    labels = []
    while len(labels) < count:
        labels += [label for label in random.choice(LOOKALIKES) if label not in labels]
    return labels[:count]


def rows_from(cells, width):
    return [cells[first:first + width] for first in range(0, len(cells), width)]


@pytest.mark.parametrize("seed", range(40))
def test_two_labels_never_become_one_tile(server, seed):
    random = Random(seed)
    goal = labels_of(random, 8) + [""]
    for first in range(7):
        board = goal.copy()
        board[first], board[first + 1] = board[first + 1], board[first]
        reply = server.post("/scatter", board=rows_from(board, 3), goal=rows_from(goal, 3))
        assert "misplaced" in reply, (goal, reply)
        assert (reply["misplaced"], reply["solvable"]) == (2, False), goal
        assert sum(reply["board"], []) == [unicodedata.normalize("NFC", cell) for cell in board]


@pytest.mark.parametrize("seed", range(40))
def test_what_scramble_prints_reads_back_as_the_same_board(seed):
    random = Random(seed)
    width, height = random.choice([(2, 2), (3, 2), (2, 3), (3, 3), (4, 3)])
    goal = json.dumps(rows_from(labels_of(random, width * height - 1) + [None], width))
    deal = ["scramble", "--goal", goal, "--count", 5, "--seed", seed]
    assert run(*deal)[0] == 0, (goal, run(*deal)[2])
    dealt = [each["board"] for each in json.loads(run(*deal, "--json")[1])["boards"]]
    for form in [], ["--csv"]:
        printed = run(*deal, *form)[1]
        status, replies, messages = run("scatter", "--json", "--goal", goal, text=printed)
        assert status == 0, (messages, printed)
        assert [json.loads(line)["board"] for line in replies.splitlines()] == dealt


TITLES = ["Level 3", "Easy ones", "Puzzle 12:", "Week 2, sheet 4", "SOLVE THIS", "문제 1", "Level A"]
REMARKS = ["  <- stuck here", " (hard)", "  # two moves", " // from the book", "  ok"]
GOALS = ["1 2 3/4 5 6/7 8 _", "R A T E/Y O U R/M I N D/P A L _", "sky sky sky/1 2 3/4 5 _",
         "red green/blue _", "the cat sat/on a mat/by me _", "A B C/D E F/G H _"]


def written(random, rows, may_pack):
    separator = "" if may_pack and random.random() < 0.4 else random.choice([" ", ",", "\t"])
    lines = [separator.join(row) for row in rows]
    if random.random() < 0.15:
        lines[random.randrange(len(lines))] += random.choice(REMARKS)
    return random.choice(["\n", "\n", "/"] if "#" not in "".join(lines) else ["\n"]).join(lines)


def shown(rows):
    return [[str(cell or "_") for cell in row] for row in rows]


@pytest.mark.parametrize("goal_text", GOALS)
def test_boards_and_goals_are_read_exactly_or_refused(goal_text):
    random = Random(goal_text)
    goal = [row.split() for row in goal_text.split("/")]
    cells = sum(goal, [])
    may_pack = all(len(cell) == 1 for cell in cells)
    read = 0
    for _ in range(150):
        boards = [rows_from(random.sample(cells, len(cells)), len(goal[0]))
                  for _ in range(random.randint(1, 3))]
        place = random.choice(["flag", "top", "each"])
        parts = [f"Goal:\n{written(random, goal, may_pack)}"] * (place == "top")
        for board in boards:
            title = [random.choice(TITLES)] * (random.random() < 0.4)
            start = ["Start:"] * (place == "each" or random.random() < 0.2)
            own_goal = ["Goal:", written(random, goal, may_pack)] * (place == "each")
            parts.append("\n".join([*title, *start, written(random, board, may_pack), *own_goal]))
        text = "\n\n".join(parts) + "\n"
        flags = ["--goal", goal_text] * (place == "flag")
        status, output, _ = run("scatter", "--json", *flags, text=text)
        replies = [reply for reply in map(json.loads, output.splitlines()) if "board" in reply]
        assert all(shown(reply["goal"]) == goal for reply in replies), text
        assert all(shown(reply["board"]) in boards for reply in replies), text
        assert status != 0 or [shown(reply["board"]) for reply in replies] == boards, text
        read += status == 0
    # Refusing everything must fail too.
    assert read >= 75
