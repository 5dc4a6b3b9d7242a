import { PAGE_BYTES, type PagedFile, withinPage } from "../files/page-cache.ts";
import { Codebook, type CodeDescription } from "./codebook.ts";

/** Far more than lie between two landmarks of a sound file. */
const LONGEST_WALK = 2 ** 16;

/** Where the compressed values of one part of a file lie. */
export interface Blocks {
  readonly code: CodeDescription;
  readonly blockBytes: number;
  readonly blockCount: number;
  /** The list of lengths goes on past the last block, so that the last landmark has something to point at. */
  readonly lengthCount: number;
  /** The indexes to each landmark. One says in which block, and where in it, the middle one of them is. */
  readonly span: number;
  landmarksAt: number;
  lengthsAt: number;
  blocksAt: number;
  codebook: Codebook | undefined;
}

/** Three dependent reads: a landmark, the lengths of the blocks near it, and a block. NaN while a page is missing. */
export function storedValue(file: PagedFile, blocks: Blocks, index: number): number {
  const { span, lengthsAt, lengthCount, blockBytes } = blocks;
  const landmark = Math.floor(index / span);
  const landmarkAt = blocks.landmarksAt + 6 * landmark;
  let page = file.pageAt(landmarkAt);
  if (!page) return Number.NaN;
  let block = page.view.getUint32(withinPage(landmarkAt), true);
  let skip = page.view.getUint16(withinPage(landmarkAt) + 4, true) + ((index - (landmark + 0.5) * span) | 0);

  let pageStart = -PAGE_BYTES;
  for (let steps = 0; ; steps++) {
    if (skip < 0) block--;
    if (block < 0 || block >= lengthCount || steps > LONGEST_WALK) throw new RangeError("an index leads nowhere");
    const at = lengthsAt + 2 * block;
    if (at < pageStart || at >= pageStart + PAGE_BYTES) {
      pageStart = at - withinPage(at);
      page = file.pageAt(at);
    }
    if (!page) return Number.NaN;
    const length = page.view.getUint16(withinPage(at), true) + 1;
    if (skip < 0) skip += length;
    else if (skip < length) break;
    else {
      skip -= length;
      block++;
    }
  }

  if (block >= blocks.blockCount) throw new RangeError("an index leads nowhere");
  const blockAt = blocks.blocksAt + block * blockBytes;
  page = file.pageAt(blockAt);
  if (!page) return Number.NaN;
  blocks.codebook ??= new Codebook(blocks.code);
  const start = withinPage(blockAt);
  return blocks.codebook.valueIn(page, start, start + blockBytes, skip);
}
