/**
 * Writes and reads the link that opens a set for pupils. It holds the tasks and none of the solutions. Everything stands
 * in the fragment, which a browser does not send, so no server stores or sees it.
 *
 *     #set=2&title=Rooks&1=win,FEN,caption&2=draw,FEN,caption
 */
import { fenOf } from "../../chess/fen.ts";
import { readGame } from "../../pgn/read-game.ts";
import { Problem } from "../../problem.ts";
import { printable } from "../../wording.ts";
import type { SetExercise } from "./set.ts";

export interface LinkedSet {
  readonly title: string;
  readonly exercises: readonly Pick<SetExercise, "fen" | "goal" | "caption">[];
}

/** `page` is the address of the page. */
export function setLink(page: string, { title, exercises }: LinkedSet): string {
  const fields = new URLSearchParams({ set: String(exercises.length), title });
  for (const [index, { goal, fen, caption }] of exercises.entries()) {
    fields.set(String(index + 1), [goal, fen, caption].join());
  }
  // Slashes and commas stay as they are, which keeps the link short. Chat programs would take "*" for emphasis.
  const fragment = String(fields)
    .replace(/%2F|%2C/g, decodeURIComponent)
    .replaceAll("*", "%2A");
  return new URL(`#${fragment}`, page).href;
}

/** Gives nothing if the fields are not those of a set, and throws a `Problem` if the link is cut short or damaged. */
export function readSetLink(fields: Readonly<Record<string, string | undefined>>): LinkedSet | undefined {
  if (!fields.set) return undefined;
  const exercises: LinkedSet["exercises"][number][] = [];
  do {
    const number = exercises.length + 1;
    const [goal, fen, ...caption] = fields[number]?.split(",") ?? [];
    if ((goal !== "win" && goal !== "draw") || !fen || caption.length === 0) {
      throw new Problem("invalid-parameter", `The set's exercise ${number} is missing.`, { parameter: "set" });
    }
    exercises.push({ goal, fen: fenOf(readGame({ fen }).game.start), caption: printable(caption.join()) });
  } while (exercises.length < Number(fields.set));
  return { title: printable(fields.title ?? ""), exercises };
}
