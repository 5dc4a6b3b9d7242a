// Writes the Open Graph tags from which Discord, Slack and the like make a link's preview. See https://ogp.me.

import { fenOf } from "../chess/fen.ts";
import { isNullMove } from "../chess/moves.ts";
import { SIDE_NAMES } from "../chess/position.ts";
import { today } from "../clock.ts";
import { readGame } from "../pgn/read-game.ts";
import { Problem } from "../problem.ts";
import { escapeHtml } from "../wording.ts";

/** The fields of a link to the page or to `/embed`. */
export type LinkFields = Readonly<Partial<Record<string, string>>>;

interface Preview {
  readonly title: string;
  /** The route that draws the board, and its parameters. */
  readonly route: string;
  readonly parameters: LinkFields;
}

const PICTURE_PIXELS = "480";
const TASKS: LinkFields = { win: "to play and win", draw: "to play and draw", hidden: "to play" };

/** Adds the preview of what a link shows to a page's head. A link that shows no board leaves the page as it is. */
export function withPreview(html: string, fields: LinkFields, publicUrl: string): string {
  const preview = fields.fen || fields.moves ? positionPreview(fields) : exercisePreview(fields);
  if (!preview) return html;
  const parameters = Object.entries({ ...preview.parameters, size: PICTURE_PIXELS, markTurn: "true" });
  const query = new URLSearchParams(parameters.filter((entry): entry is [string, string] => Boolean(entry[1])));
  const tags = Object.entries({
    "og:type": "website",
    "og:site_name": "Lucena",
    "og:title": preview.title,
    "og:description": "Play it out against Lucena, which plays endgames perfectly and explains your mistakes.",
    "og:image": `${publicUrl}/${preview.route}?${query}`,
    "og:image:width": PICTURE_PIXELS,
    "og:image:height": PICTURE_PIXELS,
  }).map(([property, content]) => `<meta property="${property}" content="${escapeHtml(content)}">`);
  // Chat programs read only the start of a page, so the tags must come before its script and style.
  const head = `${tags.join("")}<meta name="twitter:card" content="summary_large_image">`;
  return html.replace("<title>", () => `${head}<title>`);
}

function positionPreview({ fen, moves, chess960, ply, orientation, goal = "" }: LinkFields): Preview | undefined {
  try {
    const { game } = readGame({ fen, moves, chess960: chess960 === "true" });
    const shown = /^\d+$/.test(ply ?? "") ? Math.min(Number(ply), game.moves.length) : game.moves.length;
    const position = game.positionAt(shown);
    const last = game.moves[shown - 1];
    const parameters = {
      fen: fenOf(position),
      lastMove: last && !isNullMove(last) ? last.uci : undefined,
      orientation: orientation ?? position.turn,
    };
    const task = Object.hasOwn(TASKS, goal) ? TASKS[goal] : "to move";
    return { title: `${SIDE_NAMES[position.turn]} ${task}`, route: "board.png", parameters };
  } catch (error) {
    // The page itself tells the reader what is wrong with the link.
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

function exercisePreview({ ending, goal, difficulty, lesson, seed }: LinkFields): Preview | undefined {
  if (!seed)
    return lesson ? { title: "An endgame lesson", route: "course", parameters: { lesson, format: "png" } } : undefined;
  // Chat programs keep a picture for as long as its URL stays the same, so the URL names the day.
  const isDaily = seed === "today";
  const parameters = { ending, goal, difficulty, lesson, seed: isDaily ? today() : seed };
  return {
    title: isDaily ? "The endgame of the day" : "An endgame exercise",
    route: "exercise",
    parameters: { ...parameters, format: "png", orientation: "turn" },
  };
}
