/** The options `--set` and `--title`, with which `lucena review` and `lucena exercise` write a set for a class. */

import type { Color } from "chessops/types";
import { type Command, Option } from "commander";
import { NO_SOURCES } from "../lib/analysis/sources.ts";
import { perform } from "../lib/api/operation.ts";
import { RENDER } from "../lib/api/render/operation.ts";
import type { ExerciseSet } from "../lib/training/sets/set.ts";
import { writeSheet } from "../lib/training/sets/sheet.ts";
import { MOST_CHAPTERS, writeStudy } from "../lib/training/sets/study.ts";
import { print } from "./output.ts";

const FORMS = ["sheet", "study"] as const;

export const MOST_EXERCISES = 1000;

export interface SetRequest {
  readonly set: (typeof FORMS)[number];
  readonly title?: string | undefined;
}

export function addSetOptions(command: Command): Command {
  const description = "Write a set for a class: an HTML sheet to print, or PGN for a Lichess study.";
  return command
    .addOption(new Option("--set <form>", description).choices(FORMS).conflicts(["format", "json"]))
    .option("--title <text>", "The title of the set.");
}

export async function printSet(given: ExerciseSet, { set: form, title = given.title }: SetRequest): Promise<void> {
  const set = { ...given, title };
  if (form === "sheet") return print(await writeSheet(set, drawDiagram));
  if (set.exercises.length > MOST_CHAPTERS) {
    console.error(`lucena: The set has ${set.exercises.length} exercises, and a Lichess study takes ${MOST_CHAPTERS}.`);
  }
  return print(writeStudy(set));
}

async function drawDiagram(fen: string, orientation: Color): Promise<string> {
  const { body } = await perform(RENDER, { fen, orientation, format: "svg", colors: "lichess-blue" }, NO_SOURCES);
  return new TextDecoder().decode(body as Uint8Array);
}
