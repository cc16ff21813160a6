import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { load } from "js-yaml";

interface CloudConfig {
  write_files: { path: string; content: string }[];
  runcmd: string[][];
}

function partsOf(userData: Buffer): { packed: Buffer; scripts: Map<string, string[][]> } {
  const scripts = new Map<string, string[][]>();
  const text = userData.toString();
  const [, boundary] = /^MIME-Version: .*\nContent-Type: multipart\/mixed; boundary=(\w+)\n/.exec(text) ?? [];
  let packed = userData;
  for (const part of boundary ? text.split(`\n--${boundary}`).slice(1, -1) : []) {
    const [headers = "", ...body] = part.split("\n\n");
    if (headers.includes("application/x-gzip")) packed = Buffer.from(body.join(""), "base64");
    else scripts.set(/filename=(.+)/.exec(headers)?.[1] ?? "part", [["/bin/sh", "-c", body.join("\n\n")]]);
  }
  return { packed, scripts };
}

/**
 * A stand-in for cloud-init on a compressed cloud-config, bare or in a MIME message. It writes the files under a
 * folder of its own, runs the scripts in the order of their names, and gives the arguments that bootstrap.sh got.
 */
export function bootstrapArguments(userData: Buffer): string {
  const { packed, scripts } = partsOf(userData);
  const { write_files, runcmd } = load(gunzipSync(packed).toString()) as CloudConfig;
  scripts.set("runcmd", runcmd);
  const root = mkdtempSync(join(tmpdir(), "keelson-node-"));
  const inRoot = (text: string) => text.replace(/\/etc\/eks|\/var\/lib\/cloud/g, (path) => root + path);
  try {
    for (const { path, content } of [
      ...write_files,
      { path: "/etc/eks/bootstrap.sh", content: '#!/bin/sh\necho "$@"' },
    ]) {
      mkdirSync(dirname(root + path), { recursive: true });
      writeFileSync(root + path, inRoot(content), { mode: 0o755 });
    }
    const commands = [...scripts.keys()].sort().flatMap((name) => scripts.get(name) ?? []);
    const run = ([program = "", ...args]: string[]) => execFileSync(inRoot(program), args.map(inRoot)).toString();
    return commands.map(run).join("").trim();
  } finally {
    rmSync(root, { recursive: true });
  }
}
