/** The options `--set` and `--title`, with which `lucena review` and `lucena exercise` write a set for a class. */

import type { Color } from "chessops/types";
import { type Command, Option } from "commander";
import { NO_SOURCES } from "../lib/analysis/sources.ts";
import type { ExerciseAnswer } from "../lib/api/exercise/answer.ts";
import type { ExplainAnswer } from "../lib/api/explain/answer.ts";
import { perform } from "../lib/api/operation.ts";
import { RENDER } from "../lib/api/render/operation.ts";
import { readPublicUrl, readSettings } from "../lib/settings.ts";
import { setLink } from "../lib/training/sets/link.ts";
import { type ExerciseSet, exerciseOfAnswer, type SetExercise } from "../lib/training/sets/set.ts";
import { writeSheet } from "../lib/training/sets/sheet.ts";
import { MOST_CHAPTERS, writeStudy } from "../lib/training/sets/study.ts";
import type { Client } from "./client.ts";
import { Failure } from "./failure.ts";
import { print } from "./output.ts";

const FORMS = ["sheet", "study", "link"] as const;

export const MOST_EXERCISES = 1000;

export interface SetRequest {
  readonly set: (typeof FORMS)[number];
  readonly title?: string | undefined;
  /** The service that the command asks, if it asks one. */
  readonly url?: string | undefined;
}

export function addSetOptions(command: Command): Command {
  const description = "Write a set for a class: an HTML sheet to print, PGN for a Lichess study, or a link for pupils.";
  return command
    .addOption(new Option("--set <form>", description).choices(FORMS).conflicts(["format", "json"]))
    .option("--title <text>", "The title of the set.");
}

export async function printSet(given: ExerciseSet, { set: form, title = given.title, url }: SetRequest): Promise<void> {
  const set = { ...given, title };
  if (form === "sheet") return print(await writeSheet(set, drawDiagram));
  if (form === "link") return print(`${setLink(pageUrl(url), set)}\n`);
  if (set.exercises.length > MOST_CHAPTERS) {
    console.error(`lucena: The set has ${set.exercises.length} exercises, and a Lichess study takes ${MOST_CHAPTERS}.`);
  }
  return print(writeStudy(set));
}

/** Each exercise gets its reason from an explanation. A link holds no solutions, so it needs none. */
export async function printExercisesAsSet(
  answers: readonly ExerciseAnswer[],
  client: Client,
  request: SetRequest,
): Promise<void> {
  const exercises: SetExercise[] = [];
  for (const answer of answers) {
    const { fen, ending, difficulty, lesson } = answer;
    const exercise = exerciseOfAnswer(answer, `${ending}, ${difficulty}`);
    const explained = request.set !== "link" && ((await client.ask("explain", { fen })) as ExplainAnswer);
    const reason = explained && [lesson?.hint, explained.text].filter(Boolean).join(" ");
    exercises.push(reason ? { ...exercise, line: explained.line, reason } : exercise);
  }
  return printSet({ title: answers[0]?.lesson?.title ?? "Endgame exercises", exercises }, request);
}

/** Pupils have to reach the page, so only the user can say where it is. */
export function pageUrl(url = readSettings().publicUrl): string {
  if (url !== undefined) return `${readPublicUrl(url)}/`;
  throw new Failure("A link needs the address at which your pupils reach Lucena. Set PUBLIC_URL to it.");
}

async function drawDiagram(fen: string, orientation: Color): Promise<string> {
  const { body } = await perform(
    RENDER,
    { fen, orientation, format: "svg", coordinates: true, colors: "lichess-blue" },
    NO_SOURCES,
  );
  return new TextDecoder().decode(body as Uint8Array);
}
