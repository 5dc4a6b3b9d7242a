/** The UCI that Lucena speaks to its engine: the commands for a search, and the reading of its `info` lines. */
import { type Evaluation, type SearchInfo, type SearchRequest, STRONGEST_LEVEL } from "../analysis/sources.ts";
import { writeEpd } from "../chess/fen.ts";
import { impossibleCheck } from "../chess/legality.ts";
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
  return [
    `setoption name Skill Level value ${level}`,
    `setoption name MultiPV value ${lines}`,
    `setoption name UCI_Chess960 value ${isChess960(start)}`,
    `position fen ${writeEpd(start.toSetup())} ${Math.min(start.halfmoves, FIFTY_MOVES)} 1 moves ${history.join(" ")}`,
    `go movetime ${milliseconds}${bounds.join("")} searchmoves ${candidates.join(" ")}`,
  ];
}

export interface SearchResult {
  best: string;
  /** The latest score of each line, under the line's first move. */
  scores: Map<string, Evaluation>;
}

const INFO = /^info depth (\d+) .*score (cp|mate) (-?\d+) .*nodes (\d+) .* pv (.+)/;

export function readInfo(text: string): SearchInfo | undefined {
  const [, depth, unit, score, nodes, line] = INFO.exec(text.trimEnd()) ?? [];
  if (!line) return undefined;
  const [centipawns, mate] = unit === "cp" ? [Number(score), null] : [null, Number(score)];
  return { evaluation: { centipawns, mate, depth: Number(depth) }, nodes: Number(nodes), line: line.split(" ") };
}

export function readSearch(lines: readonly string[]): SearchResult {
  const scores = new Map<string, Evaluation>();
  for (const info of lines.map(readInfo)) if (info) scores.set(info.line[0] as string, info.evaluation);
  return { best: lines.at(-1)?.split(" ")[1] ?? "", scores };
}

const MATE_SCORE = 1_000_000;

export function bestFirst(scores: SearchResult["scores"]): string[] {
  const sortKey = ({ centipawns, mate }: Evaluation) =>
    mate === null ? (centipawns ?? 0) : Math.sign(mate) * MATE_SCORE - mate;
  return [...scores].sort(([, a], [, b]) => sortKey(b) - sortKey(a)).map(([move]) => move);
}
