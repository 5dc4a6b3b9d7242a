/** The 50-move rule: a win exists, but it takes longer than the rule allows. */
import { opposite } from "chessops/util";
import { FIFTY_MOVES, SIDE_NAMES } from "../../../chess/position.ts";
import { counted } from "../../../wording.ts";
import type { Idea, Situation } from "../idea.ts";

export function fiftyMoves({ position, moves, tried, line }: Situation): Idea | undefined {
  const { category } = tried ?? moves[0] ?? {};
  if (category !== "cursed-win" && category !== "blessed-loss") return undefined;
  const winner = SIDE_NAMES[category === "cursed-win" ? position.turn : opposite(position.turn)];
  const clock = (tried ? line[0]?.after : position)?.halfmoves ?? 0;
  const played = Math.floor(Math.min(clock, FIFTY_MOVES) / 2);
  const used = played > 0 ? `, of which ${counted(played, "move")} ${played > 1 ? "are" : "is"} already used up` : "";
  const text = `${winner} could force mate, but not within the limit of 50 moves without a capture or pawn move${used}.`;
  return { name: "fifty-moves", text, squares: [], arrows: [] };
}
