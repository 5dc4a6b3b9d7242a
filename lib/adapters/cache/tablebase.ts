import type { Chess } from "chessops/chess";
import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { canonicalTwin } from "../../chess/symmetry.ts";
import { factsId, type KeptAnswers, mainlineId } from "./kept-answers.ts";
import { type FactsRecord, factsFrom, type MainlineRecord, mainlineFrom } from "./records.ts";

/** What slow sources have answered before. All the twins of a position share one answer. */
export function cacheTablebase(answers: KeptAnswers, mayHold: (position: Chess) => boolean): Tablebase {
  return {
    source: "cache",
    isLocal: false,
    async facts(position, moves, { observer }) {
      if (!mayHold(position)) return undefined;
      const twin = canonicalTwin(position);
      const record = await answers.read<FactsRecord>(factsId(twin), observer);
      return record && factsFrom(record, twin, moves);
    },
    async mainline(position, { observer }) {
      if (!fitsTables(position, MOST_SYZYGY_PIECES)) return undefined;
      const twin = canonicalTwin(position);
      return mainlineFrom((await answers.read<MainlineRecord>(mainlineId(twin), observer)) ?? null, twin, position);
    },
  };
}
