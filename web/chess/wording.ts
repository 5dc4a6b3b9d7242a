/** The words for endings, moves and finished games that several views use. */
import { armiesOf, type Ending } from "../../lib/chess/ending.ts";
import type { Status } from "../../lib/chess/game.ts";

const PIECES = { Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
const NUMBERS = ["", "", "two ", "three ", "four ", "five "];

export const GAME_ENDS: Record<Exclude<Status, "ongoing">, string> = {
  checkmate: "Checkmate.",
  stalemate: "Drawn by stalemate.",
  "insufficient-material": "Drawn: nobody has the material to mate.",
  "fifty-moves": "Drawn by the 50-move rule.",
  "threefold-repetition": "Drawn by repetition.",
};

/** Such as "12. Kd5" or "12… Kd7". */
export const numbered = ({ number, san }: { number: string; san: string }): string =>
  `${number.replace("...", "…")} ${san}`;

function nameOfArmy(army: string): string {
  const names = Object.entries(PIECES).flatMap(([letter, name]) => {
    const count = army.split(letter).length - 1;
    return count === 0 ? [] : `${NUMBERS[count] ?? `${count} `}${name}${count > 1 ? "s" : ""}`;
  });
  return names.join(" and ") || "king";
}

/** Such as "rook and pawn against rook". */
export const nameOfEnding = (ending: Ending): string => armiesOf(ending).map(nameOfArmy).join(" against ");

/** Such as "tomorrow" or "in 3 days", for the start of a day to come. */
export function whenDue(time: number): string {
  const days = Math.round((time - new Date().setHours(0, 0, 0, 0)) / 86_400_000);
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
}
