// Packages a function's code from the prebuilt folders of dist/, with the user's table files if there are any.

import { copyFileSync, cpSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { AssetHashType, DockerImage } from "aws-cdk-lib";
import { Code } from "aws-cdk-lib/aws-lambda";
import { DIST } from "../lib/assets.ts";
import { folderStore } from "../lib/tablebase/files/folders.ts";
import { type StoredFile, totalSize } from "../lib/tablebase/files/store.ts";

/** Relative to the root of the code, which is a function's working folder. */
export const BUNDLED_TABLES = "own-tables";

/** Lambda's limit on unzipped code. */
const MAX_BYTES = 250 * 2 ** 20;

const dist = fileURLToPath(DIST);

export function codeOf(folders: readonly string[]): Code {
  const included = folders.flatMap((folder) => [`!${folder}`, `!${folder}/*`]);
  return Code.fromAsset(dist, { exclude: ["**", ".*", ".*/**", ...included, "**/.stamp"] });
}

export function codeWithTables(folders: readonly string[], tables: readonly StoredFile[]): Code {
  const room = MAX_BYTES - totalSize(folderStore(folders.map((folder) => join(dist, folder))).list());
  if (totalSize(tables) > room) {
    throw new Error(
      `The tables in tablesPath take ${Math.ceil(totalSize(tables) / 1e6)} MB, and a Lambda function has room for ` +
        `${Math.floor(room / 1e6)} MB. Name a folder with fewer, or put them in S3 and give tablesPath=s3://bucket/prefix.`,
    );
  }
  const tryBundle = (target: string) => {
    const filter = (path: string) => basename(path) !== ".stamp";
    for (const folder of folders) cpSync(join(dist, folder), join(target, folder), { recursive: true, filter });
    mkdirSync(join(target, BUNDLED_TABLES));
    for (const { name, location } of tables) copyFileSync(location, join(target, BUNDLED_TABLES, name));
    return true;
  };
  return Code.fromAsset(dist, {
    assetHashType: AssetHashType.OUTPUT,
    bundling: {
      local: { tryBundle },
      // The CDK wants an image, which it never runs where local bundling succeeds.
      image: DockerImage.fromRegistry("scratch"),
      // It also bundles only once for equal options, and cannot see what `tryBundle` does.
      command: [...folders, ...tables.map(({ location }) => location)],
    },
  });
}
