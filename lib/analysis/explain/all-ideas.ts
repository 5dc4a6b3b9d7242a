/** The ideas that an explanation can name. The text uses the first that applies, so the most telling come first. */
import type { IdeaFinder } from "./idea.ts";
import { backRankDefence } from "./ideas/back-rank-defence.ts";
import { bridge } from "./ideas/bridge.ts";
import { checksFromBehind } from "./ideas/checks-from-behind.ts";
import { cochrane } from "./ideas/cochrane.ts";
import { cutOff } from "./ideas/cut-off.ts";
import { escort } from "./ideas/escort.ts";
import { fork } from "./ideas/fork.ts";
import { fortress } from "./ideas/fortress.ts";
import { frontalDefence } from "./ideas/frontal-defence.ts";
import { hangingPiece } from "./ideas/hanging-piece.ts";
import { keySquare } from "./ideas/key-square.ts";
import { kingInFront } from "./ideas/king-in-front.ts";
import { kingTooFar } from "./ideas/king-too-far.ts";
import { longSide } from "./ideas/long-side.ts";
import { lucena } from "./ideas/lucena.ts";
import { opposition } from "./ideas/opposition.ts";
import { pawnRace } from "./ideas/pawn-race.ts";
import { perpetualCheck } from "./ideas/perpetual-check.ts";
import { philidor } from "./ideas/philidor.ts";
import { pin } from "./ideas/pin.ts";
import { queenAgainstPawn } from "./ideas/queen-against-pawn.ts";
import { reti } from "./ideas/reti.ts";
import { rookBehindPawn } from "./ideas/rook-behind-pawn.ts";
import { rookPawn } from "./ideas/rook-pawn.ts";
import { secondRankDefence } from "./ideas/second-rank-defence.ts";
import { shouldering } from "./ideas/shouldering.ts";
import { skewer } from "./ideas/skewer.ts";
import { squareOfThePawn } from "./ideas/square-of-the-pawn.ts";
import { stalemate } from "./ideas/stalemate.ts";
import { strayKnight } from "./ideas/stray-knight.ts";
import { tempo } from "./ideas/tempo.ts";
import { triangulation } from "./ideas/triangulation.ts";
import { underpromotion } from "./ideas/underpromotion.ts";
import { vancura } from "./ideas/vancura.ts";
import { wrongBishop } from "./ideas/wrong-bishop.ts";
import { wrongCorner } from "./ideas/wrong-corner.ts";
import { zugzwang } from "./ideas/zugzwang.ts";

export const ALL_IDEAS: readonly IdeaFinder[] = [
  underpromotion,
  hangingPiece,
  fork,
  skewer,
  pin,
  perpetualCheck,
  wrongBishop,
  fortress,
  lucena,
  bridge,
  philidor,
  vancura,
  queenAgainstPawn,
  reti,
  squareOfThePawn,
  rookPawn,
  triangulation,
  opposition,
  keySquare,
  zugzwang,
  stalemate,
  shouldering,
  cutOff,
  checksFromBehind,
  longSide,
  backRankDefence,
  frontalDefence,
  cochrane,
  secondRankDefence,
  wrongCorner,
  pawnRace,
  rookBehindPawn,
  kingInFront,
  tempo,
  escort,
  strayKnight,
  kingTooFar,
];
