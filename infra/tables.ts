// Finds the user's table files for a deployment, and gives the functions access to those in S3.

import { Stack, Token, Validations } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import { folderStore } from "../lib/tablebase/files/folders.ts";
import { s3Folder } from "../lib/tablebase/files/s3.ts";
import type { StoredFile } from "../lib/tablebase/files/store.ts";
import { readTablesPath } from "../lib/tablebase/files/tables-path.ts";
import { firstCopies, tablesAmong } from "../lib/tablebase/formats.ts";

/** The functions either read the tables from S3, or carry the files with their code. */
export type Tables = { readonly s3: string } | { readonly files: readonly StoredFile[] };

export function findTables(tablesPath: string): Tables {
  if (Token.isUnresolved(tablesPath)) {
    if (tablesPath.startsWith("s3://")) return { s3: tablesPath };
    throw new Error("A tablesPath that is known only at deployment must start with s3://.");
  }
  const path = readTablesPath(tablesPath);
  if ("folders" in path) return { files: tablesIn(path.folders) };
  if (/[*?$]/.test(path.s3))
    throw new Error(`tablesPath cannot hold *, ? or $, which IAM reads as patterns: ${path.s3}`);
  return path;
}

/** Only tables are taken, so that nothing else in the folders is uploaded. */
function tablesIn(folders: readonly string[]): StoredFile[] {
  const tables = tablesAmong(folderStore(folders).list());
  if (tables.length === 0) {
    throw new Error(`tablesPath has no tables of 5 pieces or more in ${folders.join(", ")}. See lucena tables --help.`);
  }
  return [...firstCopies(tables).values()];
}

/** Lets a function list and read one prefix. The bucket is not the stack's, and nothing here can change it. */
export function readTablesFromS3(reader: LambdaFunction, url: string): void {
  const { bucket, prefix } = s3Folder(url);
  const arn = `arn:${Stack.of(reader).partition}:s3:::${bucket}`;
  reader.addEnvironment("TABLES_PATH", url);
  reader.addToRolePolicy(new PolicyStatement({ actions: ["s3:GetObject"], resources: [`${arn}/${prefix}*`] }));
  reader.addToRolePolicy(
    new PolicyStatement({
      actions: ["s3:ListBucket"],
      resources: [arn],
      conditions: prefix ? { StringEquals: { "s3:prefix": prefix } } : undefined,
    }),
  );
  Validations.of(reader.role ?? reader).acknowledge({
    id: "AwsSolutions-IAM5",
    reason: "Tables may be added under their prefix at any time, so the objects cannot be named.",
  });
}
