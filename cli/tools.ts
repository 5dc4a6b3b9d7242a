/** A command that is no single operation. It reads its own options, `--help` among them. */
interface Tool {
  readonly summary: string;
  run(args: string[]): Promise<void>;
}

export const TOOLS: Readonly<Record<string, Tool>> = {
  review: {
    summary: "Find the endgame blunders in PGN files",
    run: async (args) => (await import("./review/command.ts")).reviewCommand(args),
  },
  exercise: {
    summary: "Draw endgame exercises, with their solutions",
    run: async (args) => (await import("./exercise.ts")).exerciseCommand(args),
  },
  tables: {
    summary: "Get, solve, list and check table files",
    run: async (args) => (await import("./tables/command.ts")).tablesCommand(args),
  },
  uci: {
    summary: "Be a UCI engine, for a GUI or a bot",
    run: async (args) => (await import("./uci/command.ts")).uciCommand(args),
  },
  mcp: {
    summary: "Serve Lucena's tools to an assistant, over standard input",
    run: async (args) => (await import("./mcp.ts")).mcpCommand(args),
  },
  serve: {
    summary: "Serve the API and the trainer page on 127.0.0.1",
    run: async (args) => (await import("./serve.ts")).serveCommand(args),
  },
};
