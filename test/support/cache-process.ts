import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { localCache } from "../../cli/local-cache.ts";

// A process that uses the local cache. It reports that it is ready, is sent a job, and sends back the result.

const cache = localCache();

const jobs = {
  get: (ids) => Promise.all(ids.map((id) => cache.get(id))),

  /** Adds one to a counter, so many times, and gives the numbers that it wrote. */
  async count(times) {
    const written = [];
    while (written.length < times) {
      const seen = await cache.get("counter", true);
      const next = Number(seen?.data ?? 0) + 1;
      const item = { version: 1, data: String(next), checksum: next, token: randomUUID() };
      if (await cache.swap("counter", item, seen?.token)) written.push(next);
    }
    return written;
  },

  /** Reports after the first write, and goes on until it is killed. */
  async countOn() {
    process.send(await jobs.count(1), () => jobs.count(Number.POSITIVE_INFINITY));
    await new Promise(() => {});
  },

  /** Root may write anywhere. */
  countAsUser(times) {
    if (process.getuid() === 0) process.setuid(65534);
    return jobs.count(times);
  },
};

process.send("ready");
const [[job, input]] = await once(process, "message");
process.send(await jobs[job](input), () => process.disconnect());
