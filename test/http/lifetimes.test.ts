import { beforeEach, expect, test, vi } from "vitest";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { createLucena, play } from "../../lib/index.ts";
import { createSources } from "../../lib/sources.ts";
import { captureLogs, get } from "../support/http.ts";

const fen = "8/8/8/4k3/8/8/8/R3K3 w";
const handler = createHandler({ routes: ROUTES, sources: createSources({ thinkMs: 10 }) });

beforeEach(() => void captureLogs());

test.each([
  ["/render", { fen }, "max-age=31536000, immutable"],
  ["/next-move", { fen }, "max-age=86400"],
  ["/standard/mainline", { fen }, "max-age=86400"],
  ["/play", { fen, moves: "Ra5+", plies: "all" }, "max-age=86400"],
  ["/", {}, "max-age=300"],
])("%s is public, but private behind authorisation", async (path, query, lifetime) => {
  const event = get(path, query);
  const authorised = { ...event, requestContext: { ...event.requestContext, authorizer: { iam: { userId: "A" } } } };
  expect((await handler(event)).headers["cache-control"]).toBe(`public, ${lifetime}`);
  expect((await handler(authorised)).headers["cache-control"]).toBe(`private, ${lifetime}`);
});

test.each([
  ["a guess", "/next-move", { moves: "e4" }],
  ["an unknown position", "/standard", { fen: "startpos" }],
  ["a move that no table grades", "/play", { moves: "e4", plies: 0 }],
  ["a game that cannot go on exactly", "/play", { exact: true }],
  ["an error", "/render", { fen: "8" }],
])("%s is not stored", async (_, path, query) => {
  expect((await handler(get(path, query))).headers["cache-control"]).toBe("no-store");
});

test("the library's time limit may be over five seconds", async () => {
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (now += 1000));
  expect((await play({ fen, plies: "all" })).stopped).toBe("time");
  expect((await play({ fen, plies: "all" }, { timeLimitMs: 600_000 })).stopped).toBe("game-over");
});

test("a bad TABLEBASE_URL matters only where it is used", () => {
  vi.stubEnv("TABLEBASE_URL", "nonsense");
  expect(() => createLucena({ tablebaseUrl: "off" })).not.toThrow();
  expect(() => createLucena()).toThrow("nonsense");
  vi.unstubAllEnvs();
});
