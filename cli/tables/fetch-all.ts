import { Failure } from "../failure.ts";
import type { Depot } from "./depot.ts";
import { BadFile, download, type Patience } from "./download.ts";
import { gauged, gaugeOf } from "./gauge.ts";
import type { MirrorFile } from "./mirror.ts";
import { totalSize } from "./wording.ts";

/** As a shell reports a command that Ctrl-C ended. */
const INTERRUPTED = 130;

/** Fetches one file at a time, which is kind to the mirror. Returns what was wrong with those that it got wrong. */
export async function fetchAll(files: readonly MirrorFile[], depot: Depot, patience: Patience): Promise<string[]> {
  const gauge = gaugeOf("Pulling", totalSize(files));
  const faults: string[] = [];
  // Dying at once would leave the parts of an upload in S3, unseen and paid for. A second signal does end it.
  const interruption = new AbortController();
  const interrupt = () => interruption.abort(new Failure("Stopped.", INTERRUPTED));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const untilStopped = { ...patience, signal: interruption.signal };
  try {
    for (const file of files) {
      await depot
        .save(file, (offset) => gauged(download(file, offset, untilStopped), gauge, file.name, offset))
        .catch((error: unknown) => {
          if (!(error instanceof BadFile)) throw error;
          faults.push(error.message);
        });
      gauge.finish(file.size);
    }
    return faults;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure([...faults, `${error.message} Pull again to go on.`].join("\n"), error.exitCode);
  } finally {
    gauge.clear();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
