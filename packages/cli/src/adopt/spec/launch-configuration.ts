import { Item } from "../inventory.ts";
import type { Ledger } from "./ledger.ts";

export function launchConfigurationOf(ledger: Ledger, group: Item): Item | undefined {
  return ledger.where("aws_launch_configuration", "name", group.text("launch_configuration"))[0];
}

/** The provider keeps only a SHA-1 of `user_data` in the state. */
export function hidesUserData(configuration: Item): boolean {
  return /^[0-9a-f]{40}$/.test(configuration.text("user_data") ?? "") && !configuration.text("user_data_base64");
}

/** A launch configuration with its settings under the names that a launch template has for them. */
export function asTemplate(configuration: Item): Item {
  const {
    user_data_base64: encoded,
    security_groups,
    iam_instance_profile: _,
    root_block_device: __,
    ebs_block_device: ___,
    spot_price,
    ...same
  } = configuration.values;
  const profile = configuration.text("iam_instance_profile");
  const volumes = [
    ...configuration.blocks("root_block_device").map(({ values }) => ({ device_name: "/dev/xvda", ebs: values })),
    ...configuration.blocks("ebs_block_device").map(({ values }) => ({ device_name: values.device_name, ebs: values })),
  ];
  const renamed = {
    ...(encoded ? { user_data: encoded } : {}),
    vpc_security_group_ids: security_groups,
    iam_instance_profile: profile?.startsWith("arn:") ? { arn: profile } : { name: profile },
    block_device_mappings: [...volumes, ...configuration.blocks("block_device_mappings").map(({ values }) => values)],
    ...(spot_price
      ? { instance_market_options: { market_type: "spot", spot_options: { max_price: spot_price } } }
      : {}),
  };
  const isSensitive = configuration.facts.sensitive?.some(({ attribute }) => attribute === "user_data_base64");
  const withheld = isSensitive ? ["user_data"] : configuration.facts.withheld;
  return new Item(configuration.type, { ...same, ...renamed }, { ...configuration.facts, withheld });
}
