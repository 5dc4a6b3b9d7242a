/**
 * Writes a set as an HTML page to print: six diagrams to a page, and then the solutions on pages of their own.
 * The page is one file that loads nothing and runs no script. It fits both A4 and Letter paper.
 */
import type { Color } from "chessops/types";
import { writeMoves } from "../../pgn/write.ts";
import { escapeHtml } from "../../wording.ts";
import { describeTask, type ExerciseSet, playLine, pupilSide, type SetExercise } from "./set.ts";

/** Gives the SVG of a position, with the given side at the bottom. */
export type DrawDiagram = (fen: string, orientation: Color) => string | Promise<string>;

const DIAGRAMS_PER_PAGE = 6;

/** The rows have a fixed height, so that a long title or caption can never push a diagram onto the next page. */
export const SHEET_STYLE = `
@page { margin: 12mm 15mm; }
body { max-width: 180mm; margin: 0 auto; color: #000; background: #fff; font: 10.5pt/1.35 Georgia, serif; }
header { display: flex; gap: 6mm; align-items: baseline; height: 8mm; margin-bottom: 3mm; border-bottom: 0.5pt solid; }
header span { white-space: nowrap; }
h1 { flex: 1; margin: 0; overflow: hidden; font-size: 14pt; white-space: nowrap; text-overflow: ellipsis; }
section { break-after: page; }
.diagrams { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); grid-auto-rows: 80mm; gap: 0 8mm; }
figure { margin: 0; text-align: center; }
img { display: block; width: 64mm; max-width: 100%; margin: 0 auto 1mm; }
figcaption small { display: block; max-height: 2.4em; overflow: hidden; font-size: 8pt; line-height: 1.2; }
.solutions { columns: 2; column-gap: 8mm; font-size: 9.5pt; }
article { padding-bottom: 4mm; break-inside: avoid; }
article, small { overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 10.5pt; }
p { margin: 1mm 0 0; }
@media screen { body { padding: 8mm 4mm; } section { margin-bottom: 10mm; } }
`;

export async function writeSheet({ title, exercises }: ExerciseSet, drawDiagram: DrawDiagram): Promise<string> {
  const figures: string[] = [];
  for (const [index, exercise] of exercises.entries()) {
    figures.push(figureOf(exercise, index + 1, await drawDiagram(exercise.fen, pupilSide(exercise))));
  }
  const header = (note: string): string => `<header><h1>${escapeHtml(title)}</h1><span>${note}</span></header>`;
  const pages = Array.from({ length: Math.ceil(figures.length / DIAGRAMS_PER_PAGE) }, (_, page) => {
    const onPage = figures.slice(page * DIAGRAMS_PER_PAGE, (page + 1) * DIAGRAMS_PER_PAGE);
    return `<section>${header(`Name: ${"_".repeat(20)}`)}<div class="diagrams">\n${onPage.join("\n")}\n</div></section>`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${SHEET_STYLE}</style>
${pages.join("\n")}
${header("Solutions")}
<div class="solutions">
${exercises.map((exercise, index) => solutionOf(exercise, index + 1)).join("\n")}
</div>
</html>
`;
}

/** Each diagram is an image of its own, so that the ids inside one SVG cannot clash with those of another. */
function figureOf(exercise: SetExercise, number: number, svg: string): string {
  const image = `<img src="data:image/svg+xml,${encodeURIComponent(svg)}" alt="${escapeHtml(exercise.fen)}">`;
  const caption = `<b>${heading(exercise, number)}</b><small>${escapeHtml(exercise.caption)}</small>`;
  return `<figure>${image}<figcaption>${caption}</figcaption></figure>`;
}

function solutionOf(exercise: SetExercise, number: number): string {
  const { line, reason, mistake } = exercise;
  // A line break may not come between a move and its number.
  const numbered = (moves: readonly string[]): string =>
    writeMoves(playLine(exercise, moves)).replaceAll(". ", ".&nbsp;");
  const paragraphs = [`<b>${numbered(line)}</b>`, escapeHtml(reason)];
  if (mistake) paragraphs.push(`<i>The mistake:</i> ${escapeHtml(mistake.reason)}`);
  return `<article><h2>${heading(exercise, number)}</h2>${paragraphs.map((text) => `<p>${text}</p>`).join("")}</article>`;
}

function heading(exercise: SetExercise, number: number): string {
  return `${number}. ${escapeHtml(describeTask(exercise))}`;
}
