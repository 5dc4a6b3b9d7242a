/** Plays out an ending that only the tablebase server has. Its mainline costs one request, not one for each move. */
import type { Chess } from "chessops/chess";
import { isDrawn, positionCategory } from "../../analysis/category.ts";
import type { RequestContext } from "../../analysis/context.ts";
import { findValue, localOnly } from "../../analysis/lookup.ts";
import { findMainline } from "../../analysis/mainline.ts";
import type { Sources } from "../../analysis/sources.ts";
import { fitsTables, MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import type { Game } from "../../chess/game.ts";
import { after, type Move } from "../../chess/moves.ts";
import { FIFTY_MOVES } from "../../chess/position.ts";
import { LIMITS } from "../../limits.ts";
import { Problem } from "../../problem.ts";

/** Whether each move would cost a request. A mainline ignores the game's history, so it is no use after a repetition. */
export async function needsMainline(game: Game, { tablebases }: Sources, context: RequestContext): Promise<boolean> {
  if (!fitsTables(game.position, MOST_SYZYGY_PIECES) || game.repeatedBy(game.moves.length).length > 0) return false;
  return !(await findValue(game.position, tablebases, context));
}

/** Plays the mainline until local tables take over. It plays nothing if the position is drawn or the line is unfit. */
export async function followMainline(
  game: Game,
  { tablebases }: Sources,
  context: RequestContext,
): Promise<"drawn" | undefined> {
  const withLines = tablebases.filter(({ mainline }) => mainline);
  const line = await findMainline(game.position, withLines, context).catch((error: unknown) => {
    if (!(error instanceof Problem)) throw error;
  });
  if (!line) return undefined;
  const verdict = positionCategory(line.start, game.position.halfmoves);
  if (isDrawn(verdict)) return "drawn";

  const moves = line.steps.map(({ move }) => move);
  if ((verdict !== "win" && verdict !== "loss") || !matesInTime(game.position, moves)) return undefined;
  for (const move of moves) {
    if (game.moves.length >= LIMITS.plies || (await findValue(game.position, localOnly(tablebases), context))) break;
    context.observer.record(line.source, 1);
    game.play(move);
  }
  return undefined;
}

/** A mainline starts with the halfmove clock at 0, but the game's clock may stand higher. */
function matesInTime(start: Chess, moves: readonly Move[]): boolean {
  let position = start;
  for (const move of moves) {
    if (position.halfmoves >= FIFTY_MOVES) return false;
    position = after(position, move);
  }
  return position.isCheckmate();
}
