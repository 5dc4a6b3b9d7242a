/** The UCI that Lucena speaks to its engine: the commands for a search, and the reading of its `info` lines. */
import { type Evaluation, type SearchInfo, type SearchRequest, STRONGEST_LEVEL } from "../analysis/sources.ts";
import { writeEpd } from "../chess/fen.ts";
import { impossibleCheck } from "../chess/legality.ts";
import { legalMoves } from "../chess/moves.ts";
import { FIFTY_MOVES, isChess960 } from "../chess/position.ts";

export interface SearchSettings {
  level: number;
  milliseconds: number;
  /** How many of the best moves to score. */
  lines: number;
}

export function searchCommands(
  { game, candidates, limits }: SearchRequest,
  { level, milliseconds, lines }: SearchSettings,
): string[] {
  // The engine gets only the history that can repeat: from the last capture or pawn move, and never an impossible start.
  const earliest = impossibleCheck(game.start).length > 0 ? 1 : 0;
  const from = Math.max(earliest, game.earliestToMatter(game.moves.length));
  const start = game.positionAt(from);
  const history = game.moves.slice(from).map(({ uci }) => uci);
  // A weakened Stockfish picks its move at this depth, so searching deeper would only cost time.
  const depth = level < STRONGEST_LEVEL ? Math.min(level + 1, limits?.depth ?? level + 1) : limits?.depth;
  // To Stockfish, 0 is no limit.
  const bounds = Object.entries({ ...limits, depth }).flatMap(([name, most]) =>
    most === undefined ? [] : ` ${name} ${Math.max(most, 1)}`,
  );
  // Not every engine knows `searchmoves`, so it is sent only where some move is ruled out.
  const restriction =
    candidates.length < legalMoves(game.position).length ? ` searchmoves ${candidates.join(" ")}` : "";
  return [
    `setoption name Skill Level value ${level}`,
    `setoption name MultiPV value ${lines}`,
    `setoption name UCI_Chess960 value ${isChess960(start)}`,
    `position fen ${writeEpd(start.toSetup())} ${Math.min(start.halfmoves, FIFTY_MOVES)} 1 moves ${history.join(" ")}`,
    `go movetime ${milliseconds}${bounds.join("")}${restriction}`,
  ];
}

/** The name in an `option` line or a `setoption` command. */
export function readOptionName(text: string): string | undefined {
  return /^(?:set)?option\s+name\s+(.+?)(?:\s+(?:type|value)(?:\s|$)|\s*$)/.exec(text)?.[1];
}

/** Reads an `info` line that has a score and moves. The protocol lets its fields come in any order. */
export function readInfo(text: string): SearchInfo | undefined {
  const [, unit, score] = /^info (?!string).*?\bscore (cp|mate) (-?\d+)/.exec(text) ?? [];
  const line = / pv((?: +[a-h][1-8][a-h][1-8][qrbn]?)+)/.exec(text)?.[1];
  // Stockfish also writes a line, with a score of 0, for a move that it had no time to look at.
  if (!unit || !line || text.includes(" depth 1 seldepth 0 ")) return undefined;
  const field = (name: string): number => Number(new RegExp(` ${name} (\\d+)`).exec(text)?.[1] ?? 1);
  const [centipawns, mate] = unit === "cp" ? [Number(score), null] : [null, Number(score)];
  const evaluation = { centipawns, mate, depth: field("depth") };
  return { evaluation, rank: field("multipv"), line: line.trim().split(/ +/), text: text.trimEnd() };
}

const MATE_SCORE = 1_000_000;

export function bestFirst(scores: ReadonlyMap<string, Evaluation>): string[] {
  const sortKey = ({ centipawns, mate }: Evaluation) =>
    mate === null ? (centipawns ?? 0) : Math.sign(mate) * MATE_SCORE - mate;
  return [...scores].sort(([, a], [, b]) => sortKey(b) - sortKey(a)).map(([move]) => move);
}
