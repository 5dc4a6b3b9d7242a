import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { startServer } from "../../bench/built.ts";
import { handler } from "../../functions/render.ts";
import { request } from "../support/http.ts";
import { run, scratchFolder } from "../support/run.ts";

const PATIENCE = { timeout: 280_000, interval: 100 };

async function serverWithoutTables() {
  const folder = scratchFolder();
  const server = await startServer({ TABLES_PATH: folder });
  onTestFinished(server.stop);
  const send = (method, ending, token = server.token) =>
    fetch(`${server.url}/solve?ending=${ending}`, { method, headers: { "lucena-token": token } });
  const solve = async (...call) => (await send(...call)).json();
  const solvers = async () => (await run("pgrep", ["-P", String(server.pid)])).stdout.match(/\d+/g) ?? [];
  return { ...server, folder, send, solve, solvers };
}

test("only the token of this run opens the route, and no other site can use it", async () => {
  const [server, earlier] = [await serverWithoutTables(), await serverWithoutTables()];
  for (const method of ["GET", "POST", "DELETE", "OPTIONS"]) {
    for (const token of ["", "é".repeat(32), earlier.token]) {
      const response = await server.send(method, "KQQQvK", token);
      expect([response.status, await response.json()]).toEqual([method === "GET" ? 200 : 403, { state: "locked" }]);
      expect(response.headers.has("access-control-allow-origin")).toBe(false);
    }
  }
  expect(await server.solve("GET", "KvKQQQ")).toMatchObject({ state: "missing", diskBytes: expect.any(Number) });
  expect(await server.solvers()).toEqual([]);
});

test("only endings of five pieces are solved", async () => {
  const { solve, solvers } = await serverWithoutTables();
  expect(await solve("POST", "KRPPvKR")).toEqual({ state: "too-large" });
  expect(await solve("POST", "KRvK")).toEqual({ state: "ready" });
  expect(await solve("POST", "--pieces=5")).toMatchObject({ code: "invalid-parameter" });
  expect(await solvers()).toEqual([]);
});

test("a deployment has no such route", async () => {
  for (const method of ["GET", "POST"]) {
    expect((await handler(request(method, "/solve?ending=KQQQvK"))).statusCode).toBe(404);
  }
});

test("one solver runs at a time, and it can be cancelled", async () => {
  const { solve, send, solvers, folder } = await serverWithoutTables();
  await Promise.all([solve("POST", "KRBvKR"), solve("POST", "KRBvKR")]);
  expect(await solve("POST", "KRNvKR")).toMatchObject({ state: "solving", ending: "KRBvKR" });
  await send("DELETE", "KRBvKR", "");
  expect(await solvers()).toHaveLength(1);
  expect(Object.keys(await solve("DELETE", "KRBvKR"))).toEqual(["state", "seconds", "diskBytes"]);
  expect([await solvers(), readdirSync(folder)]).toEqual([[], []]);
});

test("a solver that fails says why", async () => {
  const { solve, folder } = await serverWithoutTables();
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "");
  await solve("POST", "KQQQvK");
  await vi.waitFor(async () => expect((await solve("GET", "KQQQvK")).failure).toMatch(/cannot be written/), PATIENCE);
});

test.each([
  ["SIGTERM", false],
  ["SIGKILL", true],
  ["SIGKILL", false],
])("%s to the server stops the solver (under way: %s)", async (signal, isUnderWay) => {
  const { solve, solvers, pid, folder } = await serverWithoutTables();
  await solve("POST", "KRPvKR");
  const [solver] = await solvers();
  expect(solver).toBeDefined();
  if (isUnderWay)
    await vi.waitUntil(async () => Number((await run("ps", ["-o", "cputimes=", "-p", solver])).stdout) >= 2, PATIENCE);
  process.kill(pid, signal);
  // In a container, an orphan that has ended may stay listed as a zombie.
  await vi.waitFor(
    async () => expect((await run("ps", ["-o", "stat=", "-p", solver])).stdout).toMatch(/^$|Z/),
    PATIENCE,
  );
  expect(readdirSync(folder)).not.toContain("KRPvKR.lucena");
});

test("the server answers while it solves, and every thread then finds the tables at once", async () => {
  const { solve, url } = await serverWithoutTables();
  const paths = ["/next-move?exact&fen=8/8/8/4k3/8/8/1Q6/Q1Q1K3+b", ...Array(6).fill("/exercise?ending=KQQQvK&seed=1")];
  const statuses = () => Promise.all(paths.map(async (path) => (await fetch(url + path)).status));
  expect(await statuses()).toEqual(Array(7).fill(422));
  await solve("POST", "KQQQvK");
  // These requests keep each thread's list of files fresh, so that none expires by its age.
  await vi.waitUntil(async () => (await statuses()) && (await solve("GET", "KQQQvK")).state === "ready", PATIENCE);
  expect(await statuses()).toEqual(Array(7).fill(200));
}, 300_000);
