// Writes the summary and the table of moves that follow the board in a text answer of /next-move.

import { inMoves } from "../../analysis/summary.ts";
import { FIFTY_MOVES } from "../../chess/position.ts";
import type { TextFormat } from "../../render/text.ts";
import type { NextMoveAnswer } from "./answer.ts";

/** Chat messages are short, so they get the summary alone. */
export function describeMoves({ summary, reason, moves }: NextMoveAnswer, format: TextFormat): string {
  const verdict = `${summary}${reason ? ` ${reason}` : ""}\n`;
  if (format === "chat" || moves.length === 0) return verdict;
  const header = ["Move", "Verdict", "DTZ", "DTM"];
  const rows = moves.map(({ san, category, dtz, dtm }) => [san, category, toZeroing(dtz), dtm ? inMoves(dtm) : ""]);
  const lines =
    format === "markdown"
      ? [header, [":---", ":---", "---:", "---:"], ...rows].map((cells) => `| ${cells.join(" | ")} |`)
      : [header, ...rows].map(alignColumns);
  return `${verdict}\n${lines.join("\n")}\n`;
}

/** A DTZ over 100 may be no true distance, as Syzygy adds 100 where the 50-move rule spoils a later phase. */
function toZeroing(dtz: number | null): string {
  if (!dtz) return "";
  return Math.abs(dtz) > FIFTY_MOVES ? `over ${inMoves(FIFTY_MOVES)}` : inMoves(dtz);
}

function alignColumns([san = "", category = "", dtz = "", dtm = ""]: string[]): string {
  return `${san.padEnd(9)}${category.padEnd(13)}${dtz.padStart(13)}${dtm.padStart(11)}`.trimEnd();
}
