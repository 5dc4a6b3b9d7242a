// A worker thread of the solver's team. It helps to solve each ending that the main thread names.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Ending } from "../../../chess/ending.ts";
import { type SolverFiles, solve } from "./solve.ts";
import { Team, type TeamMemory } from "./team.ts";

export interface WorkerData {
  readonly memory: TeamMemory;
  readonly isLeader: boolean;
}

/** The main thread sends an ending to solve, or the length of the file that it was asked to read. */
export type ToWorker = Ending | number;

export type FromWorker =
  | { readonly kind: "read"; readonly ending: Ending; readonly room: Uint8Array }
  | { readonly kind: "block"; readonly block: number; readonly packed: Uint8Array }
  | { readonly kind: "done" };

const port = parentPort as MessagePort;
const { memory, isLeader } = workerData as WorkerData;
const team = new Team(memory, isLeader);
const send = (message: FromWorker, transfer: ArrayBuffer[] = []): void => port.postMessage(message, transfer);

const files: SolverFiles = {
  read(ending, room) {
    send({ kind: "read", ending, room });
    return new Promise((resolve) => port.once("message", resolve));
  },
  deliver: (block, packed) => send({ kind: "block", block, packed }, [packed.buffer]),
};

port.on("message", async (message: ToWorker) => {
  if (typeof message === "number") return;
  await solve(message, team, files);
  send({ kind: "done" });
});
