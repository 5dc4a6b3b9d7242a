import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { SettingError } from "../../lib/settings.ts";
import { openStore, parseTablesPath, readTablesPath } from "../../lib/tablebase/files/tables-path.ts";
import { scratchFolder } from "../support/run.ts";

test.each([
  ["/a/", ["/a"]],
  [" /a : /b c: ", ["/a", "/b c"]],
  ['"/a:/b"', ["/a", "/b"]],
  [`"/a b":'/c'`, ["/a b", "/c"]],
  ["~:~/a:~b", [homedir(), join(homedir(), "a"), resolve("~b")]],
])("%j is the folders %j", (text, folders) =>
  expect(parseTablesPath(text.replaceAll(":", delimiter))).toEqual({ folders }),
);

test.each([
  ["s3://bucket", "s3://bucket"],
  ["s3://bucket/", "s3://bucket"],
  [' "S3://my.bucket/a/b c/" ', "s3://my.bucket/a/b c"],
  ["s3://bucket/a:", "s3://bucket/a"],
])("%j is %s", (text, s3) => expect(readTablesPath(text)).toEqual({ s3 }));

test.each(["s3://", "s3://a/b:/folder", "/folder:s3://a/b", "s3://a:s3://b", "https://example.org/tables"])(
  "%j is refused",
  (text) => expect(() => readTablesPath(text)).toThrow(/folders or one s3:/),
);

test.each([undefined, "", " "])("%j is the default folder, which need not exist", (text) =>
  expect(readTablesPath(text)).toEqual({ folders: [expect.stringMatching(/lucena.*tables$/)] }),
);

test("any other folder must exist", () => {
  const folder = scratchFolder();
  const reading = () => readTablesPath([folder, join(folder, "absent")].join(delimiter));
  expect(reading).toThrow(SettingError);
  expect(reading).toThrow(`${join(folder, "absent")} does not exist`);
  expect(() => readTablesPath("package.json")).toThrow(/package.json is a file/);
  expect([folder, "s3://bucket"].map((text) => openStore(readTablesPath(text)).isLocal)).toEqual([true, false]);
});
