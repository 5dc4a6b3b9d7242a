/** The maps that lessons show. They are stored, so that the course needs no tables. */
import type { Category } from "../../analysis/category.ts";
import { SQUARE_NAMES } from "../../chess/moves.ts";
import MAPS from "./maps.json" with { type: "json" };

/** A stored map has one letter for each square from a1 to h8, and a dot where the man cannot stand. */
const MAP_LETTERS: Readonly<Record<string, Category>> = {
  w: "win",
  c: "cursed-win",
  d: "draw",
  b: "blessed-loss",
  l: "loss",
};

export function storedMap(lessonId: string): Record<string, Category> {
  const letters = [...((MAPS as Record<string, string>)[lessonId] ?? "")];
  return Object.fromEntries(
    letters.flatMap((letter, square) => (letter === "." ? [] : [[SQUARE_NAMES[square], MAP_LETTERS[letter]]])),
  );
}
