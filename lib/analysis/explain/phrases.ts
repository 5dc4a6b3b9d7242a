/** The phrases that explanations share: numbered moves, lists of moves, and the names of men. */
import type { Board } from "chessops/board";
import type { Color, Role } from "chessops/types";
import { moveNumber, SIDE_NAMES } from "../../chess/position.ts";
import type { Step } from "./idea.ts";

/** Such as "1...Kf5 2. a5 Ke6". */
export function writeLine(line: readonly Step[]): string {
  const write = ({ before, san }: Step, index: number): string => {
    if (before.turn === "white") return `${moveNumber(before)} ${san}`;
    return index === 0 ? `${moveNumber(before)}${san}` : san;
  };
  return line.map(write).join(" ");
}

/** Such as "Ke4, Ke5 and Kd4". */
export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}` : (items[0] ?? "");
}

/** "the rook" where a side has just one, and else "a rook". */
export function manName(board: Board, color: Color, role: Role): string {
  return `${board.pieces(color, role).moreThanOne() ? "a" : "the"} ${role}`;
}

/** Such as "White's rook". */
export function ownedBy(color: Color, role: Role): string {
  return `${SIDE_NAMES[color]}'s ${role}`;
}
