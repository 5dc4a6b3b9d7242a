/** Plays the line that an explanation shows, and stops where its point can be seen. */
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { Game } from "../../chess/game.ts";
import { isConversion, type Move } from "../../chess/moves.ts";
import { analyse } from "../analyse.ts";
import type { RequestContext } from "../context.ts";
import { needsUnknownMove } from "../decisive-play.ts";
import { findValue, localOnly } from "../lookup.ts";
import type { Sources } from "../sources.ts";
import { directMove, moveOfLine } from "./direct-play.ts";
import type { Result, Step } from "./idea.ts";
import { type Point, pointOf, standoffIn } from "./point.ts";
import { resultOf } from "./tables.ts";

export interface Line {
  readonly steps: readonly Step[];
  /** Missing where nothing is decided within the plies that were played. */
  readonly point: Point | undefined;
  /** The side that the point goes against: the loser or, in a draw, the side that would like to win. */
  readonly victim: Color;
}

export interface LineRequest {
  readonly first: Move;
  /** The result of the first move, for the side that plays it. */
  readonly result: Result;
  /** The side that wins or, in a draw, would like to. */
  readonly attacker: Color;
  /** How many positions of the line a server may be asked about. */
  readonly requests: number;
  /** Whether the first move is answered by the reply that sets most problems, which is slow to find. */
  readonly isTested?: boolean;
}

/** How far the point of a win and of a draw is looked for. */
const MOST_PLIES = { decisive: 70, drawn: 24 };
/** A line without a point is cut to this length. */
const SAMPLE_PLIES = 6;

export async function playLine(
  start: Game,
  { first, result, attacker, requests, isTested }: LineRequest,
  sources: Sources,
  context: RequestContext,
): Promise<Line> {
  const game = start.fork();
  const local = { tablebases: localOnly(sources.tablebases) };
  const steps: Step[] = [];
  const victim = result === 0 ? attacker : opposite(attacker);
  let requestsLeft = requests;
  for (let move: Move | undefined = first; move; ) {
    const before = game.position;
    game.play(move);
    steps.push({ before, move, san: game.sanAt(game.moves.length - 1), after: game.position });
    const point = pointOf(steps, game.status(), attacker, result !== 0);
    if (point?.kind === "repetition") return { steps, point, victim, ...standoffIn(steps, attacker) };
    // A gain may be certain only a move after it was made, and that move shows nothing.
    const last = point?.kind === "gain" ? steps.findLastIndex((step) => isConversion(step.move)) : steps.length;
    if (point) return { steps: steps.slice(0, last + 1), point, victim };
    if (steps.length >= MOST_PLIES[result === 0 ? "drawn" : "decisive"] || context.timeLeft() <= 0) break;

    const asksServer = requestsLeft > 0 && !(await findValue(game.position, local.tablebases, context));
    if (asksServer) requestsLeft--;
    const { ranking, whyUnproven } = await analyse(game, asksServer ? sources : local, context);
    const expected = steps.length % 2 === 0 ? result : -result;
    const isProven = !whyUnproven && resultOf(ranking.moves[0]?.category ?? "unknown") !== undefined;
    // Where other moves have no verdict, a drawing move will still do if the position is known to be drawn.
    const isUsable = !needsUnknownMove(ranking) && (ranking.exact ? isProven : !whyUnproven && expected === 0);
    const choose = isTested && steps.length === 1 && ranking.exact ? directMove : moveOfLine;
    move = isUsable ? await choose(game, ranking, local, context) : undefined;
  }
  const standoff = result === 0 ? standoffIn(steps, attacker) : undefined;
  return { steps: steps.slice(0, SAMPLE_PLIES), point: undefined, victim, ...standoff };
}
