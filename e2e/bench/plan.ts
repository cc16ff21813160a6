import { readFileSync } from "node:fs";
import { join } from "node:path";
import { synthesize } from "../lab/aws/configuration.ts";
import { startAws } from "../lab/aws/index.ts";
import { programs, referenceDir } from "../lab/programs.ts";
import { installedKeelson } from "./installed.ts";
import { atMost, type Figure, runJob, sideBySide } from "./measure.ts";
import { folderWith } from "./specs.ts";

/** One edit to the reference platform: a larger disk for the web group. */
export async function planFigures(scratch: string): Promise<Figure[]> {
  const read = (path: string) => readFileSync(join(referenceDir, path), "utf8");
  const before = read("platform.yaml");
  const folder = folderWith(scratch, "plan", {
    "before.yaml": before,
    "keelson.yaml": before.replace("size: 80Gi", "size: 100Gi"),
    "teams/search.yaml": read("teams/search.yaml"),
  });
  const keelson = await installedKeelson(scratch);
  const ours = keelson(folder, "plan", "--from", "before.yaml");
  const besideNode = await sideBySide(ours, { command: [process.execPath, "-e", "0"], cwd: folder }, 31);

  const aws = await startAws();
  try {
    await aws.prepare(join(folder, "before.yaml"));
    const workspace = aws.workspace();
    await workspace.apply(synthesize(join(folder, "before.yaml"), aws.folder).configuration);
    const { configuration } = synthesize(join(folder, "keelson.yaml"), aws.folder);
    const cwd = folderWith(scratch, "terraform", {
      "cdk.tf.json": JSON.stringify({
        ...configuration,
        terraform: { ...configuration.terraform, backend: undefined },
      }),
      "terraform.tfstate": readFileSync(join(workspace.folder, "terraform.tfstate"), "utf8"),
    });
    // As a user runs it: Terraform starts its own provider, and reads every resource first.
    const { TF_REATTACH_PROVIDERS: _attached, GOGC: _tuned, GOMAXPROCS: _threads, ...env } = aws.env;
    await runJob({ command: [programs.terraform, "init"], cwd, env });
    const [plan, terraform] = await sideBySide(ours, { command: [programs.terraform, "plan"], cwd, env }, 3);
    const work = "`plan`, one edit to platform.yaml";
    const faster = { result: `${Math.round(terraform / plan)}x faster`, target: "at least 60x faster" };
    return [
      atMost(work, "`node -e 0`", besideNode, 3),
      { ...atMost(work, "`terraform plan` in the lab", [plan, terraform], 1 / 60), ...faster },
    ];
  } finally {
    await aws.stop();
  }
}
