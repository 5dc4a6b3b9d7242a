/** Lists the games of a PGN text by their tags, without replaying them. */
import { readTags, tagValue } from "../../lib/pgn/read.ts";
import { splitGames } from "../../lib/pgn/split.ts";
import type { Tag } from "../../lib/pgn/tree.ts";
import { knownTag } from "../../lib/training/review/findings.ts";
import { createSlice } from "../state/store.ts";
import { pauseIfDue } from "./pause.ts";

export interface ListedGame {
  white: string | undefined;
  black: string | undefined;
  /** The event, date and result, where they are known. */
  details: string;
  pgn: string;
}

export interface GameFile {
  name: string;
  games: readonly ListedGame[];
}

/** A file that was opened in Analyse, on its way to My games. */
export const handedOver = createSlice<GameFile | undefined>(undefined);

function known(tags: readonly Tag[], name: string): string | undefined {
  const value = knownTag(tagValue(tags, name));
  return value === "*" ? undefined : value;
}

const namesIn = (tags: readonly Tag[]): Pick<ListedGame, "white" | "black"> => ({
  white: known(tags, "White"),
  black: known(tags, "Black"),
});

export function pairingOf({ white, black }: Pick<ListedGame, "white" | "black">): string | undefined {
  return white || black ? `${white ?? "White"} – ${black ?? "Black"}` : undefined;
}

export const playersOf = (tags: readonly Tag[]): string | undefined => pairingOf(namesIn(tags));

export function detailsOf(tags: readonly Tag[]): string {
  return ["Event", "Date", "Result"].flatMap((name) => known(tags, name) ?? []).join(" · ");
}

export async function listGames(text: string, signal: AbortSignal): Promise<ListedGame[]> {
  const games: ListedGame[] = [];
  for (const game of splitGames(text)) {
    const tags = readTags(game);
    games.push({ ...namesIn(tags), details: detailsOf(tags), pgn: game.text });
    await pauseIfDue(signal);
  }
  return games;
}
