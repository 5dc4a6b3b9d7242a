/** Writes exercises as a worksheet in text or Markdown. */
import type { Game } from "../../chess/game.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { readGame } from "../../pgn/read-game.ts";
import { wrap, writeMoves } from "../../pgn/write.ts";
import type { TextFormat } from "../../render/text.ts";
import { type BoardOptions, drawText } from "../board.ts";
import type { ExerciseAnswer } from "./answer.ts";

/** All the diagrams come before the solutions, so that no solution is read by accident. */
export function worksheet(
  exercises: readonly ExerciseAnswer[],
  format: TextFormat,
  options: BoardOptions & { hideGoal?: boolean },
): string {
  const several = exercises.length > 1;
  const heading = (level: string, title: string) => (format === "markdown" ? `${level} ${title}\n` : `${title}\n`);
  const diagrams: string[] = [];
  const solutions: string[] = [];
  for (const [index, exercise] of exercises.entries()) {
    const { fen, solution } = exercise;
    const { game } = readGame({ fen, moves: solution.moves.map(({ uci }) => uci) });
    const label = several ? `Exercise ${index + 1}` : "Exercise";
    diagrams.push(
      heading("##", `${label}: ${describeTask(game, exercise, options.hideGoal)}`),
      drawText(format, game.start, options),
      `${describeOrigin(exercise)}: ${format === "text" ? fen : `\`${fen}\``}\n`,
    );
    if (several) solutions.push(heading("###", `Solution ${index + 1}`));
    const line = writeMoves(game);
    // Markdown would take a move number at the start of a line for a list's.
    solutions.push(
      `${wrap(solution.summary.split(" "))}\n`,
      `${format === "text" ? line : line.replace(/^(\d+)\. /gm, "$1.")}\n`,
    );
  }
  return [...diagrams, "---\n", heading("##", several ? "Solutions" : "Solution"), ...solutions].join("\n");
}

function describeTask({ start }: Game, { goal }: ExerciseAnswer, hideGoal = false): string {
  return `${SIDE_NAMES[start.turn]} to move${hideGoal ? "" : ` and ${goal}`}`;
}

/** Says what to ask for to get the exercise again. A position of the user's own has no seed. */
function describeOrigin({ lesson, ending, difficulty, seed }: ExerciseAnswer): string {
  return `${lesson ? `Lesson ${lesson.id}` : `${ending}, ${difficulty}`}${seed === undefined ? "" : `, seed ${seed}`}`;
}
