/** By held type, the attribute that has a placeholder for the guard's sake alone. */
const PLACEHOLDERS: Readonly<Record<string, string>> = {
  aws_iam_role_policy_attachment: "role",
  aws_iam_instance_profile: "role",
  aws_kms_key: "description",
  aws_cloudwatch_log_group: "kms_key_id",
  aws_launch_template: "description",
  aws_eks_access_entry: "user_name",
  aws_sqs_queue: "kms_master_key_id",
};

interface Block {
  readonly lifecycle?: { readonly ignore_changes?: "all" | readonly string[] };
}

/**
 * A held resource's block without what keeps Terraform from creating it: a postcondition, and a placeholder in an
 * attribute that the block ignores. e2e/live/held.lab.test.ts shows that Terraform plans no change for either.
 */
export function withoutHeldGuard(address: string, block: Block | undefined): object | undefined {
  const [type = "", name = ""] = address.split(".");
  const ignored = block?.lifecycle?.ignore_changes;
  const isEditedTemplate = type === "aws_launch_template" && ignored?.includes("description");
  if (!name.includes("_adopted_") || !(ignored === "all" || isEditedTemplate)) return block;
  const placeholder = PLACEHOLDERS[type];
  return {
    ...block,
    ...(placeholder && { [placeholder]: undefined }),
    lifecycle: { ...block?.lifecycle, postcondition: undefined },
  };
}
