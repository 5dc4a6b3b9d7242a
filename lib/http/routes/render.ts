// The routes of the render function, which needs no tablebase: boards, the course, the page and the API's description.

import { boardImage, RENDER } from "../../api/render/operation.ts";
import { once } from "../../once.ts";
import { fromBoardImage } from "../board-image.ts";
import { headersOfPage, OPEN_API, PAGE, pageScript, withPagePreview, withServerUrl } from "../documents.ts";
import { HEALTH } from "../health.ts";
import { GET, GET_OR_POST, type Routes } from "../route.ts";

const course = once(async () => (await import("../../api/course/operation.ts")).COURSE);
const embed = once(() => import("../embed.ts"));

const DOCUMENT = { methods: GET, quick: true, gzip: true } as const;
const BOARD_IMAGE = { methods: GET, quick: true, translateQuery: fromBoardImage } as const;

export const RENDER_ROUTES = {
  "/render": { operation: () => RENDER, methods: GET_OR_POST, quick: true },
  "/board.svg": { operation: once(() => boardImage("svg")), ...BOARD_IMAGE },
  "/board.png": { operation: once(() => boardImage("png")), ...BOARD_IMAGE },
  "/course": { operation: course, methods: GET_OR_POST, quick: true },
  "/": { operation: () => PAGE, ...DOCUMENT, headers: headersOfPage("index"), amend: withPagePreview },
  "/embed": {
    operation: async () => (await embed()).EMBED,
    ...DOCUMENT,
    headers: headersOfPage("embed"),
    amend: async (reply, event) => (await embed()).withEmbedPreview(reply, event),
  },
  "/read-file.js": { operation: once(() => pageScript("read-file.js")), ...DOCUMENT },
  "/detector.js": { operation: once(() => pageScript("detector.js")), ...DOCUMENT },
  "/openapi.json": { operation: () => OPEN_API, ...DOCUMENT, amend: withServerUrl },
  "/health": { operation: () => HEALTH, methods: GET, quick: true },
} satisfies Routes;
