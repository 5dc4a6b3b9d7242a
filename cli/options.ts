import { type ParseArgsConfig, parseArgs } from "node:util";
import { Failure } from "./failure.ts";

/** Node's parser, with its complaint cut down to one sentence and a pointer to the command's help. */
export function readOptions<Config extends ParseArgsConfig>(
  command: string,
  config: Config,
): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new Failure(`${(error as Error).message.split(/\.\s/)[0]}. See lucena ${command} --help.`);
  }
}

export const asksForHelp = (args: readonly string[]): boolean => args.includes("--help") || args.includes("-h");
