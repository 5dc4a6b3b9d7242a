/** The card that copies what is on the board: as a link, an iframe, a picture, Markdown, a FEN or a PGN. */
import type { Color } from "chessops/types";
import type { VNode } from "preact";
import { fenOf } from "../../lib/chess/fen.ts";
import type { Game } from "../../lib/chess/game.ts";
import { isNullMove } from "../../lib/chess/moves.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import type { GameTree } from "../../lib/pgn/tree.ts";
import { writePgn } from "../../lib/pgn/write.ts";
import { markdownBoard } from "../../lib/render/text.ts";
import { escapeHtml } from "../../lib/wording.ts";
import { retryable } from "../failure.ts";
import { type Link, writeFragment } from "../link.ts";
import { renderPng } from "../service/api.ts";
import { Button } from "./controls.tsx";
import { Card } from "./layout.tsx";
import { RequestStatus, useRequest } from "./request.tsx";

/** Servers and chat programs refuse much longer URLs. */
const LONGEST_QUERY = 1800;
const PICTURE_SIZE = 640;
const CAPTION_HEIGHT = 52;

interface CopyCardProps {
  /** The game up to the position on the board. */
  game: Game;
  /** The whole game, for the PGN. */
  tree: GameTree;
  orientation: Color;
  link: Link;
}

interface Format {
  label: string;
  noun: string;
  type?: string;
  make(shown: CopyCardProps, signal: AbortSignal): string | Promise<Blob>;
}

const FORMATS: Format[] = [
  { label: "Link", noun: "link", make: ({ link }) => sharedLink(link) },
  { label: "Iframe", noun: "iframe", make: iframe },
  { label: "Picture", noun: "picture", type: "image/png", make: captionedPicture },
  { label: "Markdown", noun: "board", make: markdown },
  { label: "FEN", noun: "FEN", make: ({ game }) => fenOf(game.position) },
  { label: "PGN", noun: "PGN", make: ({ tree }) => writePgn(tree) },
];

export function CopyCard(props: CopyCardProps): VNode {
  const [request, start] = useRequest(writeFragment(props.link));
  const copy = ({ noun, type = "text/plain", make }: Format): void =>
    start({
      waiting: "Copying…",
      failed: `The ${noun} was not copied.`,
      done: `The ${noun} is on the clipboard.`,
      async run(signal) {
        // Safari copies only during the click, so the clipboard is given a promise of what is still being made.
        const content = Promise.resolve(make(props, signal)).then((made) => new Blob([made], { type }));
        try {
          await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
        } catch {
          await content;
          throw retryable("The browser did not allow it.");
        }
      },
    });
  return (
    <Card title="Copy">
      <div class="row chips">
        {FORMATS.map((format) => (
          <Button key={format.label} onClick={() => copy(format)}>
            {format.label}
          </Button>
        ))}
      </div>
      <RequestStatus id="copy-request" request={request} />
    </Card>
  );
}

const queryOf = (link: Link): string => `?${writeFragment(link).slice(1)}`;

/** A chat program sends only a link's query to the service, so only a query gets a preview of its board. */
function sharedLink(link: Link): string {
  return new URL(`./${queryOf(link).length > LONGEST_QUERY ? writeFragment(link) : queryOf(link)}`, location.href).href;
}

function iframe({ link, game, orientation }: CopyCardProps): string {
  const whole = link.goal === "hidden" ? { ...link, goal: undefined, hideGoal: "true" } : link;
  const fields = queryOf(whole).length > LONGEST_QUERY ? { fen: fenOf(game.position), orientation } : whole;
  const source = escapeHtml(new URL(`embed${queryOf(fields)}`, location.href).href);
  return `<iframe src="${source}" title="Chess board" width="400" height="820" loading="lazy" style="max-width: 100%; border: 0"></iframe>`;
}

function markdown({ game: { position }, orientation }: CopyCardProps): string {
  const style = { flipped: orientation === "black", pieces: "symbols", textPawn: false } as const;
  return `${markdownBoard(position.board, style)}\n${SIDE_NAMES[position.turn]} to move.\n`;
}

/** The service's picture, above a line that says whose move it is. */
async function captionedPicture({ game, orientation }: CopyCardProps, signal: AbortSignal): Promise<Blob> {
  const { position } = game;
  const last = game.moves.at(-1);
  const lastMove = last && !isNullMove(last) ? last.uci : undefined;
  const options = { orientation, lastMove, coordinates: true, size: PICTURE_SIZE };
  const board = await renderPng({ fen: fenOf(position), ...options }, signal);
  const canvas = new OffscreenCanvas(PICTURE_SIZE, PICTURE_SIZE + CAPTION_HEIGHT);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const [paper, ink] = position.turn === "white" ? ["#fff", "#212121"] : ["#212121", "#fff"];
  pen.fillStyle = paper;
  pen.fillRect(0, PICTURE_SIZE, PICTURE_SIZE, CAPTION_HEIGHT);
  pen.drawImage(await createImageBitmap(board), 0, 0);
  Object.assign(pen, { fillStyle: ink, font: "600 26px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(`${SIDE_NAMES[position.turn]} to move`, PICTURE_SIZE / 2, PICTURE_SIZE + CAPTION_HEIGHT / 2);
  return canvas.convertToBlob();
}
