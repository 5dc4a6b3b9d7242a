// Where the server listens, where users reach it, and whose word it takes for a caller's address.

import { isIP } from "node:net";
import proxyAddr from "proxy-addr";
import { quote } from "../../lib/problem.ts";
import { readPublicUrl, SettingError, type Settings } from "../../lib/settings.ts";

export interface Address {
  readonly host: string;
  readonly publicUrl: string | undefined;
  /** Whether people on other machines may call, directly or through a proxy. */
  readonly isPublic: boolean;
  isTrustedProxy(ip: string): boolean;
}

export const isLoopback = trustIn(["loopback"]);

export function readAddress(settings: Settings): Address {
  const host = readHost(settings.host);
  const publicUrl = settings.publicUrl && readPublicUrl(settings.publicUrl);
  const isPublic = publicUrl !== undefined || !isLoopback(host);
  return { host, publicUrl, isPublic, isTrustedProxy: readTrustedProxies(settings.trustedProxies ?? "") };
}

/** Some shells and compilers set `HOST` to a name of their own, which must not put the server on the network. */
function readHost(text: string): string {
  const host = text.toLowerCase() === "localhost" ? "127.0.0.1" : text.replace(/^\[(.*)\]$/, "$1");
  if (isIP(host)) return host;
  throw new SettingError(
    `HOST must be an IP address to listen on, such as 127.0.0.1 or 0.0.0.0, not ${quote(text)}. ` +
      "The port goes into PORT, and the site's name into PUBLIC_URL.",
  );
}

function readTrustedProxies(text: string): (ip: string) => boolean {
  try {
    return trustIn(
      text
        .toLowerCase()
        .replaceAll("localhost", "loopback")
        .match(/[^\s,]+/g) ?? [],
    );
  } catch (error) {
    const cause = (error as Error).message;
    throw new SettingError(`TRUSTED_PROXIES must list addresses or ranges, such as 127.0.0.1, 10.0.0.0/8 (${cause}).`);
  }
}

function trustIn(ranges: string[]): (ip: string) => boolean {
  const trust = proxyAddr.compile(ranges);
  return (ip) => trust(ip, 0);
}

/** The address at which a browser on this machine reaches the server. */
export function localUrl({ host }: Address, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${isIP(reachable) === 6 ? `[${reachable}]` : reachable}:${port}`;
}
