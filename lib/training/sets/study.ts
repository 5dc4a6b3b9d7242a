/**
 * Writes a set as PGN that a Lichess study imports, with one chapter for each exercise.
 * The tags `ChapterName`, `ChapterMode` and `Orientation` are those that Lichess writes when it exports a study.
 */
import { addMove, BLUNDER_NAG, type GameNode, type GameTree, treeOf } from "../../pgn/tree.ts";
import { writePgn } from "../../pgn/write.ts";
import { describeTask, type ExerciseSet, playLine, pupilSide, type SetExercise } from "./set.ts";

/** A Lichess study holds no more chapters than this. */
export const MOST_CHAPTERS = 64;

export function writeStudy({ title, exercises }: ExerciseSet): string {
  return exercises.map((exercise, index) => writePgn(chapterOf(exercise, index + 1, title))).join("\n");
}

function chapterOf(exercise: SetExercise, number: number, title: string): GameTree {
  const { caption, line, reason, mistake } = exercise;
  const task = describeTask(exercise);
  const { root } = treeOf(playLine(exercise, line));
  root.comments.push(plainText(`${task}. ${caption}`));
  root.children[0]?.comments.push(plainText(reason));
  if (mistake) {
    playLine(exercise, mistake.line).moves.reduce<GameNode>(addMove, root);
    root.children[1]?.nags.push(BLUNDER_NAG);
    root.children[1]?.comments.push(plainText(mistake.reason));
  }
  const name = `${number}. ${task}`;
  // A "gamebook" is what Lichess calls an interactive lesson: the pupil has to find the moves.
  const tags = { Event: `${title}: ${name}`, StudyName: title, ChapterName: name, ChapterMode: "gamebook" };
  return { tags: Object.entries({ ...tags, Orientation: pupilSide(exercise) }), root, result: "*" };
}

/** In a comment, "[%" starts a command that draws an arrow or sets a clock. A player's name must not do that. */
function plainText(text: string): string {
  return text.replaceAll("[%", "[ %");
}
