/** Examines one move of a position: it plays the line that starts with the move, and finds the ideas in it. */
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { Game } from "../../chess/game.ts";
import type { Move } from "../../chess/moves.ts";
import type { RequestContext } from "../context.ts";
import type { Sources } from "../sources.ts";
import { armyLead } from "../tactics.ts";
import { ALL_IDEAS } from "./all-ideas.ts";
import type { Idea, Result, Situation } from "./idea.ts";
import { fiftyMoves } from "./ideas/fifty-moves.ts";
import { repetition } from "./ideas/repetition.ts";
import { type Line, playLine } from "./line.ts";

export interface Examination {
  readonly situation: Situation;
  readonly line: Line;
  readonly ideas: Idea[];
}

/** `result` is that of the move, and `requests` says how often a server may be asked. */
export async function examine(
  game: Game,
  known: Omit<Situation, "line">,
  { move, result, requests }: { move: Move; result: Result; requests: number },
  sources: Sources,
  context: RequestContext,
): Promise<Examination> {
  const attacker = attackerOf(known, result);
  // Whoever asks about a defence that holds wants to see it put to the test.
  const isTested = known.tried !== undefined && known.result === 0 && result === 0 && attacker !== known.position.turn;
  const line = await playLine(game, { first: move, result, attacker, requests, isTested }, sources, context);
  const situation = { ...known, line: line.steps };
  // The other ideas test their claims without the game's history, so they would mislead where a rule makes the draw.
  const rule = fiftyMoves(situation) ?? (await repetition(situation));
  if (rule) return { situation, line, ideas: [rule] };
  const ideas: Idea[] = [];
  for (const find of ALL_IDEAS) {
    const idea = context.timeLeft() > 0 ? await find(situation) : undefined;
    if (idea) ideas.push(idea);
  }
  // An idea without marks lies deep in the line, so it says less about this position than one that a diagram can show.
  const isDeep = ({ squares, arrows }: Idea): number => Number(squares.length + arrows.length === 0);
  return { situation, line, ideas: ideas.sort((a, b) => isDeep(a) - isDeep(b)) };
}

/** The side that wins after the first move. In a draw it is the side that had a win, or else the stronger one. */
function attackerOf({ position, result, moves }: Omit<Situation, "line">, resultOfMove: Result): Color {
  const [mover, other] = [position.turn, opposite(position.turn)];
  if (resultOfMove !== 0) return resultOfMove === 1 ? mover : other;
  const isStronger = armyLead(position.board, mover) > 0 && moves[0]?.category !== "blessed-loss";
  return result === 1 || isStronger ? mover : other;
}
