/** Finds a player in games by name, whatever the letter case and the accents. The page uses this too. */
import { COLORS, type Color } from "chessops/types";
import { SIDE_NAMES } from "../../chess/position.ts";
import { tagValue } from "../../pgn/read.ts";
import type { Tag } from "../../pgn/tree.ts";

/** Unicode does not count these as a letter with an accent, so normalising leaves them as they are. */
const PLAIN_LETTERS: Record<string, string> = {
  ...{ ø: "o", ł: "l", ß: "ss", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ħ: "h", ς: "σ" },
  ...{ "’": "'", "‘": "'" },
};

/** A name as it is compared: in lower case, without accents, and with one space for any commas and spaces. */
export function plainName(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? (/\p{M}/u.test(letter) ? "" : letter))
    .replace(/[\s,]+/g, " ")
    .trim();
}

export type NameMatcher = (name: string) => boolean;

/** Tests whether a name contains the text. "Carlsen, Magnus" also counts as "Magnus Carlsen". */
export function nameMatcher(text: string): NameMatcher {
  const wanted = plainName(text);
  const contains = (name: string): boolean => plainName(name).includes(wanted);
  return (name) => {
    const comma = name.indexOf(",");
    return contains(name) || (comma > 0 && contains(`${name.slice(comma + 1)} ${name.slice(0, comma)}`));
  };
}

/** A quick test for a game's unread text. Most games of other players fail it, and need not have their tags read. */
export function mayMention(text: string): RegExp {
  const words = plainName(text).match(/[a-z0-9]+/g) ?? [""];
  const longest = words.reduce((a, b) => (b.length > a.length ? b : a));
  return new RegExp(`${longest}|[^\\0-\\x7f]`, "i");
}

/** The sides that the player has in a game: none, one or, if both names match, both. */
export function sidesOf(tags: readonly Tag[], isPlayer: NameMatcher): Color[] {
  return COLORS.filter((side) => isPlayer(tagValue(tags, SIDE_NAMES[side]) ?? ""));
}
