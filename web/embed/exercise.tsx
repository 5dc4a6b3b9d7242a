/** An exercise in an iframe: the link's own position, or one that the service draws. */

import { COLORS } from "chessops/types";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { endingOf } from "../../lib/chess/ending.ts";
import { DIFFICULTIES, GOALS } from "../../lib/training/exercise/task.ts";
import { capitalised } from "../../lib/wording.ts";
import { replay } from "../chess/line.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { RequestStatus } from "../components/request.tsx";
import { type Attempt, attemptFrom, newAttempt } from "../exercise/attempt.ts";
import { ExercisePlayer } from "../exercise/player.tsx";
import { type Link, oneOf } from "../link.ts";
import { exercise } from "../service/api.ts";
import { EmbeddedBoard } from "./board.tsx";

export function EmbeddedExercise({ link }: { link: Link }): VNode {
  const { fen, ending, lesson, seed } = link;
  const goal = oneOf(GOALS, link.goal);
  const [attempt, setAttempt] = useState<Attempt | undefined>(() => {
    const own = fen ? newAttempt({ fen, goal: goal ?? "win" }, "unchecked") : undefined;
    return own && { ...own, orientation: oneOf(COLORS, link.orientation) ?? own.orientation };
  });
  const [isLost, setLost] = useState(false);

  // A lost position is no exercise, but it can still be played.
  if (isLost) return <EmbeddedBoard link={link} />;
  if (!attempt) {
    const parameters = { ending, goal, difficulty: oneOf(DIFFICULTIES, link.difficulty), lesson, seed };
    const run = async (signal: AbortSignal): Promise<void> =>
      setAttempt(attemptFrom(await exercise(parameters, signal)));
    return <RequestStatus id="exercise-request" request={{ key: "draw", waiting: "Finding an exercise…", run }} />;
  }
  const { board } = replay({ fen: attempt.exercise.fen }).start;
  return (
    <ExercisePlayer
      attempt={attempt}
      subtitle={seed === "today" ? "The endgame of the day" : capitalised(nameOfEnding(endingOf(board)))}
      hidesGoal={link.goal === "hidden" || Boolean(link.hideGoal)}
      onChange={(changes) => setAttempt((latest) => latest && { ...latest, ...changes })}
      onLostStart={() => setLost(true)}
    />
  );
}
