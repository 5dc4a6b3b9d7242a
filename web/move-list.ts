import { button, byId, element, fill } from "./dom.ts";
import type { PlayedMove } from "./rules.ts";
import { type Grade, reviewOf } from "./session.ts";

const MARKS = { best: "", good: "", slower: "?!", blunder: "??" };

export const numbered = ({ number, san }: PlayedMove): string => `${number.replace("...", "…")} ${san}`;

/** With `steps`, each move is a button that goes to the position after it. */
export function showMoves(
  moves: readonly PlayedMove[],
  grades: readonly Grade[],
  steps?: { ply: number; goTo: (ply: number) => void },
): void {
  const items = moves.map((move, index) => {
    const grade = reviewOf(grades[index])?.grade;
    const label = (move.side === "white" || index === 0 ? numbered(move) : move.san) + (grade ? MARKS[grade] : "");
    const current = index + 1 === steps?.ply;
    const content = steps
      ? button(label, () => steps.goTo(index + 1), { ariaCurrent: String(current), tabIndex: current ? 0 : -1 })
      : element("span", {}, label);
    return element("li", { className: grade ?? "" }, content);
  });
  const list = byId("moves");
  const { scrollTop } = list;
  fill("moves", ...items);
  // Only the list scrolls: on a phone the page must stay with the board.
  const { offsetTop = 0, offsetHeight = 0 } = items[(steps?.ply ?? items.length) - 1] ?? {};
  list.scrollTop = Math.min(offsetTop, Math.max(scrollTop, offsetTop + offsetHeight - list.clientHeight));
}
