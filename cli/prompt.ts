/** Reads what the user types on a terminal. Between questions the terminal is left alone, so Ctrl-C stops any work. */
import { createInterface } from "node:readline";
import type { Writable } from "node:stream";

/** Gives the line that answers a prompt and any that were pasted with it. After Ctrl-C or Ctrl-D it gives none. */
function ask(prompt: string, output: Writable, history: string[] = []): Promise<string[]> {
  const terminal = createInterface({ input: process.stdin, output, prompt, history });
  const lines: string[] = [];
  terminal.on("line", (line) => {
    lines.push(line);
    queueMicrotask(() => terminal.close());
  });
  terminal.prompt();
  return new Promise((resolve) => {
    terminal.once("close", () => {
      if (lines.length === 0) output.write("\n");
      resolve(lines);
    });
  });
}

/** Prompts for one line after another, until the user ends the input. */
export async function* typedLines(prompt: string): AsyncGenerator<string> {
  const history: string[] = [];
  for (;;) {
    const lines = await ask(prompt, process.stdout, history);
    if (lines.length === 0) return;
    yield* lines;
  }
}

/** Anything but a yes is a no. */
export async function confirm(question: string): Promise<boolean> {
  const [answer = ""] = await ask(`${question} [y/N] `, process.stderr);
  return /^y(?:es)?$/i.test(answer.trim());
}
