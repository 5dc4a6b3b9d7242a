import type { Address } from "./address.ts";
import type { Line } from "./api.ts";
import { positionAfter, readLine } from "./rules.ts";
import type { Analysis, Task, Training } from "./session.ts";

export function newTraining(task: Task, proof: Training["proof"]): Training {
  const line = readLine({ fen: task.fen });
  const orientation = positionAfter(line).turn;
  return { mode: "train", orientation, task, line, grades: [], proof, helped: false, recorded: false, repeated: false };
}

export function newAnalysis(line: Line, given: Partial<Analysis> = {}): Analysis {
  return {
    mode: "analyse",
    orientation: given.orientation ?? positionAfter(line).turn,
    title: given.title ?? "Analysis",
    lines: given.lines ?? [{ line, grades: line.moves.map(() => null) }],
    shown: 0,
    ply: given.ply ?? line.moves.length,
  };
}

export function sessionAt({ fen, moves, chess960, orientation, goal, ply }: Address): Training | Analysis {
  const line = readLine({ fen, moves, chess960 });
  if (goal && line.moves.length === 0) return newTraining({ fen: line.fen, goal }, "wanted");
  return newAnalysis(line, { orientation, ply: ply !== undefined && ply < line.moves.length ? ply : undefined });
}
