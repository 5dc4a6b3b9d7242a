/** Zugzwang: a side would get a better result if it could pass, now or early in the line. */
import { kingAttacks } from "chessops/attacks";
import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import { opposite } from "chessops/util";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { arrow, type Idea, isMistake, MOST_DRAWN_PLIES, type Situation, type Tables } from "../idea.ts";
import { writeLine } from "../phrases.ts";
import { NEAR_PLIES } from "../principle.ts";
import { passed } from "../tables.ts";

/** A zugzwang that lies deeper than this many plies is not what the reader asked about. */
const MOST_PLIES = 6;

export async function zugzwang(situation: Situation): Promise<Idea | undefined> {
  const { position, line, tables } = situation;
  const mistake = isMistake(situation);
  const positions = [position, ...line.slice(0, MOST_PLIES).map((step) => step.after)];
  for (const [ply, current] of positions.entries()) {
    // After a mistake, only a zugzwang of the side that made it is a reason.
    if (mistake && (ply === 0 || ply % 2 === 1)) continue;
    const cost = await costOfMoving(current, tables);
    if (!cost) continue;
    const move = writeLine(line.slice(ply - 1, ply));
    const when = ply === 0 ? "" : ply <= NEAR_PLIES ? `After ${move} ` : `Later in the line, after ${move}, `;
    const text = `${when}${SIDE_NAMES[current.turn]} is in zugzwang: ${cost}.`;
    if (ply > MOST_DRAWN_PLIES) return { name: "zugzwang", text, squares: [], arrows: [] };
    const arrows = line.slice(0, ply).map(({ move, before }) => arrow(before.turn === current.turn ? "R" : "G", move));
    return { name: "zugzwang", text, squares: [current.board.kingOf(current.turn) as Square], arrows };
  }
  return undefined;
}

async function costOfMoving(position: Chess, tables: Tables): Promise<string | undefined> {
  if (position.isCheck() || !position.hasDests()) return undefined;
  const own = await tables.result(position);
  const theirs = own === undefined || own === 1 ? undefined : await tables.result(passed(position));
  if (own === undefined || theirs === undefined || -theirs <= own) return undefined;
  const [mover, other] = [SIDE_NAMES[position.turn], SIDE_NAMES[opposite(position.turn)]];
  if (own === 0) return `if it were ${other}'s move, ${mover} would win`;
  if (theirs === 0) return `every move loses, but with ${other} to move it would be a draw`;
  return isTrebuchet(position)
    ? "in this trébuchet each king guards its own pawn and attacks the other, and whoever has to move loses"
    : "whoever has to move here loses";
}

function isTrebuchet({ board }: Chess): boolean {
  const touchesBothPawns = (king: Square): boolean => kingAttacks(king).intersect(board.pawn).size() === 2;
  const [white, black] = [board.pieces("white", "pawn").singleSquare(), board.pieces("black", "pawn").singleSquare()];
  return (
    board.occupied.size() === 4 && white !== undefined && black === white + 8 && [...board.king].every(touchesBothPawns)
  );
}
