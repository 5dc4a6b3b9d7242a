import { join } from "node:path";
import { Board } from "chessops/board";
import { Chess } from "chessops/chess";
import { defaultSetup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import { after, isZeroing, legalMoves } from "../../lib/chess/moves.ts";
import { boardOf } from "../../lib/tablebase/board.ts";
import { Flag } from "../../lib/tablebase/syzygy/header.ts";
import { positionOf, truth } from "./support.ts";
import { encodingOf, writeTable } from "./writer.ts";

const WDL = { loss: 0, draw: 2, win: 4 };

function* positionsWith(role, turn, squares) {
  for (const square of squares) {
    for (let kings = 0; kings < 64 * 64; kings++) {
      const board = Board.empty();
      board.set(square, { color: "white", role });
      board.set(kings >> 6, { color: "white", role: "king" });
      board.set(kings & 63, { color: "black", role: "king" });
      if (board.occupied.size() < 3 || board.king.size() < 2) continue;
      const position = Chess.fromSetup({ ...defaultSetup(), board, turn, castlingRights: SquareSet.empty() });
      if (position.isOk) yield position.value;
    }
  }
}

/**
 * True files of KRvK or KPvK. Like real ones, they store too little where a capture is best, and nonsense where a
 * pawn move wins. `flags` choose the side, the rounding and the maps of the DTZ file.
 */
export function writeEnding(folder, ending, flags = 0) {
  const [role, letters] = ending === "KPvK" ? ["pawn", "PKk"] : ["rook", "RkK"];
  const byPawnFile = [0, 1, 2, 3].map((file) => [1, 2, 3, 4, 5, 6].map((rank) => rank * 8 + file));
  const [wdl, dtz] = [[], []];
  (role === "pawn" ? byPawnFile : [[0, 1, 2, 3, 9, 10, 11, 18, 19, 27]]).forEach((squares, pawnFile) => {
    const encoding = encodingOf(letters, pawnFile);
    for (const [side, turn] of ["white", "black"].entries()) {
      const [results, distances, maps] = [new Map(), new Map(), [[], [], [], []]];
      for (const position of positionsWith(role, turn, squares)) {
        const index = encoding.indexOf(boardOf(position).squares, 0);
        const value = truth(position);
        const canCapture = side === 1 && value.outcome === "draw" && legalMoves(position).some((move) => move.captured);
        results.set(index, canCapture ? WDL.loss : WDL[value.outcome]);
        if (value.outcome === "draw" || side !== (flags & Flag.blackToMove)) continue;
        const isExact = flags & (side ? Flag.exactLosses : Flag.exactWins);
        const distance = (value.dtz.plies - 1) >> (isExact ? 0 : 1);
        if (!maps[side].includes(distance)) maps[side].push(distance);
        const stored = flags & Flag.mapped ? maps[side].indexOf(distance) : distance;
        distances.set(index, value.dtz.plies === 1 && winsByZeroing(position) ? 99 : stored);
      }
      wdl.push({ values: results });
      if (distances.size > 0) dtz.push({ flags, values: distances, maps: flags & Flag.mapped ? maps : undefined });
    }
  });
  writeTable(join(folder, `${ending}.rtbw`), letters, wdl);
  writeTable(join(folder, `${ending}.rtbz`), letters, dtz, 8);
}

function winsByZeroing(position) {
  return legalMoves(position).some((move) => isZeroing(move) && truth(after(position, move)).outcome === "loss");
}

/**
 * Made-up files in which White always wins. Black is to move in `fen`, and `plies` gives White's distance after each
 * of Black's moves, none of which is a capture.
 */
export function writeWin(folder, ending, letters, fen, plies, blockBits) {
  const position = positionOf(fen);
  const encoding = encodingOf(letters);
  const indexOf = (reached) => encoding.indexOf(boardOf(reached).squares, 0);
  const childrenOf = (parent) => legalMoves(parent).map((move) => after(parent, move));
  const children = childrenOf(position);
  const wins = new Map(children.map((child) => [indexOf(child), WDL.win]));
  writeTable(join(folder, `${ending}.rtbw`), letters, [{ values: wins }, { values: WDL.loss }], blockBits);
  // The DTZ file holds Black to move, and stores each distance less one.
  const values = new Map(
    children.flatMap((child, at) => childrenOf(child).map((next) => [indexOf(next), plies[at] - 2])),
  );
  values.set(indexOf(position), Math.max(...plies.slice(0, children.length)));
  const flags = Flag.blackToMove | Flag.exactLosses;
  writeTable(join(folder, `${ending}.rtbz`), letters, [{ flags, values }], blockBits);
  return children.map(indexOf);
}
