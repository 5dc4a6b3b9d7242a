import type { Chess } from "chessops/chess";
import type { RequestContext } from "../../analysis/context.ts";
import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { DRAW, type Value } from "../../analysis/value.ts";
import type { Store } from "../files/store.ts";
import { TableCache } from "../files/table-cache.ts";
import { type Board, boardOf, positionOf } from "./board.ts";
import { checkedFacts, checkedValue } from "./facts.ts";
import type { Material } from "./material.ts";
import { Prober } from "./prober.ts";
import { openTable } from "./table.ts";

const MOST_SMALLER_PIECES = 4;
const DEFAULT_MEMORY_BYTES = 128 * 2 ** 20;

/** The Syzygy files of a store. `smaller` knows the endings of up to 4 pieces that others turn into. */
export function syzygyTablebase(
  store: Store,
  smaller: (position: Chess, context: RequestContext) => Value | undefined,
  { memoryBytes = DEFAULT_MEMORY_BYTES }: { memoryBytes?: number } = {},
): Tablebase {
  const tableCache = new TableCache(store, (file) => openTable(store, file), memoryBytes);
  const table = tableCache.table.bind(tableCache);

  function known(board: Board, asked: Material, context: RequestContext): Value | undefined {
    if (board.squares.length > MOST_SMALLER_PIECES || board.material === asked) return undefined;
    return board.squares.length === 2 ? DRAW : smaller(positionOf(board), context);
  }

  function ask<Found>(
    position: Chess,
    context: RequestContext,
    probe: (prober: Prober, board: Board) => Found,
  ): Found | undefined | Promise<Found | undefined> {
    if (!fitsTables(position, MOST_SYZYGY_PIECES)) return undefined;
    const board = boardOf(position);
    const { material } = board;
    const prober = new Prober(table, (other) => known(other, material, context));
    return tableCache.probe(context, [material.wdlFile, material.dtzFile], () => probe(prober, board));
  }

  return {
    source: "syzygy",
    isLocal: store.isLocal,
    probeMoves: (position, moves, context) =>
      ask(position, context, (prober, board) => checkedFacts(prober, board, moves)),
    value: (position, context) => ask(position, context, (prober, board) => checkedValue(prober, board)),
  };
}
