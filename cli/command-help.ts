import type { Declarations, Parameter } from "../lib/api/parameter.ts";
import { COMMANDS, type Command, optionName } from "./arguments.ts";
import { EXIT } from "./failure.ts";

const LUCENA = '"1K1k4/1P6/8/8/8/8/r7/2R5 w"';
const RETI = '"7K/8/k1P5/7p/8/8/8/8 w"';

export const EXAMPLES: Record<Command, string[]> = {
  render: [
    `lucena render ${LUCENA}`,
    'lucena render --moves "e4 e5 Nf3" --format png > board.png',
    "lucena render --pgn game.pgn --format gif > game.gif",
  ],
  "next-move": [`lucena next-move ${RETI}`, "lucena next-move --json < positions.txt > answers.jsonl"],
  play: [
    'lucena play "8/8/8/4k3/8/8/8/R3K3 w"',
    'lucena play "8/8/8/4k3/8/8/8/R3K3 w" --plies all --format pgn',
    "lucena play --pgn game.pgn --plies 0 --review all",
  ],
  exercise: [
    "lucena exercise KRvKP --goal win --difficulty hard",
    "lucena exercise KPvK --count 20 --format markdown > worksheet.md",
  ],
};

const CLOSING = `
Environment:
  TABLES_PATH       Folders with table files, or s3://bucket/prefix.
  TABLEBASE_URL     The tablebase server, or off to stay offline.
  TABLEBASE_LIMITS  off lifts the pacing, for a server of your own.
  CACHE_DIR         Where the server's answers are kept between runs.

Exit codes:
  0 success, ${EXIT.badInput} bad input, ${EXIT.unavailable} a service is unavailable, ${EXIT.notCovered} no tablebase covers the request
`;

const indent = (lines: string[]) => lines.map((line) => `  ${line}\n`).join("");
export const columns = (rows: string[][]) => indent(rows.map(([name = "", text]) => `${name.padEnd(20)}${text}`));

/** `extras` are the command's options that its route lacks. */
export function commandHelp(topic: Command, extras: Declarations = {}): string {
  return usageOf(topic, extras) + closingWith(EXAMPLES[topic]);
}

export function closingWith(examples: string[]): string {
  return `\nExamples:\n${indent(examples)}${CLOSING}`;
}

function usageOf(topic: Command, extras: Declarations): string {
  const { summary, parameters } = COMMANDS[topic];
  const options = Object.entries<Parameter>({ ...extras, ...parameters })
    .filter(([name]) => name !== "fen" && name !== "pgn")
    .map(([name, { description, expects, fallback }]) => {
      if (typeof fallback === "boolean") return [`--${optionName(name)}`, description];
      const preset = fallback === undefined || name === "format" ? "" : `; default ${fallback}`;
      return [
        `--${optionName(name)} …`,
        name === "moves" ? description : `${description}\n${" ".repeat(22)}(${expects}${preset})`,
      ];
    });
  const own = [
    ["--json", "Print the route's JSON."],
    ["--tables PATH", "Use the table files there, in place of TABLES_PATH."],
    ["--url URL", "Ask a deployed service."],
  ];
  if (topic === "exercise") {
    return `Usage: lucena exercise [ENDING] [options]\n\n${summary}.\n\nOptions:\n${columns([...own, ...options])}`;
  }
  own.push(["--pgn FILE", "Read a game from a file, or - for standard input."]);
  const modes = `With no position, it reads one FEN a line from standard input.${topic === "play" ? "\nOn a terminal it is interactive, unless --plies, --review or a format is given." : ""}`;
  return `Usage: lucena ${topic} [FEN] [options]\n\n${summary}.\n${modes}\n\nOptions:\n${columns([...own, ...options])}`;
}
