const MIB = 1024 * 1024;

/** What Keelson reads at most, to stay within 512 MB. docs/files.md states each figure. */
export const LIMITS = {
  fileBytes: 16 * MIB,
  /** A spec with its bases and its teams' files. */
  totalBytes: 64 * MIB,
  /** Line ends and commas in a file. */
  entries: 1_000_000,
  /** The marks that can start a value in a file. They can be counted before it is parsed. */
  marks: 2_000_000,
  /** In a spec with its bases and its teams' files. An alias counts as all that it stands for. */
  values: 1_000_000,
  /** Those two leave room for the largest specs that work. Past these there is a warning, as the memory may not do. */
  ampleMarks: 500_000,
  ampleValues: 300_000,
  /** In all the files of workloads. Past this, or `totalBytes`, there is a warning. */
  workloadMarks: 1_000_000,
  /** In a plan's lists of where each workload runs, before and after. Past this there is a warning. */
  poolsOfWorkloads: 1_000_000,
  /** In a plan for more than half of `namespacesAndPools`. Past this there is a warning. */
  workloadsOfLargeCluster: 12_000,
  /** Far less for a team's file, so that no team can use up what the others need. */
  teamMarks: 100_000,
  teamValues: 50_000,
  nesting: 64,
  /** What aliases may add. Each value counts as its text and `valueBytes`. */
  aliasBytes: 16 * MIB,
  valueBytes: 8,
  extendsDepth: 16,
  /** Of a list or a map that the schema describes, unless ENTRIES_OF says otherwise. Rules compare entries in pairs. */
  collection: 2000,
  /** As JSON. Server-side apply reads its body as YAML, which takes no longer key. */
  keyLength: 1024,
  /** In all. These two are refused, and the next two warned of. Kubernetes itself is tested up to 10,000 namespaces. */
  namespaces: 11_000,
  nodePools: 6000,
  /** The two together, as a plan holds both for up to three specs at once. Past this there is a warning. */
  namespacesAndPools: 12_000,
  /** The different sets of instance types that pools can launch. */
  typeChoices: 1000,
  /** All of a cluster's Kubernetes objects, as JSON. */
  renderedBytes: 48 * MIB,
  /** A file that is not what it should be can have a fault on every line. */
  syntaxFindings: 100,
  schemaFindings: 1000,
  /** Of all a spec's files, or all the files of workloads. */
  readingFindings: 10_000,
  /** Of one rule. It leaves room for one about each tenant. */
  ruleFindings: 11_000,
} as const;

/** The most entries of the lists and maps of these names. More give a warning, unless AWS takes far fewer. */
export const ENTRIES_OF: ReadonlyMap<string, number> = new Map([
  ["tenants", LIMITS.namespaces],
  ["namespaces", LIMITS.namespaces],
  ["quotaShares", LIMITS.namespaces],
  ["nodePools", LIMITS.nodePools],
  ["autoPools", LIMITS.nodePools],
  ["nodeGroups", 500],
  ["fargateProfiles", 200],
  // Every pool has a copy of the cluster's. AWS takes 50.
  ["tags", 100],
]);

/** Ten times the count that gives a warning. More are refused. */
export const CEILINGS: Readonly<Record<string, number>> = {
  nodeGroups: 5000,
  fargateProfiles: 2000,
  access: 20_000,
  addons: 20_000,
  charts: 20_000,
  securityGroups: 20_000,
  serviceAccounts: 20_000,
};

export function formatLimit(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
