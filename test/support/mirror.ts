import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** The endings that a pull of KRPvKR brings. */
export const ROOK_ENDINGS = ["KQRvKR", "KRRvKR", "KRBvKR", "KRNvKR", "KRPvKR"];

export const namesOf = (endings) => endings.flatMap((ending) => [`${ending}.rtbw`, `${ending}.rtbz`]);

/** Bytes that differ with the name, of a size that a Syzygy file could have. */
export const contentOf = (name, size = 64_016) => createHash("shake256", { outputLength: size }).update(name).digest();

/** Serves on loopback until the test ends. */
export async function serve(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const FAULTS = {
  stall: (response, bytes) => response.write(bytes.subarray(0, bytes.length / 2)),
  cut: (response, bytes) => response.write(bytes.subarray(0, bytes.length / 2), () => response.socket.end()),
  wrong: (response, bytes) => response.end(Buffer.from(bytes).reverse()),
};

/**
 * A mirror of these endings, in any folder. `files` is what it serves, `sizes` what it lists, and `faults[name]` what
 * goes wrong with the next requests for a file: a status, "no-ranges", or one of `FAULTS`.
 */
export async function startMirror(endings = ROOK_ENDINGS, size = () => undefined) {
  const files = new Map(namesOf(endings).map((name) => [name, contentOf(name, size(name))]));
  const sizes = new Map([...files].map(([name, bytes]) => [name, bytes.length]));
  const hashes = [...files].map(([name, bytes]) => `${createHash("sha256").update(bytes).digest("hex")}  ${name}\n`);
  const [faults, requests] = [{}, []];
  const url = await serve(({ url, headers }, response) => {
    if (url === "/sha256") return response.end(hashes.join(""));
    if (url === "/bytes.tsv") return response.end([...sizes].map(([name, size]) => `${size}\t${name}\n`).join(""));
    const name = url.split("/").at(-1);
    const [file, fault] = [files.get(name), faults[name]?.shift()];
    const start = fault === "no-ranges" ? 0 : Number(headers.range?.match(/\d+/) ?? 0);
    requests.push({ path: url, start });
    if (typeof fault === "number") return response.writeHead(fault).end();
    if (!file || start >= file.length) return response.writeHead(file ? 416 : 404).end();
    response.writeHead(start > 0 ? 206 : 200, { "content-length": file.length - start });
    if (fault in FAULTS) FAULTS[fault](response, file.subarray(start));
    else response.end(file.subarray(start));
  });
  return { url, files, sizes, faults, requests };
}
