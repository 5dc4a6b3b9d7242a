// Puts the rasteriser into dist/, and extracts Colin M.L. Burnett's pieces from chessground's style sheet.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makePiece } from "chessops/fen";
import { COLORS, ROLES } from "chessops/types";
import { PIECE_OUTLINE } from "../lib/render/pictures/shapes.ts";
import { inPackages } from "./paths.ts";
import type { Target } from "./target.ts";

export function pictures(fingerprint: string): Target {
  const make = (folder: string) => {
    const css = readFileSync(inPackages("@lichess-org/chessground/assets/chessground.cburnett.css"), "utf8");
    const pieces = COLORS.flatMap((color) => ROLES.map((role) => ({ color, role })));
    const shapes = pieces.map(({ color, role }) => {
      const base64 = new RegExp(`piece\\.${role}\\.${color} \\{[^}]*base64,([^']+)'`).exec(css)?.[1];
      if (!base64) throw new Error(`chessground's style sheet has no ${color} ${role}.`);
      const drawing = atob(base64)
        .replace(/^<svg[^>]*>|<\/svg>\s*$/g, "")
        .replace(/^<[^>]*>/, (root) =>
          root.replace(/ ([\w-]+="[^"]*")/g, (all, setting: string) => (PIECE_OUTLINE.includes(setting) ? "" : all)),
        )
        // Some black shapes rely on SVG's default fill, which a dark viewer may change.
        .replace(/^<(\w+)(?![^>]* fill=)/, '<$1 fill="#000"');
      return [makePiece({ color, role }), drawing];
    });
    writeFileSync(join(folder, "pieces.json"), JSON.stringify(Object.fromEntries(shapes)));
    copyFileSync(inPackages("@resvg/resvg-wasm/index_bg.wasm"), join(folder, "resvg.wasm"));
  };
  return { name: "pictures", fingerprint, make };
}
