import { isHeld } from "../../../model/adopted.ts";
import { TIERS } from "../../../spec/schema/control-plane.ts";
import { destructive, disruptive, harmless, rolling, uncertain, undrained } from "../../note.ts";
import {
  byRightsHeld,
  type EffectTable,
  forcesNew,
  inPlace,
  keptWhenUnset,
  readAgain,
  rolls,
  withWhatItServes,
} from "../effect.ts";

/** 0 is for ever. */
const days = (retention = 0) => retention || Infinity;

function lowerTier(before = "standard", after = "standard") {
  const tiers: readonly string[] = TIERS;
  const isLower = tiers.indexOf(after) < tiers.indexOf(before);
  return isLower && uncertain(`its control plane goes down to ${after}, where it may turn requests away`);
}

function switched(before: string | undefined, after: string | undefined) {
  if (after === "true") return harmless("Auto Mode is turned on, and the nodes that it has now stay");
  const loss =
    "EKS terminates all its nodes and deletes its load balancers; its volumes stay, and no pod can mount them";
  return before === "true" && destructive(`Auto Mode is turned off, so ${loss}`);
}

const ADDON_LOSSES = new Map([
  ["coredns", "no pod can look up a name"],
  ["vpc-cni", "new pods get no address"],
  ["kube-proxy", "Services stop following their pods"],
  ["eks-pod-identity-agent", "pods that use Pod Identity lose their credentials"],
  ["aws-ebs-csi-driver", "no EBS volume can be attached or detached"],
  ["aws-efs-csi-driver", "EFS mounts stop working"],
]);

export const clusterEffects: EffectTable<
  | "data.aws_caller_identity"
  | "data.aws_region"
  | "data.aws_eks_cluster"
  | "data.aws_eks_addon_version"
  | "data.aws_cloudwatch_log_groups"
  | "terraform_data"
  | "data.aws_kms_key"
  | "aws_kms_alias"
  | "aws_kms_key"
  | "aws_cloudwatch_log_group"
  | "aws_eks_cluster"
  | "aws_eks_access_entry"
  | "aws_eks_access_policy_association"
  | "aws_eks_fargate_profile"
  | "aws_eks_addon"
  | "aws_eks_pod_identity_association"
> = {
  "data.aws_caller_identity": { noun: "a look-up", attributes: {} },
  "data.aws_region": { noun: "a look-up", attributes: {} },
  "data.aws_eks_cluster": { noun: "a look-up", attributes: { name: readAgain("cluster") } },
  "data.aws_eks_addon_version": {
    noun: "a look-up",
    attributes: {
      addonName: readAgain("name"),
      kubernetesVersion: readAgain("Kubernetes version"),
      mostRecent: readAgain("version"),
    },
  },
  "data.aws_cloudwatch_log_groups": { noun: "a look-up", attributes: { logGroupNamePrefix: readAgain("name") } },
  terraform_data: {
    noun: "a remembered default version",
    template: true,
    recomputed: ["output"],
    attributes: { input: inPlace(""), triggersReplace: forcesNew("") },
    lost: withWhatItServes,
  },
  "data.aws_kms_key": { noun: "a look-up", attributes: { keyId: readAgain("alias") } },
  aws_kms_alias: {
    noun: "a key's alias",
    attributes: { name: forcesNew("key's alias"), targetKeyId: inPlace("key's alias") },
    lost: withWhatItServes,
  },
  aws_kms_key: {
    noun: "a KMS key",
    attributes: {
      description: inPlace("key's description"),
      enableKeyRotation: inPlace("key's rotation"),
      deletionWindowInDays: inPlace("key's deletion window"),
      tags: inPlace("tags"),
    },
    lost: () => destructive("its KMS key is deleted, and nothing that the key encrypts can be read again"),
  },
  aws_cloudwatch_log_group: {
    noun: "a log group",
    unique: ["name"],
    attributes: {
      name: forcesNew("log group's name"),
      retentionInDays: inPlace(
        "log retention",
        (before, after) => days(after) < days(before) && destructive(`logs older than ${after} days are deleted`),
      ),
      tags: inPlace("tags"),
    },
    lost: ({ name }) => destructive(`the logs in ${name} are deleted`),
  },
  aws_eks_cluster: {
    noun: "a control plane",
    principal: true,
    attributes: {
      name: forcesNew("name"),
      version: inPlace("Kubernetes version", (before, after) =>
        harmless(`its control plane goes from ${before} to ${after}`),
      ),
      roleArn: forcesNew("role"),
      vpcConfig: {
        subnetIds: inPlace("control plane's subnets"),
        securityGroupIds: inPlace("security groups"),
        endpointPublicAccess: inPlace("endpoint access"),
        endpointPrivateAccess: inPlace("endpoint access"),
        publicAccessCidrs: keptWhenUnset(inPlace("endpoint access")),
      },
      computeConfig: {
        enabled: keptWhenUnset(inPlace("Auto Mode", switched)),
        nodePools: inPlace("built-in pools"),
        nodeRoleArn: forcesNew("built-in pools", (before, after) => before !== undefined && after !== undefined),
      },
      storageConfig: { blockStorage: { enabled: keptWhenUnset(inPlace("")) } },
      kubernetesNetworkConfig: {
        elasticLoadBalancing: { enabled: keptWhenUnset(inPlace("")) },
        ipFamily: forcesNew("IP family"),
        serviceIpv4Cidr: keptWhenUnset(forcesNew("service CIDR")),
      },
      accessConfig: {
        authenticationMode: inPlace("authentication mode"),
        bootstrapClusterCreatorAdminPermissions: forcesNew("creator's access"),
      },
      bootstrapSelfManagedAddons: forcesNew("first add-ons"),
      enabledClusterLogTypes: inPlace("logs"),
      encryptionConfig: {
        provider: { keyArn: forcesNew("encryption", (_, after) => after === undefined) },
        resources: inPlace("encryption"),
      },
      upgradePolicy: { supportType: inPlace("support policy") },
      zonalShiftConfig: { enabled: inPlace("zonal shift") },
      controlPlaneScalingConfig: { tier: keptWhenUnset(inPlace("control plane's tier", lowerTier)) },
      deletionProtection: inPlace("deletion protection"),
      tags: inPlace("tags"),
    },
    lost: () => destructive("the cluster is lost with all that is in it"),
  },
  aws_eks_access_entry: {
    noun: "an access entry",
    unique: ["principalArn"],
    attributes: {
      clusterName: forcesNew("cluster"),
      principalArn: forcesNew("principal"),
      type: forcesNew("kind of access entry"),
      kubernetesGroups: keptWhenUnset(inPlace("groups")),
      userName: keptWhenUnset(inPlace("user name")),
      tags: inPlace("tags"),
    },
    // notes/principals.ts judges a standard entry.
    lost({ type }, { before, after }) {
      if (type === "STANDARD" || !after) return false;
      const text = "the nodes that it has now can no longer reach the API server";
      const isMoved = isHeld(before) && !isHeld(after);
      return isMoved ? undrained(text, "its old nodes keep their access until they are drained") : disruptive(text);
    },
  },
  aws_eks_access_policy_association: {
    noun: "an access policy",
    attributes: {
      clusterName: forcesNew("cluster"),
      principalArn: forcesNew("principal"),
      policyArn: forcesNew("access policies"),
      accessScope: { type: forcesNew("namespaces"), namespaces: forcesNew("namespaces") },
    },
    lost: (_before, _subject, replaced) => replaced && harmless("its principal lacks the policy for a moment"),
  },
  aws_eks_fargate_profile: {
    noun: "an AWS profile",
    principal: true,
    unique: ["fargateProfileName"],
    attributes: {
      clusterName: forcesNew("cluster"),
      // It is a hash of the rest, so it is never the reason.
      fargateProfileName: forcesNew(""),
      podExecutionRoleArn: forcesNew("role"),
      subnetIds: forcesNew("subnets"),
      selector: forcesNew("selectors"),
      tags: inPlace("tags"),
    },
    lost: (_before, _subject, replaced) =>
      disruptive(`the pods of ${replaced ? "the old" : "a deleted"} AWS profile stop together`),
  },
  aws_eks_addon: {
    noun: "an add-on",
    principal: true,
    attributes: {
      clusterName: forcesNew("cluster"),
      addonName: forcesNew("name"),
      addonVersion: rolls("version"),
      configurationValues: keptWhenUnset(rolls("configuration")),
      serviceAccountRoleArn: rolls("role"),
      podIdentityAssociation: rolls("role"),
      resolveConflictsOnCreate: inPlace("conflict handling"),
      resolveConflictsOnUpdate: inPlace("conflict handling"),
      preserve: inPlace("removal policy"),
      tags: inPlace("tags"),
    },
    rolled: () => [rolling("its own pods restart a few at a time")],
    lost({ addonName, preserve }, { implied }) {
      if (preserve) return harmless("its pods go on running, and EKS no longer looks after them");
      if (implied && addonName === "eks-pod-identity-agent")
        return uncertain("pods with a Pod Identity association from outside the spec lose their credentials");
      if (implied) return harmless("nothing in the spec needs it any more");
      const loss = ADDON_LOSSES.get(addonName);
      return disruptive(`its pods stop together${loss ? `, so ${loss}` : ""}`);
    },
  },
  aws_eks_pod_identity_association: {
    noun: "a Pod Identity association",
    followsRegion: true,
    unique: ["namespace", "serviceAccount"],
    attributes: {
      clusterName: forcesNew("cluster"),
      namespace: forcesNew("namespace"),
      serviceAccount: forcesNew("service account"),
      roleArn: inPlace("role"),
      tags: inPlace("tags"),
    },
    lost: byRightsHeld,
  },
};
