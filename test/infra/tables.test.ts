import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { App, Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { Bucket } from "aws-cdk-lib/aws-s3";
import { expect, test } from "vitest";
import { checkWithNag } from "../../infra/nag.ts";
import { LucenaService } from "../../infra/service.ts";
import { LucenaStack } from "../../infra/stack.ts";
import { get } from "../support/http.ts";
import { run, scratchFolder } from "../support/run.ts";
import { writeWin } from "../syzygy/endings.ts";

const UNSTAGED = { "aws:cdk:disable-asset-staging": true };

function synthesize(context) {
  const outdir = scratchFolder();
  const app = new App({ outdir, context });
  checkWithNag(app, new LucenaStack(app, "Test"));
  const resources = Object.entries(app.synth().getStackByName("Test").template.Resources);
  const all = (type) =>
    resources
      .filter(([, { Type }]) => Type.startsWith(`AWS::${type}`))
      .map(([id, { Properties }]) => ({ id, ...Properties }));
  return { outdir, all, paths: all("Lambda::Function").map(({ Environment }) => Environment.Variables.TABLES_PATH) };
}

test("next-move and play may read a prefix in S3, and the stack owns nothing there", () => {
  const { all, paths } = synthesize({ ...UNSTAGED, tablesPath: "s3://bucket/syzygy/" });
  const arn = (rest) => ({ "Fn::Join": ["", ["arn:", { Ref: "AWS::Partition" }, `:s3:::${rest}`]] });
  const reading = [
    { Effect: "Allow", Action: "s3:GetObject", Resource: arn("bucket/syzygy/*") },
    {
      Effect: "Allow",
      Action: "s3:ListBucket",
      Resource: arn("bucket"),
      Condition: { StringEquals: { "s3:prefix": "syzygy/" } },
    },
  ];
  const onS3 = ({ PolicyDocument }) => PolicyDocument.Statement.filter(({ Action }) => /s3:/.test(Action));
  expect(all("IAM::Policy").map(onS3)).toEqual([[], reading, reading]);
  expect(paths).toEqual([undefined, "s3://bucket/syzygy", "s3://bucket/syzygy"]);
  expect(all("S3::")).toEqual([]);
  expect(all("Budgets::Budget")[0].Budget.CostFilters.Service).toContain("Amazon Simple Storage Service");
});

test("the bucket may be one that the same app creates", () => {
  const stack = new Stack(new App({ outdir: scratchFolder(), context: UNSTAGED }));
  new LucenaService(stack, "Chess", { tablesPath: new Bucket(stack, "Tables").s3UrlForObject("syzygy") });
  const policies = JSON.stringify(Template.fromStack(stack).findResources("AWS::IAM::Policy"));
  expect(policies).toMatch(/":s3:::",\{"Ref":"Tables\w+"\},"\/syzygy\/\*"/);
});

test("a folder's tables are bundled into next-move and play, and nothing else of it", () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "dtz"));
  for (const name of ["KRPvKR.rtbw", "KRvK.rtbw", "KQPvKQ.rtbw.part", "notes"]) writeFileSync(join(folder, name), name);
  symlinkSync(join(folder, "notes"), join(folder, "dtz/KRPvKR.rtbz"));
  const { outdir, all, paths } = synthesize({ tablesPath: folder });
  const [render, ...solving] = all("Lambda::Function").map(({ Code }) =>
    join(outdir, `asset.${Code.S3Key.slice(0, -4)}`),
  );
  expect(paths).toEqual([undefined, "own-tables", "own-tables"]);
  expect(readdirSync(render)).not.toContain("own-tables");
  for (const [index, name] of ["next-move", "play"].entries()) {
    expect(readdirSync(solving[index]).sort()).toEqual(["engine", name, "own-tables", "pictures", "tables"].sort());
    expect(readdirSync(join(solving[index], "own-tables")).sort()).toEqual(["KRPvKR.rtbw", "KRPvKR.rtbz"]);
    expect(readFileSync(join(solving[index], "own-tables/KRPvKR.rtbz"), "utf8")).toBe("notes");
  }
});

test("a function answers from the tables that it carries", async () => {
  const [folder, fen] = [scratchFolder(), "8/8/8/8/8/1k6/8/4KNNN b - -"];
  writeWin(folder, "KNNNvK", "KkNNN", fen, [21, 5, 33, 9, 17, 3, 41, 11]);
  const { outdir, all, paths } = synthesize({ tablesPath: folder });
  const cwd = join(outdir, `asset.${all("Lambda::Function")[1].Code.S3Key.slice(0, -4)}`);
  const script = `const { handler } = await import("./next-move/index.mjs");
    console.error((await handler(${JSON.stringify(get("/next-move", { fen, exact: true }))})).body);`;
  const { stderr } = await run(process.execPath, ["--input-type=module", "-e", script], {
    cwd,
    env: { TABLES_PATH: paths[1] },
  });
  expect(JSON.parse(stderr)).toMatchObject({ source: "syzygy", category: "loss" });
});

test("a path that cannot work is refused", () => {
  const folder = scratchFolder();
  const refusal = (tablesPath) => expect(() => synthesize({ ...UNSTAGED, tablesPath }));
  refusal(join(folder, "absent")).toThrow(/absent does not exist/);
  refusal(folder).toThrow(/has no tables/);
  refusal("s3://bucket/*").toThrow(/patterns/);
  writeFileSync(join(folder, "KRPPvKR.rtbw"), "");
  truncateSync(join(folder, "KRPPvKR.rtbw"), 240e6);
  refusal(folder).toThrow(/take 240 MB, and a Lambda function has room for 2\d\d MB.*s3:/);
});
