/** The ideas that an explanation can name. The text uses the first that applies, so the most telling come first. */
import type { IdeaFinder } from "./idea.ts";
import { fork } from "./ideas/fork.ts";
import { hangingPiece } from "./ideas/hanging-piece.ts";
import { perpetualCheck } from "./ideas/perpetual-check.ts";
import { pin } from "./ideas/pin.ts";
import { skewer } from "./ideas/skewer.ts";
import { stalemate } from "./ideas/stalemate.ts";
import { underpromotion } from "./ideas/underpromotion.ts";
import { zugzwang } from "./ideas/zugzwang.ts";

export const ALL_IDEAS: readonly IdeaFinder[] = [
  underpromotion,
  hangingPiece,
  fork,
  skewer,
  pin,
  perpetualCheck,
  zugzwang,
  stalemate,
];
