/** The tables' side of a UCI search: the ranking under the user's options, and the line of play behind a move. */
import { type Analysis, analyse } from "../../lib/analysis/analyse.ts";
import type { RequestContext } from "../../lib/analysis/context.ts";
import { SHORT_MATE } from "../../lib/analysis/decisive-play.ts";
import { localOnly } from "../../lib/analysis/lookup.ts";
import { naturalLine } from "../../lib/analysis/natural-play.ts";
import { type RankedMove, type Ranking, rankMoves, type Verdict } from "../../lib/analysis/ranking.ts";
import type { Sources } from "../../lib/analysis/sources.ts";
import { promisedMate } from "../../lib/analysis/summary.ts";
import { forcesMate } from "../../lib/analysis/tactics.ts";
import { bestOf } from "../../lib/analysis/value.ts";
import type { Game } from "../../lib/chess/game.ts";
import type { Move } from "../../lib/chess/moves.ts";
import { FIFTY_MOVES } from "../../lib/chess/position.ts";

export interface TableLine {
  readonly verdict: Verdict;
  readonly moves: readonly Move[];
  /** Whether the moves are best play by both sides, all the way to a mate that is proven. */
  readonly endsInMate: boolean;
}

/** The 50-move rule is ignored by ranking the moves at a clock that no win can use up. */
const ENDLESS_CLOCK = -10_000;

export class TableLines {
  constructor(
    private readonly sources: Sources,
    private readonly hasFiftyMoveRule: boolean,
  ) {}

  async analyse(game: Game, context: RequestContext, sources = this.sources): Promise<Analysis> {
    const analysis = await analyse(game, sources, context);
    const { moves } = analysis.ranking;
    return this.hasFiftyMoveRule || moves.length === 0 ? analysis : { ...analysis, ranking: this.rank(game, moves) };
  }

  /** The ranking as if only these moves were legal. */
  rank(game: Game, entries: readonly RankedMove[], clock = this.clockOf(game)): Ranking {
    const moves = entries.map(({ move }) => move);
    const after = entries.map((entry) => entry.after);
    return rankMoves(moves, { own: bestOf(moves, after), after }, clock);
  }

  /**
   * The ranking for natural play, which relies on the 50-move rule to keep it from dawdling. There is none if the
   * rule is turned off and would change the result. Then only the first-ranked move is sure to make progress.
   */
  forNaturalPlay(game: Game, ranking: Ranking): Ranking | undefined {
    if (this.hasFiftyMoveRule || ranking.category === "draw") return ranking;
    const underRule = this.rank(game, ranking.moves, game.position.halfmoves);
    return underRule.category === ranking.category ? underRule : undefined;
  }

  /** The plies to the mate that the tables promise after this move, if they do. */
  mateAfter(game: Game, entry: RankedMove): number | undefined {
    return promisedMate(this.rank(game, [entry]), this.clockOf(game));
  }

  /** The move with best play to the mate where local tables have that, and else with so many plies of natural play. */
  async lineAfter(game: Game, entry: RankedMove, plies: number, context: RequestContext): Promise<TableLine> {
    const fork = game.fork();
    fork.play(entry.move);
    const matePlies = this.mateAfter(game, entry);
    const mate = matePlies && (await this.playToMate(fork.fork(), matePlies - 1, context));
    const moves = [entry.move, ...(mate || (await this.playOn(fork, plies, context)))];
    return { verdict: entry, moves, endsInMate: Boolean(mate) || isShortMate(game, moves, this.clockOf(game)) };
  }

  /** So many plies of the play that Lucena would choose for both sides. */
  private async playOn(game: Game, plies: number, context: RequestContext): Promise<Move[]> {
    const line: Move[] = [];
    while (!this.hasFiftyMoveRule && line.length < plies && context.timeLeft() > 0) {
      const { ranking } = await this.analyse(game, context, this.localSources);
      const [best] = ranking.moves;
      const naturalPlayCanGoOn = game.status() !== "fifty-moves" && this.forNaturalPlay(game, ranking);
      if (!best || !ranking.exact || naturalPlayCanGoOn) break;
      game.play(best.move);
      line.push(best.move);
    }
    return [...line, ...(await naturalLine(game, plies - line.length, this.sources, context))];
  }

  private async playToMate(game: Game, plies: number, context: RequestContext): Promise<Move[] | undefined> {
    const line: Move[] = [];
    for (let left = plies; left > 0; left--) {
      const [best] = (await this.analyse(game, context, this.localSources)).ranking.moves;
      if (best?.value?.dtm !== left) return undefined;
      game.play(best.move);
      line.push(best.move);
    }
    return game.position.isCheckmate() ? line : undefined;
  }

  private get localSources(): Sources {
    return { tablebases: localOnly(this.sources.tablebases) };
  }

  private clockOf(game: Game): number {
    return this.hasFiftyMoveRule ? game.position.halfmoves : ENDLESS_CLOCK;
  }
}

/** Whether a line of natural play ends in a mate that no defence delays. Syzygy files cannot tell, so this searches. */
function isShortMate(game: Game, line: readonly Move[], clock: number): boolean {
  const moves = Math.ceil(line.length / 2);
  if (moves > SHORT_MATE || clock + line.length > FIFTY_MOVES) return false;
  const fork = game.fork();
  for (const move of line) fork.play(move);
  // The winner makes the last move, so a line of even length starts with the loser's.
  const first = line.length % 2 === 0 ? 1 : 0;
  const position = fork.positionAt(fork.moves.length - line.length + first);
  return (
    fork.position.isCheckmate() && forcesMate(position, line[first] as Move, moves, (next) => game.visitsTo(next) > 1)
  );
}
