/** The tables' side of a UCI search: the ranking under the user's options, and the line of play behind a move. */
import { type Analysis, analyse } from "../../lib/analysis/analyse.ts";
import type { RequestContext } from "../../lib/analysis/context.ts";
import { localOnly } from "../../lib/analysis/lookup.ts";
import { naturalLine } from "../../lib/analysis/natural-play.ts";
import { type RankedMove, type Ranking, rankMoves, type Verdict } from "../../lib/analysis/ranking.ts";
import type { Sources } from "../../lib/analysis/sources.ts";
import { promisedMate } from "../../lib/analysis/summary.ts";
import { bestOf } from "../../lib/analysis/value.ts";
import type { Game } from "../../lib/chess/game.ts";
import type { Move } from "../../lib/chess/moves.ts";

export interface TableLine {
  readonly verdict: Verdict;
  readonly moves: readonly Move[];
  /** Whether the moves are best play by both sides, all the way to a mate that the tables promise. */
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
  rank(game: Game, entries: readonly RankedMove[]): Ranking {
    const moves = entries.map(({ move }) => move);
    const after = entries.map((entry) => entry.after);
    return rankMoves(moves, { own: bestOf(moves, after), after }, this.clockOf(game));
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
    const rest = mate || (await naturalLine(fork, plies, this.sources, context));
    return { verdict: entry, moves: [entry.move, ...rest], endsInMate: Boolean(mate) };
  }

  private async playToMate(game: Game, plies: number, context: RequestContext): Promise<Move[] | undefined> {
    const local = { tablebases: localOnly(this.sources.tablebases) };
    const line: Move[] = [];
    for (let left = plies; left > 0; left--) {
      const [best] = (await this.analyse(game, context, local)).ranking.moves;
      if (best?.value?.dtm !== left) return undefined;
      game.play(best.move);
      line.push(best.move);
    }
    return game.position.isCheckmate() ? line : undefined;
  }

  private clockOf(game: Game): number {
    return this.hasFiftyMoveRule ? game.position.halfmoves : ENDLESS_CLOCK;
  }
}
