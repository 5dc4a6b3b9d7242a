/** The `/course` operation: all the lessons, or one of them. It needs no tables. */
import { ONE_DAY } from "../../analysis/lifetime.ts";
import { Problem } from "../../problem.ts";
import { readLine } from "../../training/course/main-line.ts";
import { drawPicture, isPicture } from "../board.ts";
import { lessonId } from "../exercise/parameters.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, type Input, type Parsed } from "../parameter.ts";
import { BOARD, BOARD_FORMATS } from "../parameters.ts";
import { CourseAnswer, lessonAnswer } from "./answer.ts";
import { contentsText, lessonText } from "./text.ts";

const PARAMETERS = {
  lesson: lessonId("The id of one lesson, such as lucena. By default all of them."),
  format: choice(
    BOARD_FORMATS,
    "json",
    "The form of the answer. Without a lesson, the text formats list the contents.",
  ),
  ...BOARD,
};

export type CourseParameters = Input<typeof PARAMETERS>;

export const COURSE: Operation<typeof PARAMETERS> = {
  summary: "Read the endgame course",
  description: "Gives the lessons in teaching order. To practise one, pass its id to /exercise.",
  example: { lesson: "lucena" },
  parameters: PARAMETERS,
  answer: ["CourseAnswer", CourseAnswer],
  async run(parameters) {
    return { format: parameters.format, body: await bodyOf(parameters), ...ONE_DAY };
  },
};

/** A still picture shows the model position with its arrows, and a GIF plays the main line. */
async function bodyOf(options: Parsed<typeof PARAMETERS>): Promise<Reply["body"]> {
  // The texts are loaded on demand, as every command and function declares this operation.
  const { findLesson, LESSONS } = await import("../../training/course/course.ts");
  const { format } = options;
  const lesson = options.lesson === undefined ? undefined : findLesson(options.lesson);
  if (format === "json") return { lessons: (lesson ? [lesson] : LESSONS).map(lessonAnswer) };
  if (!isPicture(format)) return lesson ? lessonText(lesson, format, options) : contentsText(LESSONS, format);
  if (!lesson) {
    throw new Problem("invalid-parameter", 'A picture shows one lesson: give "lesson".', { parameter: "lesson" });
  }
  const { game } = readLine(lesson);
  if (format === "gif") return drawPicture(format, { position: game.position, game }, options);
  return drawPicture(format, { position: game.start }, { ...options, arrows: options.arrows ?? lesson.arrows });
}
