"""Times one peer on the FENs of standard input, after a warm-up on the first half of them.

Prints {"microseconds", "bytes"} for one position, or null where the peer is not installed.
The job `fathom-moves` times nothing: it prints a line for each FEN, with Fathom's signed DTZ by move, or null.
"""

import ctypes
import json
import os
import sys
import time
from itertools import takewhile

# As Fathom packs them.
FAILED, DRAWN, PROMOTIONS = -1, 2, (None, 5, 4, 3, 2)


def markdown():
    def work(fen):
        board = chess.Board(fen)
        lines = ["| Rank | a | b | c | d | e | f | g | h |", "|:---:" * 9 + "|"]
        for rank in range(7, -1, -1):
            pieces = (board.piece_at(rank * 8 + file) for file in range(8))
            lines.append(f"| **{rank + 1}** | " + " | ".join(p.unicode_symbol() if p else " " for p in pieces) + " |")
        return "\n".join(lines)

    return str, work


def svg():
    from chess.svg import board

    return str, lambda fen: board(chess.Board(fen), size=360, coordinates=False)


def png():
    from cairosvg import svg2png

    _, draw = svg()
    return str, lambda fen: svg2png(draw(fen).encode())


def ranking():
    from chess.syzygy import open_tablebase

    tables = open_tablebase(os.environ["SYZYGY_PATH"])

    def work(fen):
        board = chess.Board(fen)
        for move in list(board.legal_moves):
            board.push(move)
            tables.probe_dtz(board)
            board.pop()

    return str, work


def fathom_root():
    library = ctypes.CDLL("libfathom.so.1")
    library.tb_init(os.environ["SYZYGY_PATH"].encode())
    probe, verdicts = library.tb_probe_root_impl, (ctypes.c_int * 256)()

    def parse(fen):
        b = chess.Board(fen)
        sets = [*reversed(b.occupied_co), b.kings, b.queens, b.rooks, b.bishops, b.knights, b.pawns]
        return [*map(ctypes.c_uint64, sets), 0, b.ep_square or 0, b.turn, verdicts]

    return parse, probe, verdicts


def fathom():
    parse, probe, _ = fathom_root()

    def work(arguments):
        if probe(*arguments) == FAILED:
            sys.exit("Fathom lacks a table: SYZYGY_PATH needs every ending that these can turn into.")

    return parse, work


def fathom_moves():
    parse, probe, verdicts = fathom_root()

    def work(arguments):
        if probe(*arguments) == FAILED:
            return None
        found = {}
        for verdict in takewhile(lambda verdict: verdict != FAILED, verdicts):
            move = chess.Move(verdict >> 10 & 63, verdict >> 4 & 63, PROMOTIONS[verdict >> 16 & 7])
            found[move.uci()] = (verdict >> 20 & 0xFFF) * (1 if verdict & 15 > DRAWN else -1)
        return found

    return parse, work


try:
    import chess

    jobs = {job.__name__.replace("_", "-"): job for job in (markdown, svg, png, ranking, fathom, fathom_moves)}
    prepare, work = jobs[sys.argv[1]]()
except (ImportError, KeyError, OSError):
    sys.stdin.read()
    print("null")
    sys.exit()

inputs = [prepare(fen) for fen in sys.stdin.read().splitlines()]
if sys.argv[1] == "fathom-moves":
    print("\n".join(json.dumps(work(item)) for item in inputs))
    sys.exit()
warm_up, timed = inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :]
for item in warm_up:
    work(item)
began = time.perf_counter()
size = sum(len(work(item) or "") for item in timed)
print(json.dumps({"microseconds": (time.perf_counter() - began) / len(timed) * 1e6, "bytes": size / len(timed)}))
