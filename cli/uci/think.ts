import { type Analysis, analyse } from "../../lib/analysis/analyse.ts";
import { searchWithEngine } from "../../lib/analysis/engine-search.ts";
import { isTemporary } from "../../lib/analysis/lookup.ts";
import { type Ranking, rankMoves } from "../../lib/analysis/ranking.ts";
import type { Progress } from "../../lib/analysis/sources.ts";
import { bestOf } from "../../lib/analysis/value.ts";
import type { Game } from "../../lib/chess/game.ts";
import { chooseMove } from "../../lib/training/play/choose-move.ts";
import { guessedScore, provenScore } from "./score.ts";
import { budgetUntil, inTime, type Turn, thinkMsOf } from "./turn.ts";

/** The move to play, if there is one. The tables and the engine each get their own time, so neither starves. */
export async function think(turn: Turn): Promise<string | undefined> {
  const { game, sources, schedule, go } = turn;
  const found = await analyse(game, sources, budgetUntil(schedule.tablesMs, turn));
  const ranking = narrowed(found.ranking, go.searchmoves, game);
  if (ranking.exact) return playProven({ ...found, ranking }, turn);
  if (isTemporary(found.problem)) turn.info(`string ${found.problem?.detail}`);
  return playGuess(ranking, turn);
}

async function playProven(analysis: Analysis, turn: Turn): Promise<string | undefined> {
  const { game, sources, schedule, options } = turn;
  const { ranking, source } = analysis;
  let move = ranking.moves[0]?.move;
  if (move) {
    const context = budgetUntil(schedule.latestMs, turn, Math.min(thinkMsOf(turn), sources.engine.thinkMs));
    const choice = await inTime(chooseMove(game, analysis, sources, context, { level: options["Skill Level"] }), turn);
    move = choice?.move ?? move;
  }
  const score = provenScore(ranking, game.position.halfmoves, options.UCI_ShowWDL);
  const hits = source === "rules" ? 0 : ranking.moves.length;
  const line = move ? ` tbhits ${hits} time ${turn.elapsedMs()} pv ${move.uci}` : "";
  turn.info(`depth ${move ? 1 : 0} score ${score}${line}`);
  return move?.uci;
}

async function playGuess(ranking: Ranking, turn: Turn): Promise<string | undefined> {
  const { game, sources, schedule, options, go } = turn;
  let leader: string | undefined;
  let listening = true;
  const onProgress = ({ evaluation, nodes, line }: Progress) => {
    if (!listening) return;
    [leader] = line;
    const effort = `${nodes === undefined ? "" : `nodes ${nodes} `}time ${turn.elapsedMs()}`;
    turn.info(`depth ${evaluation.depth} score ${guessedScore(evaluation)} ${effort} pv ${line.join(" ")}`);
  };
  const limits = go.infinite ? {} : { depth: go.depth, nodes: go.nodes, mate: go.mate };
  const orders = { level: options["Skill Level"], rankAll: false, limits, onProgress };
  const context = budgetUntil(schedule.latestMs, turn, thinkMsOf(turn));
  const guessed = await inTime(searchWithEngine(game, ranking, orders, sources.engine, context), turn);
  const choice = guessed?.ranking.moves[0]?.move.uci;
  // A weakened engine often plays another move than that of its best line.
  if (guessed && choice && choice !== leader) onProgress({ evaluation: guessed.evaluation, line: [choice] });
  listening = false;
  return leader ?? ranking.moves[0]?.move.uci;
}

/** The ranking as if only `searchmoves` were legal. */
function narrowed(ranking: Ranking, searchmoves: readonly string[], game: Game): Ranking {
  const allowed = ranking.moves.filter(({ move }) => searchmoves.includes(move.uci));
  if (allowed.length === 0) return ranking;
  const [moves, after] = [allowed.map(({ move }) => move), allowed.map((entry) => entry.after)];
  return rankMoves(moves, { own: bestOf(moves, after), after }, game.position.halfmoves);
}
