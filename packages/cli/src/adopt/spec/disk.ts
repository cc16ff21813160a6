import { type Fields, partitionOf } from "@keelson/core/internal";
import { Attributes } from "../inventory.ts";

interface Home {
  readonly account: string;
  readonly region: string;
}

const ROOT_DEVICES = ["/dev/xvda", "/dev/sda1"];
const TYPES = ["gp2", "gp3", "io1", "io2"];

/** EC2 takes a key by its id, its alias or the ARN of either. A spec takes a key's ARN, or an alias of the account's own. */
function keyOf(key: string, { account, region }: Home): string | undefined {
  const here = `arn:${partitionOf(region)}:kms:${region}:${account}:`;
  if (/^arn:[a-z-]+:kms:[a-z0-9-]+:\d{12}:key\/[\w-]+$/.test(key)) return key;
  if (/^(mrk-[0-9a-f]{32}|[0-9a-f-]{36})$/.test(key)) return `${here}key/${key}`;
  const alias = key.startsWith(here) ? key.slice(here.length) : key;
  return /^alias\/(?!aws\/)[\w/-]+$/.test(alias) ? alias : undefined;
}

/** Keelson gives Bottlerocket's system volume a size of its own choice. */
function isUsualSystemVolume(mapping: Attributes): boolean {
  return (
    ROOT_DEVICES.includes(mapping.text("device_name") ?? "") && (mapping.block("ebs").number("volume_size") ?? 0) <= 4
  );
}

/** The volume that holds images and pods' files, and what the template says of volumes that a spec cannot. */
export function diskOf(template: Attributes, family: string, home: Home): { spec: Fields; uncarried: string[] } {
  const mappings = template.blocks("block_device_mappings");
  const devices = family === "bottlerocket" ? ["/dev/xvdb"] : ROOT_DEVICES;
  const main = mappings.find((each) => devices.includes(each.text("device_name") ?? ""));
  const ebs = main?.block("ebs") ?? new Attributes({});
  const type = ebs.text("volume_type") ?? "gp3";
  const beyond = (key: string, baseline: number) => ((ebs.number(key) ?? 0) > baseline ? ebs.number(key) : undefined);
  const key = ebs.text("kms_key_id");
  const spec = {
    size: `${ebs.number("volume_size") || (family.startsWith("windows") ? 50 : 20)}Gi`,
    type: TYPES.includes(type) && type !== "gp3" ? type : undefined,
    iops: type === "gp2" ? undefined : beyond("iops", type === "gp3" ? 3000 : 0),
    throughput: beyond("throughput", 125),
    kmsKey: key === undefined ? undefined : keyOf(key, home),
  };
  const lacked = {
    "further volumes": mappings.some(
      (each) => each !== main && !(family === "bottlerocket" && isUsualSystemVolume(each)),
    ),
    "disk's key": key !== undefined && spec.kmsKey === undefined,
    "disk's type": !TYPES.includes(type),
    "disk's snapshot": ebs.text("snapshot_id") !== undefined,
    "disk's initialization rate": beyond("volume_initialization_rate", 0) !== undefined,
    "disk that outlives its node": ebs.flag("delete_on_termination") === false,
  };
  return { spec, uncarried: Object.entries(lacked).flatMap(([what, isThere]) => (isThere ? what : [])) };
}
