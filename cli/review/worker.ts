/** The entry point of the threads that review games. threads.ts starts them. */
import { Piscina } from "piscina";
import { terminalObserver } from "../client.ts";
import { batchReviewer, type ReviewSettings } from "./batch.ts";

const { warn, record } = terminalObserver();

export default batchReviewer(Piscina.workerData as ReviewSettings, { observer: { warn, record } });
