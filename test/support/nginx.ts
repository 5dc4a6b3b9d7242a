import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { startServer } from "../../bench/built.ts";
import { scratchFolder } from "./run.ts";

const NGINX = "/usr/sbin/nginx";
export const hasNginx = existsSync(NGINX);

const guide = readFileSync("docs/hosting.md", "utf8");

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Runs the guide's nginx block on loopback, in front of a server with the guide's addresses. */
export async function startClub(environment = {}) {
  const unit = Object.fromEntries([...guide.matchAll(/^Environment=(\w+)=(.*)/gm)].map(([, ...setting]) => setting));
  const { PUBLIC_URL, TRUSTED_PROXIES } = unit;
  const server = await startServer({ PUBLIC_URL, TRUSTED_PROXIES, ...environment });
  onTestFinished(server.stop);

  const [folder, port] = [scratchFolder(), await freePort()];
  const block = /^```nginx\n(.*?)^```/ms.exec(guide)[1].replace("http://127.0.0.1:3000", server.url);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${paths.join(" ")} server { listen 127.0.0.1:${port}; ${block} } }`,
  );
  const nginx = spawn(NGINX, ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "inherit" });
  const ended = once(nginx, "exit");
  onTestFinished(async () => {
    nginx.kill();
    await ended;
  });
  const url = `http://127.0.0.1:${port}${new URL(PUBLIC_URL).pathname}`;
  await vi.waitFor(() => fetch(`${url}/health`), 60_000);
  return { url, publicUrl: PUBLIC_URL };
}
