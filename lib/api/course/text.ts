/** Writes the course's contents, or one lesson, as text or Markdown. */
import { moveNumber, SIDE_NAMES } from "../../chess/position.ts";
import { wrap } from "../../pgn/write.ts";
import type { TextFormat } from "../../render/text.ts";
import type { CourseLesson } from "../../training/course/course.ts";
import { readLine } from "../../training/course/main-line.ts";
import { goalOf } from "../../training/course/point.ts";
import { type BoardOptions, drawText } from "../board.ts";

export function contentsText(lessons: readonly CourseLesson[], format: TextFormat): string {
  const width = Math.max(...lessons.map(({ id }) => id.length));
  const chapters = [...new Set(lessons.map(({ chapter }) => chapter))].map((chapter) => {
    const rows = lessons
      .filter((lesson) => lesson.chapter === chapter)
      .map(({ id, title }) => (format === "text" ? `  ${id.padEnd(width)}  ${title}\n` : `- ${title} (\`${id}\`)\n`));
    return `${format === "markdown" ? `## ${chapter}\n` : chapter}\n${rows.join("")}`;
  });
  return chapters.join("\n");
}

export function lessonText(lesson: CourseLesson, format: TextFormat, options: BoardOptions): string {
  const { game, comments } = readLine(lesson);
  const paragraph = (text: string) => `${format === "text" ? wrap(text.split(" ")) : text}\n`;
  // A number has no space after it, as Markdown would take it for a list's.
  const moves = game.moves.map((_, ply) => {
    const position = game.positionAt(ply);
    const isNumbered = position.turn === "white" || ply === 0 || comments[ply - 1];
    return `${isNumbered ? moveNumber(position) : ""}${game.sanAt(ply)}${comments[ply] ? ` (${comments[ply]})` : ""}`;
  });
  return [
    `${format === "markdown" ? "## " : ""}${lesson.title}\n`,
    drawText(format, game.start, options),
    `${SIDE_NAMES[game.start.turn]} to move and ${goalOf(lesson.point)}: ${format === "text" ? lesson.fen : `\`${lesson.fen}\``}\n`,
    paragraph(lesson.text),
    paragraph(moves.join(" ")),
  ].join("\n");
}
