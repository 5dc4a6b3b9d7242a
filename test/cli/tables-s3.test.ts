import { randomUUID } from "node:crypto";
import { CreateBucketCommand, ListMultipartUploadsCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { describe, expect, test } from "vitest";
import { s3Store } from "../../lib/tablebase/files/s3.ts";
import { connect } from "../../lib/tablebase/files/s3-client.ts";
import { useS3At } from "../files/aws.ts";
import { namesOf, ROOK_ENDINGS, startMirror } from "../support/mirror.ts";
import { runTables } from "../support/tables-command.ts";

// S3_ENDPOINT names an emulator, such as moto.
const { S3_ENDPOINT } = process.env;
const LARGE = "KRPvKR.rtbw";

const outcome = (code, text) => ({ code, text: expect.stringMatching(text) });

async function setUp() {
  useS3At(S3_ENDPOINT);
  const [client, Bucket] = [connect(), `lucena-${randomUUID()}`];
  await client.send(new CreateBucketCommand({ Bucket }));
  const mirror = await startMirror(ROOK_ENDINGS, (name) => (name === LARGE ? 20 * 2 ** 20 + 16 : undefined));
  const url = `s3://${Bucket}/my tables`;
  const tables = (...args) => runTables(...args, "--tables", url);
  const pull = () => tables("pull", "KRPvKR", "--from", mirror.url);
  const put = (Key, Body) => client.send(new PutObjectCommand({ Bucket, Key, Body }));
  const uploads = async () => (await client.send(new ListMultipartUploadsCommand({ Bucket }))).Uploads ?? [];
  return { mirror, store: s3Store(url), tables, pull, put, uploads };
}

describe.runIf(S3_ENDPOINT)("with the real SDK", () => {
  test("what is pulled into S3 can be listed, verified and read, until it is replaced", async () => {
    const { mirror, store, tables, pull, put } = await setUp();
    await put("my tables-old/KQPvKQ.rtbw", "beside the prefix");
    mirror.faults[LARGE] = ["cut"];
    await pull();
    const files = await store.list();
    expect(files.map(({ name }) => name).sort()).toEqual([...namesOf(ROOK_ENDINGS), "lucena.sha256"].sort());
    const large = files.find(({ name }) => name === LARGE);
    expect(Buffer.from(await store.read(large, large.size - 9, 99))).toEqual(mirror.files.get(LARGE).subarray(-9));

    expect(await tables("verify")).toEqual(outcome(0, /Sound: 10 of 10 files/));
    expect(await pull()).toEqual(outcome(0, /5 endings already there/));

    await put(`my tables/${LARGE}`, "x".repeat(80));
    await expect(store.read(large, 0, 9)).rejects.toMatchObject({ name: "PreconditionFailed" });
    expect(await tables("verify")).toEqual(outcome(2, /lucena tables pull KRPvKR/));
    expect(await pull()).toEqual(outcome(0, /^1 file,/));
  });

  test("a wrong file leaves no object and no parts", async () => {
    const { mirror, store, pull, uploads } = await setUp();
    Object.assign(mirror.faults, { [LARGE]: ["wrong"], "KRPvKR.rtbz": ["wrong"] });
    expect(await pull()).toEqual(outcome(3, /rtbw does not have the checksum.*\n.*rtbz does not/));
    expect((await store.list()).filter(({ name }) => name.startsWith("KRP"))).toEqual([]);
    expect(await uploads()).toEqual([]);
  });

  test("a bucket that does not exist is named", async () => {
    useS3At(S3_ENDPOINT);
    expect(await runTables("list", "--tables", "s3://absent")).toEqual(outcome(3, /s3:\/\/absent: .*does not exist/));
  });
});
