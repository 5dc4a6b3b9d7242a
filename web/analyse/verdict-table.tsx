/** The table of every legal move with its verdict. Choosing a row plays its move. */
import type { VNode } from "preact";
import { type Category, RESULT_RANGE } from "../../lib/analysis/category.ts";
import { inMoves } from "../../lib/analysis/summary.ts";
import type { ExplainAnswer } from "../../lib/api/explain/answer.ts";
import { counted } from "../../lib/wording.ts";
import { Button, FocusKeeper } from "../components/controls.tsx";
import type { Verdicts } from "./state.ts";

const RESULTS: Record<Category, string> = {
  win: "Wins",
  "syzygy-win": "Wins or draws",
  "maybe-win": "Wins or draws",
  "cursed-win": "Draws by the 50-move rule",
  unknown: "Unknown",
  draw: "Draws",
  "blessed-loss": "Saved by the 50-move rule",
  "maybe-loss": "Loses or draws",
  "syzygy-loss": "Loses or draws",
  loss: "Loses",
};

/** The service counts plies, including the move itself. Players count the moves of one side. */
function distance(plies: number | null, category: Category): string {
  // Where the 50-move rule draws, the game never gets as far as either distance.
  if (!plies || category === "cursed-win" || category === "blessed-loss") return "";
  return inMoves(plies);
}

function summarise({ moves, exact }: Verdicts): string {
  if (!exact) return "No verdict is proven. The engine's choice comes first.";
  const counts = { winning: 0, drawing: 0, losing: 0, uncertain: 0 };
  for (const { category } of moves) {
    const [worst, best] = RESULT_RANGE[category];
    counts[worst < best ? "uncertain" : best > 0 ? "winning" : best < 0 ? "losing" : "drawing"]++;
  }
  return Object.entries(counts)
    .flatMap(([kind, count]) => (count > 0 ? counted(count, `${kind} move`) : []))
    .join(", ");
}

export function VerdictTable({
  verdicts,
  explained = [],
  onMove,
}: {
  verdicts: Verdicts | undefined;
  /** The moves of the position's explanation, which knows the wins that only come back to this position. */
  explained?: ExplainAnswer["moves"];
  onMove(uci: string): void;
}): VNode {
  const moves = verdicts?.moves ?? [];
  const wastesTime = (uci: string): boolean => explained.some((move) => move.uci === uci && move.progress === false);
  const showsMates = moves.length === 0 || moves.some(({ dtm }) => dtm);
  return (
    <FocusKeeper id="verdicts" class="card">
      <table aria-label="Every move's verdict">
        <caption class="faint">{verdicts && summarise(verdicts)}</caption>
        <thead>
          <tr>
            <th scope="col">Move</th>
            <th scope="col">Result</th>
            {showsMates && (
              <th scope="col" title="With best play, ignoring the 50-move rule (DTM)">
                Mate in
              </th>
            )}
            <th scope="col" title="Until a capture, pawn move or mate restarts the 50-move count (DTZ)">
              Progress in
            </th>
          </tr>
        </thead>
        <tbody>
          {moves.map(({ uci, san, category, dtm, dtz }) => (
            <tr key={uci} class={category}>
              <th scope="row">
                <Button onClick={() => onMove(uci)}>{san}</Button>
              </th>
              <td>{wastesTime(uci) ? "Wins, but wastes time" : RESULTS[category]}</td>
              {showsMates && <td>{distance(dtm, category)}</td>}
              <td>{distance(dtz, category)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </FocusKeeper>
  );
}
