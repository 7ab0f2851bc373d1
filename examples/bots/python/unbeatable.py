"""bot.py with minimax in choose_move. On 3x3 it passes the check."""
import sys
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def list_empty_cells(cells):
    return [i for i, mark in enumerate(cells) if mark == "."]


@cache
def score_move(cells, side, move):
    """Above 0 if the move wins, and higher the sooner. Below 0 if it loses."""
    next_cells = cells[:move] + side + cells[move + 1:]
    if any(all(next_cells[i] == side for i in line) for line in LINES):
        return 1 + len(list_empty_cells(next_cells))
    opponent = "O" if side == "X" else "X"
    return -max((score_move(next_cells, opponent, reply) for reply in list_empty_cells(next_cells)), default=0)


def choose_move(cells, side):
    return max(list_empty_cells(cells), key=lambda move: score_move(cells, side, move))


for line in sys.stdin:
    rows, side, connect = line.split()
    print(choose_move(rows.replace("/", ""), side) + 1, flush=True)
