import type { Category, Verdicts } from "../api.ts";
import { button, byId, element, fill } from "../dom.ts";
import { counted, RESULT_RANGE } from "../rules.ts";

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

/** The service counts plies, the move itself included. Players count the moves of the side that makes progress. */
const inMoves = (plies: number | null): string => (plies ? counted(Math.ceil(Math.abs(plies) / 2), "move") : "");

function tally({ moves, exact }: Verdicts): string {
  if (!exact) return "No verdict is proven. The engine's choice comes first.";
  const counts = { winning: 0, drawing: 0, losing: 0, uncertain: 0 };
  for (const { category } of moves) {
    const [worst, best] = RESULT_RANGE[category];
    counts[worst < best ? "uncertain" : best > 0 ? "winning" : best < 0 ? "losing" : "drawing"]++;
  }
  const parts = Object.entries(counts).flatMap(([kind, count]) => (count > 0 ? counted(count, `${kind} move`) : []));
  return parts.join(", ");
}

export function showVerdicts(verdicts: Verdicts | undefined, onPick: (uci: string) => void): void {
  const moves = verdicts?.moves ?? [];
  const rows = moves.map(({ uci, san, category, dtm, dtz }) => {
    // Where the 50-move rule draws, neither distance is one that the game will see.
    const distances = category === "cursed-win" || category === "blessed-loss" ? [null, null] : [dtm, dtz];
    return element(
      "tr",
      { className: category },
      element(
        "th",
        { scope: "row" },
        button(san, () => onPick(uci)),
      ),
      element("td", {}, RESULTS[category]),
      ...distances.map((plies) => element("td", {}, inMoves(plies))),
    );
  });
  const table = byId("verdicts");
  // The rows are empty while the next ones load, and the focus must not fall out of the table meanwhile.
  if (rows.length === 0 && table.contains(document.activeElement)) table.focus({ preventScroll: true });
  table.classList.toggle("no-mates", moves.length > 0 && !moves.some(({ dtm }) => dtm));
  fill("verdict-tally", verdicts ? tally(verdicts) : "");
  fill("verdict-rows", ...rows);
}
