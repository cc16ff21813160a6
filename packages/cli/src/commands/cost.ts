import type { Cluster } from "@keelson/core";
import { type Estimator, tenantCosts } from "@keelson/core/internal-cost";
import { type AwsOptions, withAwsOptions } from "../aws/connect.ts";
import { CommandError, type ExitStatus, outputOption, SPEC_HELP, type Subcommand } from "../command.ts";
import { estimatorFor, type PriceOptions, withPriceOptions } from "../cost/options.ts";
import { costForJson, printCost } from "../cost/print.ts";
import { type LiveOptions, withLiveOptions } from "../live/options.ts";
import { loadSpec } from "../load-spec.ts";
import { printJson } from "../print-findings.ts";

interface Options extends LiveOptions, AwsOptions, PriceOptions {
  readonly live?: boolean;
  readonly output: "text" | "json";
}

function fromSpec(cluster: Cluster, estimator: Estimator) {
  const estimate = estimator.estimate(cluster);
  return { ...estimate, tenants: tenantCosts(cluster, estimate, estimator) };
}

export const command: Subcommand<Options> = {
  summary: "Estimate a month's cost, by pool and by tenant",
  details:
    "It gives the least and the most that the spec allows, and needs no credentials. The built-in prices are us-east-1's on-demand ones.",
  examples: [
    "keelson cost",
    "keelson cost clusters/prod.yaml --prices prices.csv",
    "keelson cost --live --output json",
  ],
  configure: (command) =>
    withLiveOptions(withAwsOptions(withPriceOptions(command.argument("[spec]", SPEC_HELP))))
      .option("--live", "price the nodes and Fargate pods that are running")
      .addOption(outputOption(["text", "json"])),

  async run([spec], options, io): Promise<ExitStatus> {
    const { live = false, output } = options;
    if (!live && (options.kubeconfig ?? options.context ?? options.requestTimeout) !== undefined)
      throw new CommandError("--kubeconfig, --context and --request-timeout need --live");
    if (!live && options.profile !== undefined) throw new CommandError("--profile needs --live");
    const cluster = loadSpec(spec, io, output === "json" && { total: null, pools: [], tenants: [], fixed: [] });
    const estimator = await estimatorFor(options, io);
    const figures = live
      ? await (await import("../cost/live.ts")).liveCost(cluster, estimator, options, io)
      : fromSpec(cluster, estimator);
    const cost = { cluster: cluster.name, live, ...figures, basis: estimator.prices.basis };
    if (output === "json") printJson(costForJson(cost), io.out);
    else printCost(cost, io.out);
    return 0;
  },
};
