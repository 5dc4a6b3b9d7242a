import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import { turnOf } from "./board.ts";
import { byId, element } from "./dom.ts";

export type Review = NonNullable<PlayAnswer["review"]>;

const MARKS = { best: " ✓", slower: "?!", blunder: "??" };

const VERDICTS: Record<NextMoveAnswer["category"], string> = {
  win: "Wins",
  "syzygy-win": "Wins, clock permitting",
  "maybe-win": "Wins, clock permitting",
  "cursed-win": "Drawn by the 50-move rule",
  unknown: "Unknown",
  draw: "Draws",
  "blessed-loss": "Saved by the 50-move rule",
  "maybe-loss": "Loses, clock permitting",
  "syzygy-loss": "Loses, clock permitting",
  loss: "Loses",
};

function describe({ san, grade, better }: Review): string {
  if (grade === "best") return `${san} is best.`;
  return `${san} is ${grade === "blunder" ? "a blunder" : "slower"}: ${better} was better.`;
}

export function showGame({ start, moves }: PlayAnswer, reviews: readonly (Review | undefined)[]): void {
  const firstPly = Number(start.split(" ")[5]) * 2 + (turnOf(start) === "white" ? 0 : 1);
  const items = moves.map(({ san }, index) => {
    const [ply, review] = [firstPly + index, reviews[index]];
    const number = ply % 2 === 0 ? `${ply / 2}. ` : index === 0 ? `${(ply - 1) / 2}… ` : "";
    const graded = review ? { className: review.grade, title: describe(review) } : {};
    return element("li", graded, `${number}${san}${review ? MARKS[review.grade] : ""}`);
  });
  const list = byId("game");
  list.replaceChildren(...items);
  list.scrollTop = list.scrollHeight;
}

export function showFeedback({ review, moves }: PlayAnswer): void {
  const reply = moves.find(({ by }) => by === "service");
  byId("feedback").replaceChildren(
    review ? element("span", { className: review.grade }, `${describe(review)} `) : "",
    reply ? `Lucena played ${reply.san}${reply.exact ? "" : ", the engine's choice"}.` : "",
  );
}

export function showVerdicts(answer: NextMoveAnswer | undefined, onPick: (uci: string) => void): void {
  byId("summary").textContent = answer ? `${answer.summary} ${answer.reason ?? ""}`.trim() : "…";
  const rows = answer?.moves.map(({ uci, san, category, dtm, dtz }) =>
    element(
      "tr",
      {},
      element("td", {}, element("button", { type: "button", onclick: () => onPick(uci) }, san)),
      element("td", { className: category }, VERDICTS[category]),
      ...[dtm, dtz].map((plies) => element("td", {}, plies ? String(Math.abs(plies)) : "")),
    ),
  );
  const table = byId("verdicts");
  // The button that had the focus is about to go.
  if (table.contains(document.activeElement))
    table.closest("details")?.querySelector("summary")?.focus({ preventScroll: true });
  table.replaceChildren(...(rows ?? []));
}
