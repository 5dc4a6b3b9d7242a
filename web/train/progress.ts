import { readLine } from "../rules.ts";
import type { Task } from "../session.ts";

// The format is described in docs/trainer.md. Each exercise has a key of its own, so two tabs never write over
// each other's work, and damage costs one exercise at most.

const PREFIX = "lucena/1/exercise/";
const RESULTS = ["solved", "helped", "missed"] as const;
const DIFFICULTIES = ["easy", "medium", "hard"] as const;

/** A missed exercise comes back after this many others, or this long. */
const GAP = { exercises: 3, ms: 3_600_000 };

export interface Entry {
  task: Task;
  result: (typeof RESULTS)[number];
  at: number;
}

const keyOf = ({ goal, fen }: Task): string => `${PREFIX}${goal}/${fen}`;

function readEntry(key: string, text: string | null): Entry | undefined {
  try {
    const [, goal, fen] = /^(win|draw)\/(.+)$/.exec(key.slice(PREFIX.length)) as string[];
    const { result, at, difficulty } = JSON.parse(text ?? "");
    if (!RESULTS.includes(result) || !Number.isFinite(at)) return undefined;
    const task = { fen: readLine({ fen }).fen, goal, difficulty: DIFFICULTIES.find((name) => name === difficulty) };
    return { task: task as Task, result, at };
  } catch {
    return undefined;
  }
}

class Progress {
  /** False where the browser stores nothing more. Progress then lasts as long as the page. */
  kept = true;
  onChange = (): void => {};
  private readonly byKey = new Map<string, Entry>();

  constructor() {
    this.readAll();
    addEventListener("storage", ({ key, newValue }) => {
      if (key === null) this.readAll();
      else this.read(key, newValue);
      this.onChange();
    });
    // A page that the browser had put aside has heard nothing from the other tabs.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted || !this.kept) return;
      this.readAll();
      this.onChange();
    });
  }

  /** The oldest first. */
  entries(): Entry[] {
    return [...this.byKey.values()].sort((a, b) => a.at - b.at);
  }

  resultOf(task: Task): Entry["result"] | undefined {
    return this.byKey.get(keyOf(task))?.result;
  }

  toPractise(): Entry[] {
    return this.entries().filter(({ result }) => result !== "solved");
  }

  /** The missed exercises whose answer has had time to fade. */
  due(): Entry[] {
    const recent = this.entries().slice(-GAP.exercises);
    return this.toPractise().filter((entry) => !recent.includes(entry) || Date.now() - entry.at >= GAP.ms);
  }

  record(task: Task, result: Entry["result"]): void {
    const key = keyOf(task);
    const difficulty = task.difficulty ?? this.byKey.get(key)?.task.difficulty;
    const text = JSON.stringify({ result, at: Date.now(), difficulty });
    this.read(key, text);
    try {
      localStorage.setItem(key, text);
    } catch {
      this.kept = false;
    }
    this.onChange();
  }

  private read(key: string, text: string | null): void {
    const entry = key.startsWith(PREFIX) && readEntry(key, text);
    if (entry) this.byKey.set(key, entry);
    else this.byKey.delete(key);
  }

  private readAll(): void {
    this.byKey.clear();
    try {
      for (const key of Object.keys(localStorage)) this.read(key, localStorage.getItem(key));
    } catch {
      this.kept = false;
    }
  }
}

export const progress = new Progress();
