/** What `lucena review` prints in each of its forms, while the games are reviewed and after the last one. */
import { isatty } from "node:tty";
import { describeGame } from "../../lib/training/review/findings.ts";
import { exerciseOfBlunder, type SetExercise, withoutDuplicates } from "../../lib/training/sets/set.ts";
import { tallied } from "../../lib/wording.ts";
import { EXIT, Failure } from "../failure.ts";
import { print } from "../output.ts";
import { MOST_EXERCISES, pageUrl, printSet, type SetRequest } from "../sets.ts";
import type { BatchResult } from "./batch.ts";
import { describeFindings } from "./blunder-text.ts";
import type { Totals } from "./totals.ts";

export interface Report {
  /** The text to print for a batch right away. */
  add(result: BatchResult): string;
  finish(totals: Totals): Promise<void>;
}

/** This is about 1,500 blunders. A longer report gives up its order, so that memory stays flat. */
const MOST_HELD_CHARACTERS = 1e6;

/** The report for people. It holds the blunders back, so that the overview can come first. */
export function textReport(): Report {
  let held = "";
  let hasOverflowed = false;
  return {
    add({ reviews }) {
      // A copy does not keep the file's text alive, as the slices in it would.
      held += structuredClone(reviews.map(describeFindings).join(""));
      hasOverflowed ||= held.length > MOST_HELD_CHARACTERS;
      if (!hasOverflowed) return "";
      const text = held;
      held = "";
      return text;
    },
    finish: (totals) => print(`${(totals.overview() + held + totals.gaps()).trimEnd()}\n`),
  };
}

/** JSON Lines or annotated PGN. The summary goes to standard error, if somebody is watching or something is missing. */
export function gameByGameReport(): Report {
  return { add: ({ output }) => output, finish: async (totals) => printSummary(totals) };
}

/** The blunders as a set of exercises. */
export function setReport(request: SetRequest, player: string | undefined): Report {
  // A missing address is refused now, and not after a long review.
  if (request.set === "link") pageUrl();
  const exercises: SetExercise[] = [];
  let leftOut = 0;
  return {
    add({ reviews }) {
      for (const { tags, blunders = [] } of reviews) {
        const found = blunders.flatMap((blunder) => exerciseOfBlunder(blunder, describeGame(tags)) ?? []);
        leftOut += blunders.length - found.length;
        for (const exercise of withoutDuplicates(found)) {
          if (exercises.length < MOST_EXERCISES) exercises.push(structuredClone(exercise));
          else leftOut++;
        }
      }
      return "";
    },
    async finish(totals) {
      if (leftOut > 0) {
        const rule = `A set takes up to ${tallied(MOST_EXERCISES, "position")}, whose result is proven without the earlier moves.`;
        console.error(`lucena: The set leaves out ${tallied(leftOut, "blunder")}. ${rule}`);
      }
      printSummary(totals);
      if (exercises.length === 0) throw new Failure("There is no blunder to make a set of.", EXIT.notCovered);
      const [name = player] = totals.names()[0] ?? [];
      await printSet(
        { title: player ? `Endings from the games of ${name}` : "Endings from our games", exercises },
        request,
      );
    },
  };
}

function printSummary(totals: Totals): void {
  const gaps = totals.gaps();
  if (isatty(2) || gaps) process.stderr.write(totals.headline() + gaps);
}
