/** Draws a board for a terminal. The squares have their own colours, so it looks the same on any theme. */
import { isFlipped } from "../lib/api/board.ts";
import type { RenderAnswer } from "../lib/api/render/answer.ts";

const SOLID: Record<string, string> = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };
const COLOR = { light: 180, dark: 137, white: 231, black: 16 };

export function terminalBoard({ board, turn }: Pick<RenderAnswer, "board" | "turn">, orientation: unknown): string {
  const flipped = isFlipped(orientation, turn);
  const coloured = process.stdout.hasColors?.(256) ?? false;
  const lines = [0, 1, 2, 3, 4, 5, 6, 7].map((line) => (flipped ? 7 - line : line));
  const square = (row: number, file: number) => {
    const letter = board[row * 8 + file];
    if (!coloured) return ` ${letter ?? "."} `;
    const paint = `48;5;${(row + file) % 2 ? COLOR.dark : COLOR.light};38;5;${letter && letter < "a" ? COLOR.white : COLOR.black}`;
    return `\x1b[${paint}m ${letter ? SOLID[letter.toLowerCase()] : " "} \x1b[0m`;
  };
  const ranks = lines.map((row) => `${8 - row} ${lines.map((file) => square(row, file)).join("")}\n`);
  return `${ranks.join("")}   ${lines.map((file) => "abcdefgh"[file]).join("  ")}\n`;
}
