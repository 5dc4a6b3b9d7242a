/** A small board that only shows a position. It is light enough for a list of hundreds. */
import { parseBoardFen } from "chessops/fen";
import { type Color, FILE_NAMES, RANK_NAMES, type Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import { h, type VNode } from "preact";
import { placeOf } from "../../lib/render/scene.ts";

interface DiagramProps {
  fen: string;
  orientation: Color;
  /** A move to draw as a red arrow. */
  mistake?: { from: Square; to: Square };
}

export function Diagram({ fen, orientation, mistake }: DiagramProps): VNode {
  const pieces = [...parseBoardFen(fen.split(" ")[0] ?? "").unwrap()];
  const cornerOf = (square: Square): [x: number, y: number] => {
    const place = placeOf(square, orientation === "black");
    return [place % 8, place >> 3];
  };
  const label = pieces.map(([square, { color, role }]) => `${color} ${role} ${makeSquare(square)}`).join(", ");
  return (
    <div class="diagram cg-wrap" role="img" aria-label={label}>
      {h("cg-board", {})}
      {pieces.map(([square, { color, role }]) => {
        const [x, y] = cornerOf(square);
        return h("piece", { class: `${color} ${role}`, style: { left: `${x * 12.5}%`, top: `${y * 12.5}%` } });
      })}
      <Coordinates orientation={orientation} />
      {mistake && <Arrow from={cornerOf(mistake.from)} to={cornerOf(mistake.to)} />}
    </div>
  );
}

/** The reasons beside a diagram name squares, and Black's diagrams are turned round. */
function Coordinates({ orientation }: { orientation: Color }): VNode {
  const placed = (index: number): number => (orientation === "white" ? index : 7 - index);
  return (
    <svg class="coordinates" viewBox="0 0 8 8" aria-hidden="true">
      {FILE_NAMES.map((file, index) => (
        <text key={file} x={placed(index) + 0.97} y={7.92} text-anchor="end">
          {file}
        </text>
      ))}
      {RANK_NAMES.map((rank, index) => (
        <text key={rank} x={0.04} y={7.38 - placed(index)}>
          {rank}
        </text>
      ))}
    </svg>
  );
}

/** The arrow is drawn pointing to the right, in squares, and then turned. */
function Arrow({ from: [x, y], to }: { from: [number, number]; to: [number, number] }): VNode {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const turn = `translate(${x + 0.5} ${y + 0.5}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  const neck = Math.hypot(dx, dy) - 0.3;
  return (
    <svg viewBox="0 0 8 8" aria-hidden="true">
      <path transform={turn} d={`M.3-.11H${neck}v-.22l.5.33l-.5.33v-.22H.3z`} />
    </svg>
  );
}
