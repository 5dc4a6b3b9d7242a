/** The `/explain` operation, which says why a position is won, drawn or lost, and why a move fails. */
import { analyse } from "../../analysis/analyse.ts";
import { NO_STORE } from "../../analysis/lifetime.ts";
import { fenOf } from "../../chess/fen.ts";
import type { Game } from "../../chess/game.ts";
import { isNullMove, type Move } from "../../chess/moves.ts";
import { isChess960 } from "../../chess/position.ts";
import { readGame } from "../../pgn/read-game.ts";
import { Problem } from "../../problem.ts";
import { type BoardOptions, drawPicture, drawText, isPicture } from "../board.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, type Input, text } from "../parameter.ts";
import { BOARD, BOARD_FORMATS, POSITION, requirePosition } from "../parameters.ts";
import { ExplainAnswer, explainAnswer } from "./answer.ts";

const PARAMETERS = {
  ...POSITION,
  try: text("A move to ask about, in SAN or UCI."),
  format: choice(BOARD_FORMATS, "json", "The form of the explanation. A picture shows its first idea."),
  ...BOARD,
};

export type ExplainParameters = Input<typeof PARAMETERS>;

export const EXPLAIN: Operation<typeof PARAMETERS> = {
  summary: "Say why a position is won, drawn or lost",
  description:
    "Names the idea that decides, and shows it in a line. With try it also says why a move works or fails. " +
    "It needs an exact verdict, because a guess is not explained.",
  example: { fen: "8/8/8/8/P4k2/8/8/7K b", try: "Kf5" },
  parameters: PARAMETERS,
  answer: ["ExplainAnswer", ExplainAnswer],
  problems: ["not-covered", "tablebase-unavailable"],
  async run(parameters, sources, context) {
    requirePosition(parameters);
    const { game } = readGame(parameters);
    const tried = parameters.try === undefined ? undefined : readTriedMove(game, parameters.try);
    const analysis = await analyse(game, sources, context);
    const { ranking, problem, source } = analysis;
    const isJudged = ranking.moves.find(({ move }) => move.uci === tried?.uci)?.category !== "unknown";
    if (!ranking.exact || !isJudged) throw problem;
    context.observer.record(source, 1);

    // The ideas are loaded on demand, so that no other command waits for them.
    const { explainPosition } = await import("../../analysis/explain/explain.ts");
    const explanation = await explainPosition(game, analysis, tried, sources, context);
    const answer = explainAnswer(game.position, analysis, explanation, tried);
    const lifetime = explanation.isPartial || context.timeLeft() <= 0 ? NO_STORE : analysis.lifetime;
    return { format: parameters.format, body: await bodyOf(game, answer, parameters.format, parameters), ...lifetime };
  },
};

/** Reads the move as `moves` would, so that it may have its number and marks such as "+" or "?". */
function readTriedMove({ position }: Game, written: string): Move {
  let moves: Move[];
  try {
    moves = readGame({ fen: fenOf(position), moves: written, chess960: isChess960(position) }).game.moves;
  } catch (error) {
    throw error instanceof Problem ? new Problem(error.code, error.detail, { parameter: "try" }) : error;
  }
  const [move] = moves;
  if (move && moves.length === 1 && !isNullMove(move)) return move;
  const detail = '"try" must be one move, and not a null move. Earlier moves belong in "moves".';
  throw new Problem("invalid-parameter", detail, { parameter: "try" });
}

function bodyOf(
  game: Game,
  answer: ExplainAnswer,
  format: (typeof BOARD_FORMATS)[number],
  options: BoardOptions,
): Reply["body"] | Promise<Uint8Array> {
  const { position } = game;
  if (format === "json") return answer;
  if (!isPicture(format)) return `${drawText(format, position, options)}\n${(answer.tried ?? answer).text}\n`;
  const arrows = [...[options.arrows ?? []].flat(), ...marksOf(answer)];
  return drawPicture(format, { position, game }, { ...options, arrows });
}

/** The marks of a diagram, as the `arrows` parameter takes them. It shows the first idea, and else the first move. */
export function marksOf(answer: ExplainAnswer): string[] {
  const { tried, moves, line } = answer;
  const { squares = [], arrows = [] } = (tried ?? answer).ideas[0] ?? {};
  const first = tried ?? moves.find(({ san }) => san === line[0]);
  const path = first?.uci.slice(0, 4);
  const isShown = !path || answer.category === "loss" || arrows.some((arrow) => arrow.endsWith(path));
  const move = isShown ? [] : [`${first?.category === answer.category ? "G" : "R"}${path}`];
  return [...squares.map((square) => `B${square}`), ...arrows, ...move];
}
