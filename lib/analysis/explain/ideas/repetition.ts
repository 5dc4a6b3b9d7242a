/** Repetition: the tables give a win, but the game's history lets the defender claim a draw on the way. */
import { opposite } from "chessops/util";
import { SIDE_NAMES } from "../../../chess/position.ts";
import type { Idea, Situation } from "../idea.ts";

export async function repetition({ position, result, tried, line, tables }: Situation): Promise<Idea | undefined> {
  const judged = tried ? line[0]?.after : position;
  if (!judged || (tried ? tried.result : result) !== 0) return undefined;
  const withoutHistory = await tables.result(judged);
  if (!withoutHistory) return undefined;
  const winner = withoutHistory === 1 ? judged.turn : opposite(judged.turn);
  const text =
    `${SIDE_NAMES[winner]} would be winning, but ${SIDE_NAMES[opposite(winner)]} can claim a draw by repetition: ` +
    "every way to win leads through a position that has already occurred twice.";
  return { name: "repetition", text, squares: [], arrows: [] };
}
