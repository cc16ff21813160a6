import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { folderWith } from "../../packages/cli/src/testing/run-cli.ts";
import { reportReady } from "../../packages/core/src/user-data/report-ready.ts";
import { startKubernetes } from "../lab/kubernetes/index.ts";
import { addNode } from "../lab/kubernetes/nodes.ts";
import { offlineEnv, programs } from "../lab/programs.ts";

const NODE = "ip-10-0-0-1.eu-west-1.compute.internal";

// bash, curl, Python and the API server are real. cloud-init, the AWS CLI and sleep are stand-ins.
it("a node reports to Auto Scaling once the API server says that it is Ready, and not before", async () => {
  const lab = await startKubernetes({ scheduler: false, controllers: false });
  onTestFinished(() => lab.stop());
  const { url, certificate, token } = lab.server;
  const folder = folderWith({ reports: "", tries: "" });
  const program = (name, script) => writeFileSync(join(folder, name), script, { mode: 0o755 });
  const read = (name) => readFileSync(join(folder, name), "utf8");
  program("cloud-init", "#!/bin/sh\necho i-0123");
  program("sleep", "#!/bin/sh\nprintf . >> tries; /bin/sleep 0.1");
  program(
    "aws",
    `#!/bin/sh
case "$*" in
  "ec2 describe-instances --instance-ids i-0123 "*PrivateDnsName) echo ${NODE};;
  "ec2 describe-instances --instance-ids i-0123 "*groupName*) echo dev-web;;
  "eks get-token --cluster-name dev "*) echo ${token};;
  *) echo "$AWS_DEFAULT_REGION $*" >> reports;;
esac`,
  );
  program(
    "ready",
    reportReady({ cluster: "dev", endpoint: url, certificateAuthority: btoa(certificate) }, "eu-west-1", "python3"),
  );
  const env = { ...offlineEnv, TMPDIR: folder, PATH: `${folder}:/usr/bin:/bin:${dirname(programs.python)}` };
  const child = spawn(join(folder, "ready"), { cwd: folder, env, stdio: "ignore" });
  onTestFinished(() => void child.kill());
  const ended = once(child, "exit");

  async function expectStillWaiting() {
    const tries = read("tries").length;
    await expect.poll(() => read("tries").length, { timeout: 60_000 }).toBeGreaterThan(tries + 1);
    expect(read("reports")).toBe("");
  }

  await expectStillWaiting();
  const conditions = [
    { type: "Ready", status: "False" },
    { type: "DiskPressure", status: "True" },
  ];
  const node = { apiVersion: "v1", kind: "Node", metadata: { name: NODE }, status: { conditions } };
  await lab.admin.create(node);
  await addNode(lab.admin, { name: "another" });
  await expectStillWaiting();

  await lab.admin.delete(node);
  await addNode(lab.admin, { name: NODE });
  expect(await ended).toEqual([0, null]);
  expect(read("reports")).toBe(
    "eu-west-1 autoscaling complete-lifecycle-action --auto-scaling-group-name dev-web --instance-id i-0123 " +
      "--lifecycle-hook-name ready --lifecycle-action-result CONTINUE\n",
  );
});
