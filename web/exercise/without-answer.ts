/** Takes the right move out of a mistake's review, because the player is about to look for it again. */
import type { Chess } from "chessops/chess";
import { legalMoves } from "../../lib/chess/moves.ts";
import type { Review } from "../service/reviews.ts";

/** An idea with these words is all about the right move. */
const ABOUT_THE_ANSWER = /\bwas right\b/;
/** A sentence with these words says what another move would have done. */
const ADVICE = /\bwould (have|win|draw)\b/;
/** The full stop after a move's number does not end a sentence. */
const SENTENCE_END = /(?<=\D\.|[a-h][1-8]\.)\s+/;

/** `position` is the one in which the mistake was made. The refutation and the ideas that refute are kept. */
export function withoutAnswer(review: Review, position: Chess): Review {
  const { reason, ideas = [] } = review;
  if (!reason) return review;
  const rest = ideas.reduce((left, { text }) => (ABOUT_THE_ANSWER.test(text) ? left.replace(text, "") : left), reason);
  const sentences = rest.split(SENTENCE_END).filter((sentence) => !ADVICE.test(sentence));
  // Green arrows show good moves, and the opponent's may stay.
  const ownArrows = legalMoves(position).map(({ uci }) => `G${uci.slice(0, 4)}`);
  return {
    ...review,
    reason: sentences.join(" ").trim() || undefined,
    ideas: ideas
      .filter(({ text }) => !ABOUT_THE_ANSWER.test(text) && !ADVICE.test(text))
      .map((idea) => ({ ...idea, arrows: idea.arrows.filter((arrow) => !ownArrows.includes(arrow)) })),
  };
}
