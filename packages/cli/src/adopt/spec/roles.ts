import { type Item, lastPart } from "../inventory.ts";
import type { Ids, Ledger } from "./ledger.ts";

const OF_A_ROLE = ["aws_iam_role_policy", "aws_iam_role_policy_attachment", "aws_iam_instance_profile"];
/** They would take away any policy that they do not list, and hold nothing themselves. */
const EXCLUSIVE = ["aws_iam_role_policies_exclusive", "aws_iam_role_policy_attachments_exclusive"];

/** Takes over a role with its policies and instance profiles, unless something else uses it. */
export function holdRole(ledger: Ledger, holds: Ids, nameOrArn: string | undefined, of: string): void {
  const name = nameOrArn && lastPart(nameOrArn);
  const [role] = ledger.where("aws_iam_role", "name", name);
  if (!role || !name) return;
  const profiles = ledger.where("aws_iam_instance_profile", "role", name);
  const parts = OF_A_ROLE.flatMap((type) => ledger.where(type, "role", name));
  if (!ledger.isFree(role, [...OF_A_ROLE, ...EXCLUSIVE]) || !profiles.every((profile) => ledger.isFree(profile))) {
    for (const item of [role, ...parts]) ledger.leave(item, `the role of ${of} is shared`);
    return;
  }
  ledger.hold(role, holds, name, `the role of ${of}`);
  const idOf = (part: Item) =>
    ({
      aws_iam_role_policy: `${name}:${part.text("name")}`,
      aws_iam_role_policy_attachment: `${name}/${part.text("policy_arn")}`,
    })[part.type] ?? part.id;
  for (const part of parts) ledger.hold(part, holds, idOf(part), `part of the role of ${of}`);
  for (const item of EXCLUSIVE.flatMap((type) => ledger.where(type, "role_name", name)))
    ledger.take(item, `goes with the role of ${of}`);
}

/** Takes over the account's own policies that only those roles have. Call it after the last role. */
export function holdPolicies(ledger: Ledger, holds: Ids): void {
  const attached = ledger.all("aws_iam_role_policy_attachment").filter((each) => ledger.isTaken(each));
  for (const arn of new Set(attached.flatMap((each) => each.texts("policy_arn"))))
    for (const policy of ledger.where("aws_iam_policy", "arn", arn))
      if (ledger.isFree(policy)) ledger.hold(policy, holds, arn, "a policy of one of the cluster's roles");
}

/** Every role that Keelson makes for nodes or for Fargate has these rights. */
const USUAL =
  /:aws:policy\/Amazon(EKSWorkerNode(Minimal)?Policy|EKS_CNI_Policy|EC2ContainerRegistry(Read|Pull)Only|SSMManagedInstanceCore|EKSFargatePodExecutionRolePolicy)$/;

/** What the role of a pool's successor needs beyond the usual, as far as the spec can say it. */
export function rightsOf(ledger: Ledger, nameOrArn: string | undefined): { policyArns: string[]; uncarried: string[] } {
  const name = nameOrArn && lastPart(nameOrArn);
  const [role] = ledger.where("aws_iam_role", "name", name);
  if (!role) return { policyArns: [], uncarried: ["role's policies"] };
  const attached = ledger
    .where("aws_iam_role_policy_attachment", "role", name)
    .flatMap((each) => each.texts("policy_arn"));
  const arns = new Set([...attached, ...role.texts("managed_policy_arns")].filter((arn) => !USUAL.test(arn)));
  const hasInline =
    ledger.where("aws_iam_role_policy", "role", name).length > 0 || role.block("inline_policy").text("name");
  return {
    policyArns: [...arns].sort().map((arn) => ledger.short(arn)),
    uncarried: [
      ...(hasInline ? ["role's inline policies"] : []),
      ...(role.text("permissions_boundary") ? ["role's permissions boundary"] : []),
    ],
  };
}
