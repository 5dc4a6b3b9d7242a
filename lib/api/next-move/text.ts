import type { NextMoveAnswer } from "./answer.ts";

/** What follows the board in a text answer. Chat messages are short, so they get the summary alone. */
export function describeMoves(
  { summary, reason, moves }: NextMoveAnswer,
  format: "markdown" | "text" | "chat",
): string {
  const verdict = `${summary}${reason ? ` ${reason}` : ""}\n`;
  if (format === "chat" || moves.length === 0) return verdict;
  const header = ["Move", "Verdict", "DTZ", "DTM"];
  const rows = moves.map(({ san, category, dtz, dtm }) => [san, category, String(dtz ?? ""), String(dtm ?? "")]);
  const lines =
    format === "markdown"
      ? [header, [":---", ":---", "---:", "---:"], ...rows].map((cells) => `| ${cells.join(" | ")} |`)
      : [header, ...rows].map(alignColumns);
  return `${verdict}\n${lines.join("\n")}\n`;
}

function alignColumns([san = "", category = "", dtz = "", dtm = ""]: string[]): string {
  return `${san.padEnd(9)}${category.padEnd(13)}${dtz.padStart(4)}${dtm.padStart(6)}`.trimEnd();
}
