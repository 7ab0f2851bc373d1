"""A bot that takes the first empty cell. Put your strategy in choose_move."""
import sys


def choose_move(cells, side):
    """cells is a string of X, O and ., row by row. Return an index into it."""
    return cells.index(".")


for line in sys.stdin:
    rows, side, connect = line.split()
    print(choose_move(rows.replace("/", ""), side) + 1, flush=True)
