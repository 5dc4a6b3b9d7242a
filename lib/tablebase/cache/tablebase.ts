import type { Chess } from "chessops/chess";
import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { isComplete } from "../../analysis/value.ts";
import { canonicalPosition } from "../../chess/symmetry.ts";
import { factsId, type KeptAnswers, mainlineId } from "./kept-answers.ts";
import { type FactsRecord, factsFrom, factsRecord, type MainlineRecord, mainlineFrom } from "./records.ts";

/** What slow sources have answered before. All the twins of a position share one answer. */
export function cacheTablebase(answers: KeptAnswers, mayHold: (position: Chess) => boolean): Tablebase {
  return {
    source: "cache",
    isLocal: false,
    async probeMoves(position, moves, context) {
      if (!mayHold(position)) return undefined;
      const twin = canonicalPosition(position);
      const record = await answers.read<FactsRecord>(factsId(twin), context.observer);
      return record && factsFrom(record, twin, moves);
    },
    async mainline(position, context) {
      if (!fitsTables(position, MOST_SYZYGY_PIECES)) return undefined;
      const twin = canonicalPosition(position);
      return mainlineFrom(
        (await answers.read<MainlineRecord>(mainlineId(twin), context.observer)) ?? null,
        twin,
        position,
      );
    },
  };
}

/** A slow tablebase whose complete answers are kept, so that the cache gives them next time. */
export function keptIn(answers: KeptAnswers, tablebase: Tablebase): Tablebase {
  return {
    ...tablebase,
    async probeMoves(position, moves, context) {
      const found = await tablebase.probeMoves(position, moves, context);
      if (found && isComplete(found)) {
        const twin = canonicalPosition(position);
        await answers.keep(factsId(twin), factsRecord(found, moves.map(twin.uciOf)), context.observer);
      }
      return found;
    },
  };
}
