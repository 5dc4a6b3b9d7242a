/** Shows a map, which gives the result for each square on which one piece could stand. */
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { VNode } from "preact";
import { type Category, RESULT_RANGE } from "../../lib/analysis/category.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";

/** The `squares` of an answer of `/map`. The categories are for the side to move. */
export type ResultMap = Readonly<Partial<Record<string, Category>>>;

const RESULTS = ["win", "draw", "loss", "unsure"] as const;
type MapResult = (typeof RESULTS)[number];

function resultOf(category: Category = "unknown"): MapResult {
  const [worst, best] = RESULT_RANGE[category];
  return worst === best ? (RESULTS[1 - best] as MapResult) : "unsure";
}

/** The CSS classes that give each square its colour and its mark. */
export const mapClasses = (map: ResultMap): Record<string, string> =>
  Object.fromEntries(Object.entries(map).map(([square, category]) => [square, `result ${resultOf(category)}`]));

interface MapLegendProps {
  map: ResultMap;
  /** The side to move in the mapped position. */
  turn: Color;
  /** The piece that the map moves about, such as "white king". */
  piece: string;
}

export function MapLegend({ map, turn, piece }: MapLegendProps): VNode {
  const labels: Record<MapResult, string> = {
    win: `${SIDE_NAMES[turn]} wins`,
    draw: "Draw",
    loss: `${SIDE_NAMES[opposite(turn)]} wins`,
    unsure: "Too close to the 50-move rule to tell",
  };
  const shown = new Set(Object.values(map).map(resultOf));
  return (
    <p class="legend faint">
      <span>
        If the {piece} stood there, {SIDE_NAMES[turn]} to move:
      </span>
      {RESULTS.filter((result) => shown.has(result)).map((result) => (
        <span key={result}>
          <i class={`result ${result}`} aria-hidden="true" /> {labels[result]}
        </span>
      ))}
    </p>
  );
}
