/**
 * Stands in for jschardet in the file reader's script. The detector is over a megabyte of code, so it is a script of
 * its own, which a file in plain ASCII never loads. Its URL shares the reader's fragment, which changes with each retry.
 */
const { hash } = new URL(import.meta.url);

export const { chardet }: typeof import("jschardet") = await import(
  new URL(`detector.js${hash}`, import.meta.url).href
);
