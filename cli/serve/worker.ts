// The entry point of a worker thread of `lucena serve`. Piscina calls the default export for each request.

import { Piscina } from "piscina";
import { localHandler, type SharedState } from "./handler.ts";

export default localHandler(Piscina.workerData as SharedState);
