"""Adapts an unmodified tictactoe.py from CS50's Introduction to AI to the bot protocol:

    tictactoe check -- python3 cs50.py ana/tictactoe.py

The argument may also be a directory that holds tictactoe.py at any depth.
"""
import builtins
import os
import pathlib
import runpy
import sys

if len(sys.argv) != 2:
    sys.exit("Name the student's file, as in: python3 cs50.py tictactoe.py")
student_path = pathlib.Path(sys.argv[1])
if student_path.is_dir():
    candidate_paths = sorted(student_path.rglob("tictactoe.py"), key=lambda path: (len(path.parts), path))
    if not candidate_paths:
        sys.exit("Error: the submission has no tictactoe.py")
    student_path = candidate_paths[0]


def reject_input_call(prompt=""):
    """Replaces input(), which would consume a position meant for the loop below."""
    print(f"Error: line {sys._getframe(1).f_lineno} calls input(). Put any interactive game under "
          "if __name__ == '__main__':", file=sys.stderr, flush=True)
    os._exit(1)  # unlike sys.exit, no except clause can catch this


builtins.input = reject_input_call
# stdout is reserved for answers, so the student's output is redirected to stderr.
answer_stream, sys.stdout = sys.stdout, sys.stderr
sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.abspath(student_path)))
minimax = runpy.run_path(str(student_path), run_name="tictactoe")["minimax"]

for line in sys.stdin:
    rows, side, connect = line.split()
    # The course's code assumes that X moved first. If O did, swap the marks.
    x_opened = (rows.count("X") == rows.count("O")) == (side == "X")
    marks = {"X": "X", "O": "O", ".": None} if x_opened else {"X": "O", "O": "X", ".": None}
    move = minimax([[marks[cell] for cell in row] for row in rows.split("/")])
    if move is None:
        sys.exit("Error: minimax returned None, but the game is not over")
    try:
        row, column = map(int, move)
    except (TypeError, ValueError):
        sys.exit(f"Error: minimax returned {move!r}, which is not a (row, column) pair")
    print(3 * row + column + 1, file=answer_stream, flush=True)
