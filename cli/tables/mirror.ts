import { text } from "node:stream/consumers";
import { armiesOf, type Ending, pieceCount } from "../../lib/chess/ending.ts";
import { EXIT, Failure } from "../failure.ts";
import { type Checksums, parseChecksums } from "./checksums.ts";
import type { NewFile } from "./depot.ts";
import { BadFile, download, type Patience } from "./download.ts";

export const PUBLIC_MIRROR = "https://tablebase.lichess.org/tables/standard";

export interface MirrorFile extends NewFile {
  readonly url: string;
}

export interface Mirror {
  readonly checksums: Checksums;
  /** Nothing where the mirror's lists lack it. */
  find(ending: Ending, name: string): MirrorFile | undefined;
}

/** Reads the two lists at a mirror's root. */
export async function openMirror(url: string, patience: Patience): Promise<Mirror> {
  const root = url.replace(/\/+$/, "");
  const list = (name: string) => text(download({ url: `${root}/${name}` }, 0, patience));
  const checksums = parseChecksums(await list("sha256"));
  const lines = (await list("bytes.tsv")).matchAll(/^(\d+)[ \t]+(?:.*\/)?(\S+)/gm);
  const sizes = new Map([...lines].map(([, size, name]) => [name, Number(size)]));
  if (checksums.size === 0 || sizes.size === 0) {
    throw new Failure(`${root} is no mirror of Syzygy files: its sha256 or bytes.tsv lists none.`, EXIT.unavailable);
  }
  return {
    checksums,
    find(ending, name) {
      const [size, sha256] = [sizes.get(name), checksums.get(name)];
      return size && sha256 ? { name, size, sha256, url: `${root}/${folderOf(ending, name)}/${name}` } : undefined;
    },
  };
}

export function wrongChecksum({ name }: NewFile): BadFile {
  return new BadFile(`${name} does not have the checksum that it should.`);
}

function folderOf(ending: Ending, name: string): string {
  const pieces = pieceCount(ending);
  if (pieces < 7) return `${pieces === 6 ? "6" : "3-4-5"}-${name.endsWith("w") ? "wdl" : "dtz"}`;
  const [first, second] = armiesOf(ending);
  return `7/${first.length}v${second.length}_${ending.includes("P") ? "pawnful" : "pawnless"}`;
}
