import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { loadMerged } from "@keelson/core/node";
import { expect } from "vitest";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";
import type { AwsLab } from "../lab/aws/index.ts";
import { createCluster, createRole, createVpc } from "./bare-calls.ts";
import { HOME } from "./old-cluster.ts";

/** A cluster made by bare calls, with one managed group on AL2023, for a test that adds the pools that it is about. */
export async function smallCluster(aws: AwsLab, clusterName: string, version: string) {
  const call = aws.in(HOME);
  const subnets = (await createVpc(call, clusterName)).private;
  const roleArn = await createRole(call, `${clusterName}-cluster`, "eks", "AmazonEKSClusterPolicy");
  const resourcesVpcConfig = { subnetIds: subnets, endpointPrivateAccess: true };
  await createCluster(call, clusterName, { version, roleArn, resourcesVpcConfig });

  async function addGroup(nodegroupName: string, settings: object): Promise<void> {
    const nodeRole = await createRole(call, `${clusterName}-${nodegroupName}`, "ec2", "AmazonEKSWorkerNodePolicy");
    const scalingConfig = { minSize: 2, maxSize: 2, desiredSize: 2 };
    await call("eks", "CreateNodegroup", { clusterName, nodegroupName, nodeRole, subnets, scalingConfig, ...settings });
  }
  await addGroup("system", { instanceTypes: ["m7i.large"] });

  /** The spec that `keelson adopt` writes, as plain data. */
  async function adopt(...flags: string[]) {
    const folder = mkdtempSync(join(aws.folder, "adopted-"));
    const args = ["adopt", "--cluster", clusterName, "--region", HOME.region, "--out", folder, ...flags];
    const { status, stderr } = await runCli(args, { env: aws.env });
    expect(status, stderr).toBe(0);
    return loadMerged(folder).merged;
  }
  return { subnets, addGroup, adopt };
}
