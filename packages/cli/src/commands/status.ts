import { findSpec } from "@keelson/core/node";
import { type AwsOptions, withAwsOptions } from "../aws/connect.ts";
import { outputOption, SPEC_HELP, type Subcommand } from "../command.ts";
import { connect } from "../live/connect.ts";
import { connectMembers } from "../live/group-members.ts";
import { checkIdentity } from "../live/identity.ts";
import { type LiveOptions, withLiveOptions } from "../live/options.ts";
import { specPathOf } from "../live/spec-path.ts";
import { loadSpec } from "../load-spec.ts";
import { printJson } from "../print-findings.ts";
import { gatherStatus } from "../status/gather.ts";
import { printStatus } from "../status/print.ts";

interface Options extends LiveOptions, AwsOptions {
  readonly output: "text" | "json";
}

export const command: Subcommand<Options> = {
  summary: "Show the live cluster by pool and tenant, its drift from the spec, and why pods are Pending",
  details: "Only reads. Exits with 1 on drift.",
  examples: ["keelson status", "keelson status clusters/prod.yaml --context prod --output json"],
  configure: (command) =>
    withLiveOptions(withAwsOptions(command.argument("[spec]", SPEC_HELP))).addOption(outputOption(["text", "json"])),

  async run([spec], options, io) {
    const cluster = loadSpec(spec, io, options.output === "json" && {});
    const api = await connect(options, io);
    await checkIdentity(api, cluster);
    const status = await gatherStatus(api, cluster, specPathOf(findSpec(spec)), connectMembers(cluster, options, io));
    if (options.output === "json") printJson(status, io.out);
    else printStatus(status, io.out);
    return status.drift.length > 0 ? 1 : 0;
  },
};
