import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { handler as nextMove } from "../../functions/next-move.ts";
import { handler as play } from "../../functions/play.ts";
import { handler as render } from "../../functions/render.ts";
import { functionAt, ROUTES } from "../../lib/http/routes/all.ts";
import { captureLogs, get, mcp, post } from "../support/http.ts";

const handlers = { render, "next-move": nextMove, play };
const document = JSON.parse((await render(get("/openapi.json"))).body);
const validates = (schema, value) => {
  const validate = new Ajv({ strict: false }).compile({ ...schema, components: document.components });
  return validate(value) || validate.errors;
};
const fen = "8/2P5/8/8/3r4/8/2K5/k7 w";

test("it is valid OpenAPI 3.1, with every route", async () => {
  const validator = new Validator();
  expect([await validator.validate(document), validator.version]).toEqual([{ valid: true }, "3.1"]);
  expect(Object.keys(document.paths)).toEqual(Object.keys(ROUTES));
});

test.each([
  ["/render", { fen, format: "json" }, 200],
  ["/render", { fen: "8/8/8/8/8/8/8/8", format: "json" }, 200],
  ["/render", { fen, format: "gif", arrows: "Ga1b2" }, 200],
  ["/render", { fen: "x" }, 400],
  ["/board.svg", { fen }, 200],
  ["/next-move", { fen }, 200],
  ["/next-move", { moves: "e4" }, 200],
  ["/next-move", { moves: "g4 e5 f3 Qh4" }, 200],
  ["/next-move", { moves: "e4", exact: true }, 422],
  ["/play", { fen, moves: "c8=Q", review: "all" }, 200],
  ["/play", { moves: "e4", review: "all", level: 1 }, 200],
  ["/play", { fen, plies: "all", format: "pgn" }, 200],
  ["/review", { endings: [{ fen, moves: ["c8=Q", "Rc4+", "Qxc4"] }] }, 200],
  ["/standard", { fen }, 200],
  ["/standard/mainline", { fen }, 200],
  ["/standard/mainline", { fen: "startpos" }, 404],
  ["/", {}, 200],
])("%s %j replies as described", async (path, parameters, status) => {
  captureLogs();
  for (const [method, operation] of Object.entries(document.paths[path])) {
    const reply = await handlers[functionAt(path)]((method === "get" ? get : post)(path, parameters));
    const type = reply.headers["content-type"].split(";")[0];
    expect(reply.statusCode).toBe(status);
    const { schema } = operation.responses[status].content[type];
    expect(validates(schema, type.endsWith("json") ? JSON.parse(reply.body) : reply.body)).toBe(true);
    if (method === "post")
      expect(validates(operation.requestBody.content["application/json"].schema, parameters)).toBe(true);
  }
});

test.each([{ move: "e4" }, { plies: -1 }, { size: 5000 }, { check: "i9" }])(
  "it rules out %j, as the service does",
  async (body) => {
    expect(validates(document.paths["/play"].post.requestBody.content["application/json"].schema, body)).not.toBe(true);
    expect((await play(post("/play", body))).statusCode).toBeGreaterThanOrEqual(400);
  },
);

test.each(Object.keys(ROUTES))("%s has a description, and an example that works", async (path) => {
  captureLogs();
  for (const { description, parameters, requestBody } of Object.values(document.paths[path])) {
    const query = parameters?.filter(({ example }) => example).map(({ name, example }) => [name, example]);
    const body = requestBody?.content["application/json"].example;
    const event = query ? get(path, query) : path === "/mcp" ? mcp(body) : post(path, body);
    expect([description, (await handlers[functionAt(path)](event)).statusCode]).toEqual([expect.any(String), 200]);
  }
});
