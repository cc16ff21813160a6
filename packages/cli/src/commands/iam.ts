import { join } from "node:path";
import { deployerPolicies, discoveryPolicies, underivedPatches } from "@keelson/core/internal";
import { CommandError, type ExitStatus, outputOption, type Subcommand } from "../command.ts";
import { loadSpec, specFiles } from "../load-spec.ts";
import { printJson } from "../print-findings.ts";
import { printable } from "../printable.ts";
import { writeOutput } from "../write-output.ts";

interface Options {
  readonly output: "text" | "json";
  readonly out?: string;
  readonly adopt?: boolean;
  readonly deploy?: boolean;
  readonly copy?: boolean;
}

/** IAM's default quota of managed policies on one role. */
const USUAL_QUOTA = 10;

export const command: Subcommand<Options> = {
  summary: "Print the IAM policies that a deployer needs",
  details:
    "Each document fits one managed policy; attach them all. To deploy an edit that removes something, name the old spec as well as the new.",
  examples: ["keelson iam", "keelson iam keelson.yaml before.yaml --out policies"],
  configure: (command) =>
    command
      .argument("[spec...]", "specs, or folders of them (default: keelson.yaml)")
      .option("--adopt", "in their place, the read-only policy that `keelson adopt --cluster` needs. It takes no spec")
      .option("--deploy", "add what `keelson deploy` needs to replace and shrink node groups")
      .option("--copy", "add what `keelson adopt --refresh --copy` needs to copy launch templates")
      .addOption(outputOption(["text", "json"]).conflicts("out"))
      .option("--out <dir>", "write deployer-1.json, deployer-2.json and so on there"),

  async run(paths, { output, out, adopt, deploy, copy }, io): Promise<ExitStatus> {
    if (adopt && paths.length > 0) throw new CommandError("--adopt takes no spec");
    const clusters = (adopt ? [] : specFiles(paths)).map((path) =>
      loadSpec(path, io, output === "json" && { policies: [] }),
    );
    const policies = adopt ? discoveryPolicies() : deployerPolicies(clusters, { drains: deploy, copies: copy });
    const underived = clusters.flatMap((cluster) =>
      underivedPatches(cluster).map((field) => ({ cluster: cluster.name, field })),
    );
    const files = new Map(
      policies.map((policy, index) => [
        `${adopt ? "adopt" : "deployer"}-${index + 1}.json`,
        `${JSON.stringify(policy, null, 2)}\n`,
      ]),
    );
    if (out !== undefined) {
      const { kept } = await writeOutput(out, adopt ? "iam --adopt" : "iam", files);
      for (const name of files.keys()) io.out.write(`${printable(join(out, name))}\n`);
      for (const name of kept)
        io.err.write(`${printable(join(out, name))} is no longer needed, but was edited, so it stays.\n`);
    } else if (output === "json") printJson({ policies, underived }, io.out);
    else io.out.write([...files.values()].join(""));

    if (underived.length > 0) {
      const lines = underived.map(({ cluster, field }) => `  ${cluster}: ${printable(field)}\n`);
      io.err.write(
        `Keelson cannot tell which rights these patches need. Add any that the policies lack:\n${lines.join("")}`,
      );
    }
    if (policies.length > 1)
      io.err.write(`IAM's size limit makes these ${policies.length} policies. Attach them all.\n`);
    if (policies.length > USUAL_QUOTA)
      io.err.write(
        `A role takes ${USUAL_QUOTA} by default. Raise that quota, or put a wildcard in place of the roles' names.\n`,
      );
    return 0;
  },
};
