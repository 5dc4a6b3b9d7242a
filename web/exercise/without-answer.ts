/** Takes the right move out of a mistake's review, because the player is about to look for it again. */
import type { Chess } from "chessops/chess";
import { legalMoves } from "../../lib/chess/moves.ts";
import { sanWriter } from "../../lib/chess/san.ts";
import type { Review } from "../service/reviews.ts";

/** A sentence with these words says what another move would have done. */
const ADVICE = /\bwould (have|win|draw)\b/;
/** The full stop after a move's number does not end a sentence. */
const SENTENCE_END = /(?<=\D\.|[a-h][1-8]\.)\s+/;

/** A pawn's move is written like a square, so it counts as named only where the words around it make it a move. */
function names(text: string, san: string): boolean {
  if (/^[a-h][1-8]$/.test(san)) return new RegExp(`(only|with) ${san}\\b|${san} was right`).test(text);
  return text.split(/[ ,.:]+/).includes(san);
}

/** `position` is the one in which the mistake was made. An idea keeps its marks only if its text is still shown. */
export function withoutAnswer(review: Review, position: Chess): Review {
  const { reason, ideas = [] } = review;
  if (!reason) return review;
  const moves = legalMoves(position);
  const sanOf = sanWriter(position);
  const others = moves.map((move) => sanOf(move)).filter((san) => san !== review.san && san !== review.refutation?.[1]);
  const telling = ideas.filter(({ text }) => others.some((san) => names(text, san)));
  const rest = telling.reduce((left, { text }) => left.replace(text, ""), reason);
  const sentences = rest.split(SENTENCE_END).filter((sentence) => !ADVICE.test(sentence));
  // Green arrows show good moves, and the opponent's may stay.
  const ownArrows = moves.map(({ uci }) => `G${uci.slice(0, 4)}`);
  const shown = sentences.join(" ").trim();
  return {
    ...review,
    reason: shown || undefined,
    ideas: ideas
      .filter(({ text }) => shown.includes(text))
      .map((idea) => ({ ...idea, arrows: idea.arrows.filter((arrow) => !ownArrows.includes(arrow)) })),
  };
}
