import type { Color } from "chessops/types";
import { addressOf } from "./address.ts";
import { picture, play } from "./api.ts";
import { byId } from "./dom.ts";
import { errands } from "./errand.ts";
import { Failure } from "./failure.ts";
import { asMarkdown, type Position, positionAfter, SIDE_NAMES } from "./rules.ts";
import { type Analysis, lineOnBoard, shownLine, type Training } from "./session.ts";
import { session } from "./store.ts";

const SIZE = 640;
const CAPTION_HEIGHT = 52;

/** The service's picture, over a line that says whose move it is. */
async function captioned({ fen, turn, lastMove }: Position, orientation: Color, signal: AbortSignal): Promise<Blob> {
  const board = await picture({ fen, orientation, lastMove, coordinates: true, size: SIZE }, signal);
  const canvas = new OffscreenCanvas(SIZE, SIZE + CAPTION_HEIGHT);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const [paper, ink] = turn === "white" ? ["#fff", "#212121"] : ["#212121", "#fff"];
  pen.fillStyle = paper;
  pen.fillRect(0, SIZE, SIZE, CAPTION_HEIGHT);
  pen.drawImage(await createImageBitmap(board), 0, 0);
  Object.assign(pen, { fillStyle: ink, font: "600 26px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(`${SIDE_NAMES[turn]} to move`, SIZE / 2, SIZE + CAPTION_HEIGHT / 2);
  return canvas.convertToBlob();
}

type Maker = (shared: Training | Analysis, signal: AbortSignal) => string | Promise<string | Blob>;

/** Safari copies only during the click, so the clipboard is handed a promise of what is still being made. */
function offer(id: string, name: string, make: Maker, type = "text/plain"): void {
  byId(id).onclick = () =>
    errands.share.run("Copying…", `The ${name} was not copied.`, async (signal) => {
      const made = Promise.resolve(make(session() as Training | Analysis, signal));
      const content = made.then((part) => new Blob([part], { type }));
      try {
        await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
      } catch {
        await content;
        throw new Failure("The browser did not allow it.", { passing: true });
      }
      if (!signal.aborted) errands.share.tell(`The ${name} is on the clipboard.`);
    });
}

export function setUpSharing(): void {
  const position = (shared: Training | Analysis): Position => positionAfter(lineOnBoard(shared));
  offer("copy-link", "link", (shared) => new URL(addressOf(shared), location.href).href);
  offer("copy-fen", "FEN", (shared) => position(shared).fen);
  offer("copy-markdown", "board", (shared) => asMarkdown(position(shared), shared.orientation));
  offer(
    "copy-picture",
    "picture",
    (shared, signal) => captioned(position(shared), shared.orientation, signal),
    "image/png",
  );
  offer("copy-pgn", "PGN", async (shared, signal) => {
    const { line } = shared.mode === "train" ? shared : shownLine(shared);
    return (await play({ ...line, plies: 0, review: "none" }, signal)).pgn;
  });
}
