"""The review that one would write with python-chess: reads each game, and probes each position that the tables hold.

Usage: review.py GAMES.pgn SYZYGY_FOLDER. Prints the game, ply and move of each blunder.
"""

import sys

import chess.pgn
import chess.syzygy

with open(sys.argv[1]) as games, chess.syzygy.open_tablebase(sys.argv[2]) as tables:
    for number, game in enumerate(iter(lambda: chess.pgn.read_game(games), None), 1):
        board = game.board()
        before = None
        for ply, move in enumerate(game.mainline_moves(), 1):
            board.push(move)
            value = tables.get_wdl(board) if chess.popcount(board.occupied) <= 7 else None
            if before is not None and value is not None and -value < before:
                print(number, ply, move)
            before = value
