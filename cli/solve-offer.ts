/** On a terminal, offers to solve an ending of five pieces that no table holds, and then answers with its tables. */
import { once } from "node:events";
import type { Chess } from "chessops/chess";
import { endingToGet, isSolvable, MissingTables } from "../lib/analysis/missing-tables.ts";
import type { Observer } from "../lib/analysis/observer.ts";
import type { Reply } from "../lib/api/operation.ts";
import { canonical, type Ending } from "../lib/chess/ending.ts";
import { expireFileLists } from "../lib/tablebase/files/file-list.ts";
import { durationText, sizeText } from "../lib/wording.ts";
import { confirm } from "./prompt.ts";
import { costToSolve, startSolver } from "./solver-process.ts";

/** A user who has said no is not asked again at every move of a game. */
let hasDeclined = false;

/** Runs an operation, and runs it again each time that the user has had a missing ending solved. */
export async function runWithOffer(
  run: (observer: Observer) => Promise<Reply>,
  observer: Observer,
  tablesPath: string | undefined,
): Promise<Reply> {
  const missed: Chess[] = [];
  const reply = run({ ...observer, missed: (position) => missed.push(position) });
  const error = await reply.then(
    () => undefined,
    (reason: unknown) => reason,
  );
  const endings =
    error instanceof MissingTables ? [error.ending] : missed.flatMap((position) => endingToGet(position) ?? []);
  const ending = endings.find(isSolvable);
  if (ending && !hasDeclined && (await offerToSolve(canonical(ending), tablesPath))) {
    return runWithOffer(run, observer, tablesPath);
  }
  for (const position of missed) observer.missed?.(position);
  return reply;
}

/** Says whether the ending has been solved. If the solver fails, it has told the user why. */
async function offerToSolve(ending: Ending, tablesPath: string | undefined): Promise<boolean> {
  const cost = await costToSolve(ending, tablesPath);
  if (!cost) return false;
  const [time, space] = [durationText(cost.seconds), sizeText(cost.diskBytes)];
  console.error(`Lucena has no tables for ${ending} yet. Solving it takes about ${time} and ${space} of disk space.`);
  const [exitCode] = (await confirm("Solve it now?"))
    ? await once(startSolver(ending, tablesPath, "inherit", "inherit"), "exit")
    : [];
  hasDeclined = exitCode !== 0;
  expireFileLists();
  return exitCode === 0;
}
