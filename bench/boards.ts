// Measures how fast boards are drawn as text and as pictures, beside chess.js and python-chess.

import { Chess } from "chess.js";
import { SQUARE_NAMES } from "../lib/chess/moves.ts";
import { loadLibrary } from "./built.ts";
import { time, timePeer } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

export async function* boards(rng: RandomPositions): AsyncGenerator<Row> {
  const { render } = await loadLibrary();
  const fens = rng.middlegameFens(60_000);

  for (const [kind, inputs] of [
    ["middlegame", fens],
    ["ending", rng.endingFens(60_000)],
  ] as const) {
    const ours = (await time(inputs, (fen) => render({ fen }))).microseconds;
    const chessJs = await time(inputs, (fen) => new Chess(fen).ascii());
    const work = `FEN to Markdown, ${kind}`;
    yield { work, ours, unit: "µs", against: ["chess.js", chessJs.microseconds] };
    yield {
      work,
      ours,
      unit: "µs",
      against: ["python-chess", timePeer("markdown", inputs.slice(0, 8000))?.microseconds],
    };
  }

  const svg = await time(fens, (fen) => render({ fen, format: "svg" }));
  const peerSvg = timePeer("svg", fens.slice(0, 1600));
  yield { work: "SVG", ours: svg.microseconds, unit: "µs", against: ["python-chess", peerSvg?.microseconds] };
  yield { work: "SVG, size", ours: svg.bytes, unit: "bytes", against: ["python-chess", peerSvg?.bytes] };

  const png = await time(fens.slice(0, 1600), (fen) => render({ fen, format: "png" }));
  const peerPng = timePeer("png", fens.slice(0, 160));
  const pipeline = "web-boardimage's pipeline";
  yield { work: "PNG, 360 px", ours: png.microseconds, unit: "µs", against: [pipeline, peerPng?.microseconds] };
  yield { work: "PNG, 360 px, size", ours: png.bytes, unit: "bytes", against: [pipeline, peerPng?.bytes] };
  const arrows = () => rng.pick(SQUARE_NAMES) + rng.pick(SQUARE_NAMES);
  const marked = await time(fens.slice(0, 800), (fen) => render({ fen, format: "png", arrows: arrows() }));
  yield { work: "PNG, 360 px, with an arrow", ours: marked.microseconds, unit: "µs" };
  const large = await time(fens.slice(0, 40), (fen) => render({ fen, format: "png", size: 2048 }));
  yield { work: "PNG, 2,048 px", ours: large.microseconds, unit: "µs" };

  const games = Array.from({ length: 20 }, () => rng.game(100).moves);
  const gif = await time(games, (moves) => render({ moves, format: "gif" }));
  yield {
    work: "GIF of 100 plies",
    ours: gif.microseconds,
    unit: "µs",
    against: [`one PNG of ${pipeline}`, peerPng?.microseconds],
  };
}
