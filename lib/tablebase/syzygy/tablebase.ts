// Makes a `Tablebase` of the Syzygy files in a store. docs/syzygy.md shows how the files of this folder fit together.

import type { Chess } from "chessops/chess";
import type { RequestContext } from "../../analysis/context.ts";
import { EMBEDDED_PIECES, fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { DRAW, type Value } from "../../analysis/value.ts";
import { boardOf, type ProbeBoard } from "../board.ts";
import type { Store } from "../files/store.ts";
import { TableCache } from "../files/table-cache.ts";
import { Prober, wdlAndDtzNames } from "./probe.ts";
import { openTable } from "./table.ts";

const DEFAULT_MEMORY_BYTES = 128 * 2 ** 20;

/** `smaller` answers where a capture leaves up to four pieces, so that those endings need no files. */
export function syzygyTablebase(
  store: Store,
  smaller: (board: ProbeBoard, context: RequestContext) => Value | undefined,
  { memoryBytes = DEFAULT_MEMORY_BYTES }: { memoryBytes?: number } = {},
): Tablebase {
  const tableCache = new TableCache(store, (file) => openTable(store, file), memoryBytes);
  const open = tableCache.table.bind(tableCache);

  function ask<Found>(
    position: Chess,
    context: RequestContext,
    probe: (prober: Prober, board: ProbeBoard) => Found,
  ): Found | undefined | Promise<Found | undefined> {
    if (!fitsTables(position, MOST_SYZYGY_PIECES)) return undefined;
    const root = boardOf(position);
    function known(board: ProbeBoard): Value | undefined {
      if (board.squares.length > EMBEDDED_PIECES || board.material === root.material) return undefined;
      return board.squares.length === 2 ? DRAW : smaller(board, context);
    }
    return tableCache.probe(context, wdlAndDtzNames(root.material), () => probe(new Prober(open, known), root));
  }

  return {
    source: "syzygy",
    isLocal: store.isLocal,
    probeMoves: (position, moves, context) =>
      ask(position, context, (prober, board) => prober.probeMoves(board, moves)),
    value: (position, context) => ask(position, context, (prober, board) => prober.probeValue(board)),
  };
}
