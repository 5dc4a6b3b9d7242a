/** Words the first hint. It points to the idea, and names no move, because the explanation's own text would. */
import type { ExplainAnswer } from "../../lib/api/explain/answer.ts";
import type { Goal } from "../../lib/training/exercise/task.ts";
import { counted } from "../../lib/wording.ts";
import { keeps } from "./attempt.ts";

const HINTS: Record<string, string> = {
  zugzwang: "Look for a position in which having to move hurts.",
  opposition: "Think of the opposition. When the kings face each other, the one to move must give way.",
  "key-square": "Think of the pawn's key squares. A king that reaches one of them escorts the pawn home.",
  "square-of-the-pawn": "Think of the square of the pawn. Can the king catch it?",
  stalemate: "Stalemate is in the air.",
  fork: "A fork is in the air.",
  skewer: "A skewer is in the air.",
  "hanging-piece": "Look at what is unprotected.",
  underpromotion: "A queen is not always the best promotion.",
  "cut-off": "A king that is cut off cannot help.",
  "wrong-bishop": "Compare the bishop's colour with that of the corner.",
  lucena: "Think of the Lucena position, in which the rook shelters its king from the checks.",
  philidor: "Think of Philidor's defence, which keeps the king out and then checks from behind.",
  vancura: "Think of Vančura's defence, which attacks the pawn from the side.",
  "fifty-moves": "Mind the 50-move rule.",
  repetition: "Mind the positions that have come up before.",
};

export function ideaHint({ ideas, threat, moves }: ExplainAnswer, goal: Goal): string {
  const idea = ideas.map(({ name }) => HINTS[name]).find(Boolean) ?? (threat && `Lucena threatens ${threat}.`);
  const right = moves.filter(({ category }) => keeps(goal, category)).length;
  if (right === moves.length) return idea || "No move spoils anything here, so improve your worst piece.";
  const choice = right === 1 ? "Only one move will do." : `${right} of your ${counted(moves.length, "move")} will do.`;
  return idea ? `${idea} ${choice}` : choice;
}
