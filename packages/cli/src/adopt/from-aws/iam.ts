import { unlessMissing } from "../../aws/aws-error.ts";
import type { Aws } from "../../aws/connect.ts";
import { attachedPoliciesOf } from "../../aws/lookups.ts";
import { allPages } from "../../aws/pages.ts";
import { Item, issuerOf } from "../inventory.ts";
import { describeEach } from "./each.ts";
import { inSnakeCase } from "./spelling.ts";

/** IAM sends a document percent-encoded. */
function decoded(document = ""): string {
  return document.trimStart().startsWith("{") ? document : decodeURIComponent(document);
}

export async function readProfiles(aws: Aws, names: readonly string[]): Promise<Item[]> {
  const iam = await aws.iam();
  return describeEach(names, async (name) => {
    const profile = (await unlessMissing(iam.getInstanceProfile({ InstanceProfileName: name })))?.InstanceProfile;
    const values = { id: name, name, arn: profile?.Arn, role: profile?.Roles?.[0]?.RoleName };
    return profile ? [new Item("aws_iam_instance_profile", values)] : [];
  });
}

/** Each role with its inline policies and its attachments. */
export async function readRoles(aws: Aws, names: readonly string[]): Promise<Item[]> {
  const iam = await aws.iam();
  return describeEach(names, async (RoleName) => {
    const role = (await unlessMissing(iam.getRole({ RoleName })))?.Role;
    if (!role) return [];
    const inline = await allPages(
      (Marker) => iam.listRolePolicies({ RoleName, Marker }),
      (page) => page.PolicyNames,
    );
    const attached = await attachedPoliciesOf(aws, RoleName);
    const policies = await describeEach(inline, async (name) => {
      const policy = decoded((await iam.getRolePolicy({ RoleName, PolicyName: name })).PolicyDocument);
      return [new Item("aws_iam_role_policy", { id: `${RoleName}:${name}`, role: RoleName, name, policy })];
    });
    const trust = decoded(role.AssumeRolePolicyDocument);
    return [
      new Item("aws_iam_role", {
        id: RoleName,
        name: RoleName,
        arn: role.Arn,
        assume_role_policy: trust,
        permissions_boundary: role.PermissionsBoundary?.PermissionsBoundaryArn,
      }),
      ...policies,
      ...attached.map(
        ({ PolicyArn: arn }) =>
          new Item("aws_iam_role_policy_attachment", { id: `${RoleName}/${arn}`, role: RoleName, policy_arn: arn }),
      ),
    ];
  });
}

/** The account's own policies among those attached. One that anything else has stays with its owner. */
export async function readPolicies(aws: Aws, attachments: readonly Item[]): Promise<Item[]> {
  const iam = await aws.iam();
  const arns = attachments.flatMap((each) => each.texts("policy_arn")).filter((arn) => !arn.includes(":iam::aws:"));
  return describeEach(arns, async (PolicyArn) => {
    const { Policy: found } = await iam.getPolicy({ PolicyArn });
    const { PolicyVersion } = await iam.getPolicyVersion({ PolicyArn, VersionId: found?.DefaultVersionId });
    const uses = (found?.AttachmentCount ?? 0) + (found?.PermissionsBoundaryUsageCount ?? 0);
    const isShared = uses > arns.filter((arn) => arn === PolicyArn).length;
    const values = { id: PolicyArn, arn: PolicyArn, policy: decoded(PolicyVersion?.Document) };
    return [new Item("aws_iam_policy", values, isShared ? { staysBecause: "other principals have it too" } : {})];
  });
}

export async function readOidcProvider(aws: Aws, cluster: Item): Promise<Item[]> {
  const url = issuerOf(cluster);
  const [, partition, , , account] = (cluster.text("arn") ?? "").split(":");
  const arn = `arn:${partition}:iam::${account}:oidc-provider/${url}`;
  const found =
    url && (await unlessMissing((await aws.iam()).getOpenIDConnectProvider({ OpenIDConnectProviderArn: arn })));
  return found
    ? [
        new Item("aws_iam_openid_connect_provider", {
          ...inSnakeCase({ Tags: found.Tags }),
          id: arn,
          arn,
          url,
          client_id_list: found.ClientIDList,
        }),
      ]
    : [];
}
