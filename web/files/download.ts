/** Has the browser save a file that the page has made. */

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Some browsers start to read the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
