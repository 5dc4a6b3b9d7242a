/** The JSON answer of `/course`, and its schema. */
import * as v from "valibot";
import { CATEGORIES } from "../../analysis/category.ts";
import { endingOf } from "../../chess/ending.ts";
import type { CourseLesson } from "../../training/course/course.ts";
import { readLine } from "../../training/course/main-line.ts";
import { storedMap } from "../../training/course/maps.ts";
import { goalOf } from "../../training/course/point.ts";
import { GOALS } from "../../training/exercise/task.ts";
import { PointAnswer } from "../exercise/answer.ts";
import { about, moveNames } from "../fields.ts";

export const LessonAnswer = v.strictObject({
  id: v.string(),
  chapter: v.string(),
  title: v.string(),
  text: about(v.string(), "It teaches the idea on the model position."),
  hint: about(v.string(), "The idea in one sentence, which is true of the practice positions too."),
  ideas: about(v.array(v.string()), "The names that /explain has for the ideas that the lesson teaches."),
  ending: about(v.string(), "The player's army first."),
  fen: about(v.string(), "The model position. The player has the side to move."),
  goal: v.picklist(GOALS),
  point: PointAnswer,
  line: about(
    v.array(v.strictObject({ ...moveNames, comment: v.optional(v.string()) })),
    "The main line. Pass it to /play as line, and the opponent follows it.",
  ),
  arrows: about(v.array(v.string()), "Arrows on the model position, such as Ge3e4. One square is a circle."),
  map: about(
    v.nullable(v.strictObject({ piece: v.string(), squares: v.record(v.string(), v.picklist(CATEGORIES)) })),
    "The result for each square on which one man could stand, as on /map.",
  ),
});

export type LessonAnswer = v.InferOutput<typeof LessonAnswer>;

export const CourseAnswer = v.strictObject({ lessons: about(v.array(LessonAnswer), "In teaching order.") });

export type CourseAnswer = v.InferOutput<typeof CourseAnswer>;

export function lessonAnswer(lesson: CourseLesson): LessonAnswer {
  const { id, chapter, title, text, hint, ideas, fen, point, arrows, map } = lesson;
  const { game, comments } = readLine(lesson);
  return {
    id,
    chapter,
    title,
    text,
    hint,
    ideas: [...ideas],
    ending: endingOf(game.start.board, game.start.turn),
    fen,
    goal: goalOf(point),
    point: { ...point },
    line: game.moves.map(({ uci }, ply) => ({
      uci,
      san: game.sanAt(ply),
      ...(comments[ply] && { comment: comments[ply] }),
    })),
    arrows: arrows?.split(",") ?? [],
    map: map ? { piece: map, squares: storedMap(id) } : null,
  };
}
