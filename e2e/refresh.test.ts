import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../packages/cli/src/testing/run-cli.ts";
import { CHART_PINS, KNOWN_MINORS } from "../packages/core/src/catalog/chart-pins.ts";
import { VERSIONS } from "../packages/core/src/catalog/versions.ts";
import { repositoryRoot } from "./lab/programs.ts";
import { attempt } from "./package/run.ts";

const CATALOG = "packages/core/src/catalog";
const IMPORTED = [
  "shape.ts",
  "versions.ts",
  "kubelet/fields.ts",
  "container-images.ts",
  "../kubernetes/namespaces.ts",
].map((name) => `${CATALOG}/${name}`);
const PINNED = Number(KNOWN_MINORS.at(-1).split(".")[1]) + 1;
const KUBELET = VERSIONS.newestKubelet + 1;

/** Runs a script on a copy of its table. The sources are made up, in the real ones' forms. */
function refresh(script, table, ...sources) {
  return refreshFrom(script, table, Object.fromEntries(sources.map((text, index) => [`source-${index}`, text])));
}

async function refreshFrom(script, table, files) {
  const before = readFileSync(join(repositoryRoot, table), "utf8");
  const beside = IMPORTED.map((path) => [path, readFileSync(join(repositoryRoot, path), "utf8")]);
  const root = folderWith({
    ...Object.fromEntries(beside),
    "package.json": '{"type":"module"}',
    [table]: before,
    ...files,
  });
  const args = [join(repositoryRoot, "scripts/refresh", script), "--root", root, "--date", "2027-02-03"];
  const result = await attempt(root, process.execPath, [...args, ...Object.keys(files)]);
  const after = readFileSync(join(root, table), "utf8");
  const only = (a, b) => a.split("\n").filter((line) => !b.split("\n").includes(line));
  return { ...result, root, added: only(after, before), removed: only(before, after) };
}

const described = (InstanceType) => ({
  InstanceType,
  Hypervisor: "nitro",
  ProcessorInfo: { SupportedArchitectures: ["arm64"] },
  VCpuInfo: { DefaultVCpus: 3 },
  MemoryInfo: { SizeInMiB: 1024 },
  NetworkInfo: {
    DefaultNetworkCardIndex: 0,
    Ipv4AddressesPerInterface: 7,
    NetworkCards: [{ NetworkCardIndex: 0, MaximumNetworkInterfaces: 5 }],
  },
});

it("adds a type that EC2 describes as late, with its source, and changes no row", async () => {
  const answer = JSON.stringify({ InstanceTypes: [described("z99.large"), described("m7g.large")] });
  expect(await refresh("instance-types.mjs", `${CATALOG}/instance-type-rows.ts`, answer)).toMatchObject({
    added: ["// 2027-02-03: 1 more, from EC2's DescribeInstanceTypes.", "z99.large arm64 3 1024 5 7 nitro late=1"],
    removed: [],
    stdout: expect.stringContaining('kept "m7g.large arm64 2'),
  });
});

it("adds a type from Karpenter's tables only if they describe it in full", async () => {
  const labels = { cpu: 8, memory: 2048, hypervisor: "nitro", "gpu-manufacturer": "nvidia" };
  const section = (name, gpus) =>
    [
      `\n### \`${name}\``,
      ...Object.entries({ ...labels, "gpu-count": gpus }).map(
        ([key, value]) => ` |karpenter.k8s.aws/instance-${key}|${value}|`,
      ),
      " |kubernetes.io/arch|amd64|",
    ].join("\n");
  const limits = (name) =>
    `\t"${name}": {\nIPv4PerInterface: 9,\nDefaultNetworkCardIndex: 0,\nMaximumNetworkInterfaces: 4,\nNetworkCardIndex: 0,\nIsBareMetal`;
  const page = section("z99.large", 2) + section("z99.share", 0) + section("z99.alone", 1);
  const table = `${CATALOG}/instance-type-rows.ts`;
  const { added } = await refresh("instance-types.mjs", table, page, limits("z99.large") + limits("z99.share"));
  expect(added.slice(1)).toEqual(["z99.large amd64 8 2048 4 9 nitro nvidia 2 late=1"]);
});

it("takes prices with their own date, and none of zero", async () => {
  const source = '// generated at 2027-01-05T10:00:00Z for us-east-1\n"z99.large": 0.250000, "z99.free": 0.000000,';
  const { added } = await refresh("prices.mjs", `${CATALOG}/price-rows.ts`, source);
  expect(added).toEqual(['export const PRICES_DATE: string = "2027-01-05";', "z99.large 0.25"]);
});

it("takes support dates as days in UTC, and keeps the other minors", async () => {
  const version = {
    clusterVersion: "1.37",
    endOfStandardSupportDate: "2027-12-08T16:00:00-08:00",
    endOfExtendedSupportDate: "2028-12-09T00:00:00+00:00",
  };
  const answer = JSON.stringify({ clusterVersions: [version] });
  const { added, removed } = await refresh("support-dates.mjs", `${CATALOG}/versions.ts`, answer);
  expect(added).toEqual([
    expect.stringContaining("DescribeClusterVersions on 2027-02-03"),
    '  "1.37": { standard: "2027-12-09", extended: "2028-12-09" },',
  ]);
  expect(removed).toHaveLength(2);
});

it("pins the templates to the release in SSM", async () => {
  const answer = JSON.stringify({ Parameter: { Value: "1.36.7-20270201" } });
  const { added } = await refresh("template-image.mjs", "packages/cli/src/init/templates.ts", answer);
  expect(added).toEqual([expect.stringContaining("on 2027-02-03"), 'const RELEASE = "v20270201";']);
});

it("leaves a table alone when the source is another file", async () => {
  const result = await refresh("prices.mjs", `${CATALOG}/price-rows.ts`, "{}");
  expect(result).toMatchObject({ status: 1, removed: [], stderr: expect.stringContaining("is unchanged") });
});

it("pins the next minor's charts, with a Karpenter that supports it, and changes no released pin", async () => {
  const charts = Object.keys(CHART_PINS).map((name) => `name: ${name}\nversion: 20.10.1\nappVersion: 1.${PINNED}.2\n`);
  const row = (release, newest) => `  - appVersion: ${release}.x\n    maxK8sVersion: 1.${newest}\n`;
  const run = (...rows) =>
    refresh("chart-pins.mjs", `${CATALOG}/chart-pins.ts`, ...charts, `compatibility:\n${rows.join("")}`);
  const { added, removed } = await run(row("20.8", PINNED - 1), row("20.9", PINNED), row("20.10", PINNED));
  expect(added.filter((line) => line.includes('pinned: "20.10.1"'))).toHaveLength(charts.length);
  expect(added).toContain(`    "1.${PINNED}": { pinned: "20.10.1", oldest: "20.9.0" },`);
  expect(added).toContain(`  "1.${PINNED}": "v1.${PINNED}.2",`);
  expect(added).toContainEqual(expect.stringContaining(`// 2027-02-03: 1.${PINNED}, from each chart's`));
  expect(removed).toEqual([expect.stringContaining("KNOWN_MINORS")]);
  expect(await run(row("20.10", PINNED - 1))).toMatchObject({ status: 1, added: [] });
});

it("takes a new minor's first image releases from SSM, and keeps those of a known one", async () => {
  const names = (minor, day, release) => [
    `/aws/service/eks/optimized-ami/${minor}/amazon-linux-2023/x86_64/standard/amazon-eks-node-al2023-x86_64-standard-${minor}-v${day}/image_id`,
    `/aws/service/bottlerocket/aws-k8s-${minor}/x86_64/${release}/image_id`,
  ];
  const all = [
    names("1.99", 20270201, "1.100.0"),
    names("1.99", 20270115, "1.90.1"),
    names("1.36", 20270115, "1.90.1"),
  ];
  const answer = JSON.stringify({ Parameters: all.flat().map((Name) => ({ Name })) });
  const { added } = await refresh("image-releases.mjs", `${CATALOG}/images.ts`, answer);
  expect(added).toEqual([
    expect.stringContaining("// 2027-02-03"),
    '  "1.99": "20261115",',
    '  "1.99": 90,',
    'const HORIZON = { date: "20280203", bottlerocketMinor: 130 };',
  ]);
});

it("adds an add-on's new settings at any depth, and keeps those that its schema has dropped", async () => {
  const closed = (properties) => ({ type: "object", additionalProperties: false, properties });
  const schema = {
    $ref: "#/definitions/All",
    definitions: {
      All: closed({
        ipvs: closed({ strict: { type: "boolean" } }),
        fresh: closed({ speed: { enum: ["low", "high"] }, ports: { type: "array", items: { type: "integer" } } }),
      }),
    },
  };
  const answer = {
    addonName: "kube-proxy",
    addonVersion: "v1.99.0-eksbuild.1",
    configurationSchema: JSON.stringify(schema),
  };
  const { added, stdout } = await refresh("addon-settings.mjs", `${CATALOG}/addon-settings.ts`, JSON.stringify(answer));
  expect(added).toEqual([
    "// 2027-02-03: kube-proxy v1.99.0-eksbuild.1, from EKS's DescribeAddonConfiguration.",
    '    version: "v1.99",',
    '      ipvs: { scheduler: "text", strict: "flag" },',
    '      fresh: { speed: oneOf("low", "high"), ports: ["integer"] },',
  ]);
  expect(stdout).toContain("kept kube-proxy.mode");
});

it("adds the kubelet's new fields, with the minor that first has them", async () => {
  const source = [
    "type Mode string",
    'type KubeletConfiguration struct {\n\tMaxPods int32 `json:"maxPods"`\n\tFresh *Fresh `json:"fresh,omitempty"`\n}',
    'type Fresh struct {\n\tModes []Mode `json:"modes"`\n\tWait metav1.Duration `json:"wait"`\n}',
  ].join("\n");
  expect(await refresh("kubelet-fields.mjs", `${CATALOG}/kubelet/fields.ts`, source)).toMatchObject({
    added: [
      expect.stringContaining("// 2027-02-03"),
      '  fresh: { modes: ["text"], wait: "duration" },',
      `  fresh: ${KUBELET},`,
    ],
    removed: [],
  });
});

it("adds the flags that a kubelet gains, and ends those that it loses", async () => {
  const help = (...flags) => ["--kubeconfig string", ...flags].map((flag) => `      ${flag}      Does it.\n`).join("");
  const newer = help("--pod-logs-dir string", "--fresh", "--fresh-wait duration");
  const { added } = await refresh(
    "kubelet-flags.mjs",
    `${CATALOG}/kubelet/flags.ts`,
    help("--lock-file string"),
    newer,
  );
  expect(added.slice(1)).toEqual([
    '  "pod-logs-dir": "podLogsDir",',
    '  fresh: "flag",',
    '  "fresh-wait": "duration",',
    ...['"pod-logs-dir"', "fresh", '"fresh-wait"'].map((name) => `  ${name}: { since: ${KUBELET} },`),
    `  "lock-file": { until: ${KUBELET - 1} },`,
  ]);
});

it("adds a column of feature gates, and refuses if one of their files is missing", async () => {
  const step = (minor, rest) => `\t\t{Version: version.MustParse("1.${minor}"), ${rest}},\n`;
  const gate = (name, ...steps) => `\t${name}: {\n${steps.join("")}\t},\n`;
  const marks = ["AllowDNSOnlyNodeCSR", "ClientsAllowCBOR", "LoggingAlphaOptions"];
  const files = marks.map((name) => gate(name, step(30, "Default: false")));
  const fresh = [
    '\tShort featuregate.Feature = "FreshGate"\n',
    gate("Short", step(KUBELET, "Default: true, LockToDefault: true"), step(KUBELET + 1, "Default: false")),
    "\tShort: {featuregate.Feature(clientfeatures.ClientsAllowCBOR)},\n",
    gate(
      "Asked",
      step(KUBELET, "Default: false"),
      step(KUBELET, `Default: true, MinCompatibilityVersion: v("1.${KUBELET}")`),
    ),
  ].join("");
  const table = `${CATALOG}/kubelet/gates.ts`;
  const { added } = await refresh("kubelet-gates.mjs", table, ...files, fresh);
  expect(added).toContainEqual(expect.stringMatching(/^FreshGate( -)+ ON ClientsAllowCBOR$/));
  expect(added).toContainEqual(expect.stringMatching(/^Asked( -)+ off$/));
  expect(added).toContainEqual(expect.stringMatching(/^AllowDNSOnlyNodeCSR( off){4,}$/));
  expect(added).toContainEqual(expect.stringMatching(/^APIServerIdentity( on)+ -$/));
  expect(added).toContainEqual(expect.stringContaining(`newest: ${KUBELET} }`));
  expect(await refresh("kubelet-gates.mjs", table, files[0], fresh)).toMatchObject({ status: 1, added: [] });
});

it("takes Auto Mode's families from the guide's table, and no other table's words", async () => {
  const page =
    "|===\n|other\n|===\n== Supported instance reference\n|===\n|Family |Types\n\n|Fast (Z)\n|z9, z8-flex\n|===";
  const { added } = await refresh("auto-mode-families.mjs", `${CATALOG}/auto-mode-families.ts`, page);
  expect(added).toEqual([expect.stringContaining("2027-02-03"), "z8-flex z9"]);
});

it("pins Argo CD's chart with its images, or neither", async () => {
  const chart = "name: argo-cd\nversion: 99.1.0\nappVersion: v9.10.2\n";
  const image = (key, tag) => `${key}:\n  image: { repository: example.com/${key}, tag: "${tag}" }\n`;
  const run = (values) => refresh("argocd-chart.mjs", `${CATALOG}/controllers.ts`, chart, values);
  const { added, root } = await run(image("global", "") + image("dex", "v1") + image("redis", "2"));
  expect(added).toEqual([expect.stringContaining("2027-02-03"), '  version: "99.1.0",', '  installs: "9.10",']);
  expect(readFileSync(join(root, CATALOG, "container-images.ts"), "utf8")).toContain(
    '"99.1.0": [\n    { path: ["global", "image"], repository: "example.com/global", tag: "v9.10.2" },',
  );
  expect(await run(image("global", ""))).toMatchObject({ status: 1, added: [] });
});

it("adds a bound that an add-on's schema gains, and keeps one that it changes", async () => {
  const properties = { replicas: { minimum: 2 }, ports: { items: { minimum: 1, maximum: 9 } } };
  const answer = {
    addonName: "metrics-server",
    addonVersion: "v9",
    configurationSchema: JSON.stringify({ properties }),
  };
  expect(await refresh("addon-bounds.mjs", `${CATALOG}/addon-bounds.ts`, JSON.stringify(answer))).toMatchObject({
    added: [expect.stringContaining("// 2027-02-03: metrics-server v9"), '    ["ports.*", { least: 1, most: 9 }],'],
    removed: [],
    stdout: expect.stringContaining("kept the bound of replicas"),
  });
});

it("records whether each add-on's role is the one that EKS recommends, and changes none", async () => {
  const recommendedManagedPolicies = ["arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"];
  const podIdentityConfiguration = [{ serviceAccount: "ebs-csi-controller-sa", recommendedManagedPolicies }];
  const answers = ["aws-ebs-csi-driver", "coredns"].map((addonName) =>
    JSON.stringify({ addonName, addonVersion: "v9", podIdentityConfiguration }),
  );
  expect(await refresh("addon-roles.mjs", `${CATALOG}/addons.ts`, ...answers)).toMatchObject({
    added: [expect.stringMatching(/2027-02-03.*aws-ebs-csi-driver v9 agrees, coredns v9 differs/)],
    removed: [],
  });
});

it("takes rates from the Price List in Keelson's units, and only those of us-east-1", async () => {
  const entry = (usagetype, USD, unit, regionCode = "us-east-1") => {
    const priceDimensions = { a: { beginRange: "0", unit, pricePerUnit: { USD } } };
    return JSON.stringify({
      product: { attributes: { usagetype, regionCode } },
      terms: { OnDemand: { a: { priceDimensions } } },
    });
  };
  const PriceList = [
    entry("USE1-AmazonEKS-Hours:perCluster", "0.2000", "Hours"),
    entry("EBS:VolumeP-Throughput.gp3", "51.2", "GiBps-mo"),
    entry("NatGateway-Hours", "9", "Hrs", "eu-west-1"),
  ];
  const { added, stdout } = await refresh("rates.mjs", `${CATALOG}/rates.ts`, JSON.stringify({ PriceList }));
  expect(added).toEqual([
    expect.stringContaining("// 2027-02-03"),
    '  "control-plane-hour": 0.2,',
    '  "gp3-mibps-month": 0.05,',
  ]);
  expect(stdout).toContain("kept nat-gateway-hour");
});

it("writes each API field once, with the versions that have it", async () => {
  const kind = { group: "", version: "v1", kind: "Pod" };
  const openApi = {
    paths: { "/api/v1/pods/{name}": { patch: { "x-kubernetes-group-version-kind": kind } } },
    definitions: {
      "io.k8s.Pod": {
        "x-kubernetes-group-version-kind": [kind],
        properties: { kept: { type: "string" }, added: { type: "array", items: { type: "boolean" } } },
      },
    },
  };
  const older = { types: [{ name: "io.k8s.Pod", map: { fields: [{ name: "kept" }, { name: "gone" }] } }] };
  const definition = (kind, choices) => {
    const openAPIV3Schema = { required: ["mode"], properties: { mode: { type: "string", enum: choices } } };
    const versions = [{ name: "v1", storage: true, schema: { openAPIV3Schema } }];
    return JSON.stringify({ spec: { group: "example.com", names: { kind }, versions } });
  };
  const { added } = await refreshFrom("api-fields.mjs", `${CATALOG}/api-rows.ts`, {
    "kubernetes-1.40.json": JSON.stringify(openApi),
    "kubernetes-1.39.go": `var schemaYAML = \`${JSON.stringify(older)}\``,
    "karpenter-1.9.yaml": definition("Pool", ["old"]),
    "karpenter-1.20.yaml": definition("Pool", ["new"]),
    "argocd-4.0.yaml": definition("App", ["one"]),
  });
  expect(added).toEqual(
    expect.arrayContaining([
      'export const NEWEST_API = { kubernetes: "1.40", karpenter: "1.20", argocd: "4.0" } as const;',
      "example.com/v1 Pool karpenter Pool",
      "Pod added:[]flag@1.40.. gone:any@..1.39 kept",
      "Pool metadata:ObjectMeta mode!:(old|new)",
    ]),
  );
});
