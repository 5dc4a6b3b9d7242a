/** Counts the players of a file, and finds those that the user means by what they type. */
import { nameMatcher, plainName } from "../../lib/training/review/player.ts";
import type { ListedGame } from "../files/game-list.ts";

export interface Player {
  name: string;
  /** Every way in which the file writes the name. */
  spellings: string[];
  games: number;
}

/** The most frequent player comes first. Names that differ only in case or accents count as one. */
export function playersIn(games: readonly ListedGame[]): Player[] {
  const counts = new Map<string, number>();
  for (const { white, black } of games) {
    for (const name of new Set([white, black])) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const players = new Map<string, Player>();
  for (const [name, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = plainName(name);
    const player = players.get(key) ?? { name, spellings: [], games: 0 };
    player.spellings.push(name);
    player.games += count;
    players.set(key, player);
  }
  return [...players.values()].sort((a, b) => b.games - a.games);
}

export function findPlayers(players: readonly Player[], text: string): Player[] {
  const matches = nameMatcher(text);
  return players.filter(({ name }) => matches(name));
}

/** Takes several names as one player, as a database may have both "Carlsen,M" and "Carlsen, Magnus". */
export function asOnePlayer(name: string, players: readonly Player[], games: readonly ListedGame[]): Player {
  const spellings = players.flatMap((player) => player.spellings);
  const names = new Set<string | undefined>(spellings);
  return { name, spellings, games: games.filter(({ white, black }) => names.has(white) || names.has(black)).length };
}
