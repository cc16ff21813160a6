import type { MachineSpec } from "../spec/schema/machine.ts";
import type { Architecture } from "./instance-types.ts";

export type ImageFamily = NonNullable<MachineSpec["image"]["family"]>;

/** The build of an image that has the drivers for an accelerator. */
export type ImageVariant = NonNullable<MachineSpec["image"]["variant"]>;

export interface Image {
  readonly family: ImageFamily;
  readonly arch: Architecture;
  readonly variant: ImageVariant;
  /** The Kubernetes minor version. */
  readonly version: string;
  /** As `imageRelease` gives it. Absent for the newest. */
  readonly release?: string;
  /** That of an adopted managed group, which may be another than its family's. */
  readonly amiType?: string;
}

/** Where to ask: a public SSM parameter, the name of one of Amazon's AMIs, or nowhere, as the spec says it all. */
export type Lookup = { readonly parameter: string } | { readonly amiName: string } | { readonly value: string };

export interface ImageLookups {
  imageId(image: Image): Lookup;
  /** What EKS calls the release. Undefined where only EKS knows. */
  releaseVersion(image: Image): Lookup | undefined;
}

export interface FamilyFacts {
  readonly title: string;
  /** The format of its user data. */
  readonly format: "al2" | "al2023" | "bottlerocket" | "ubuntu" | "windows";
  /** The oldest Kubernetes minor that it is built for. */
  readonly since?: string;
  /** The newest. */
  readonly until?: string;
  /** The builds that exist. */
  readonly variants: Readonly<Record<Architecture, readonly ImageVariant[]>>;
  /** How a release may be written. The first group is its plain form. */
  readonly release: { readonly pattern: RegExp; readonly example: string };
  /** The device that holds images and pods' files. */
  readonly dataDevice: string;
  /** The device that holds the system, if that is another. */
  readonly systemDevice?: string;
  readonly diskGiB: { readonly default: number; readonly least: number };
  imageId(image: Image): Lookup;
  /** Absent if EKS has no AMI type for the family. */
  readonly managed?: { amiType(image: Image): string; releaseVersion(image: Image): Lookup | undefined };
}

const ec2Arch = (arch: Architecture): string => (arch === "amd64" ? "x86_64" : "arm64");
const eksArch = (arch: Architecture): string => (arch === "amd64" ? "x86_64" : "ARM_64");

function al2023Parameter({ arch, variant, version, release }: Image, field: string): Lookup {
  const name = release ? `amazon-eks-node-al2023-${ec2Arch(arch)}-${variant}-${version}-v${release}` : "recommended";
  return {
    parameter: `/aws/service/eks/optimized-ami/${version}/amazon-linux-2023/${ec2Arch(arch)}/${variant}/${name}/${field}`,
  };
}

const al2023: FamilyFacts = {
  title: "AL2023",
  format: "al2023",
  variants: { amd64: ["standard", "nvidia", "neuron"], arm64: ["standard", "nvidia"] },
  release: { pattern: /^(?:v|1\.\d+\.\d+-)?(20\d{6})$/, example: "v20260714" },
  dataDevice: "/dev/xvda",
  diskGiB: { default: 50, least: 20 },
  imageId: (image) => al2023Parameter(image, "image_id"),
  managed: {
    amiType: ({ arch, variant }) => `AL2023_${eksArch(arch)}_${variant.toUpperCase()}`,
    releaseVersion: (image) => al2023Parameter(image, "release_version"),
  },
};

function al2Parameter({ arch, variant, version, release }: Image, field: string): Lookup {
  const build = arch === "arm64" ? "-arm64" : variant === "standard" ? "" : "-gpu";
  const name = release ? `amazon-eks${build}-node-${version}-v${release}` : "recommended";
  return { parameter: `/aws/service/eks/optimized-ami/${version}/amazon-linux-2${build}/${name}/${field}` };
}

/** With `image.id` it stands for any AMI that joins through bootstrap.sh, so `dataDevice` may not be that AMI's. */
const al2: FamilyFacts = {
  title: "AL2",
  format: "al2",
  until: "1.32",
  // One build has the drivers of both accelerators.
  variants: { amd64: ["standard", "nvidia", "neuron"], arm64: ["standard"] },
  release: { ...al2023.release, example: "v20251103" },
  dataDevice: "/dev/xvda",
  diskGiB: al2023.diskGiB,
  imageId: (image) => al2Parameter(image, "image_id"),
  managed: {
    amiType: ({ arch, variant }) => `AL2_${eksArch(arch)}${variant === "standard" ? "" : "_GPU"}`,
    releaseVersion: (image) => al2Parameter(image, "release_version"),
  },
};

export function bottlerocketPath(flavour: string, { arch, version, release = "latest" }: Image, field: string): Lookup {
  return { parameter: `/aws/service/bottlerocket/aws-k8s-${version}${flavour}/${ec2Arch(arch)}/${release}/${field}` };
}

// The standard build has the Neuron driver.
function bottlerocketParameter(image: Image, field: string): Lookup {
  return bottlerocketPath(image.variant === "nvidia" ? "-nvidia" : "", image, field);
}

const bottlerocket: FamilyFacts = {
  title: "Bottlerocket",
  format: "bottlerocket",
  variants: al2023.variants,
  release: { pattern: /^v?(\d+\.\d+\.\d+)(?:-[0-9a-f]{8})?$/, example: "v1.61.0" },
  dataDevice: "/dev/xvdb",
  systemDevice: "/dev/xvda",
  diskGiB: { default: 50, least: 1 },
  imageId: (image) => bottlerocketParameter(image, "image_id"),
  managed: {
    amiType: ({ arch, variant }) => `BOTTLEROCKET_${eksArch(arch)}${variant === "nvidia" ? "_NVIDIA" : ""}`,
    releaseVersion: (image) => bottlerocketParameter(image, "image_version"),
  },
};

// SSM holds only the newest Windows image, and no release version.
export function windowsLookups(year: string, edition: "Core" | "Full"): ImageLookups {
  const name = (version: string): string => `Windows_Server-${year}-English-${edition}-EKS_Optimized-${version}`;
  return {
    imageId: ({ version, release }) =>
      release
        ? { amiName: `${name(version)}-${release}` }
        : { parameter: `/aws/service/ami-windows-latest/${name(version)}/image_id` },
    releaseVersion: ({ version, release }) => (release ? { value: `${version}-${release}` } : undefined),
  };
}

function windows(year: string, since?: string): FamilyFacts {
  const { imageId, releaseVersion } = windowsLookups(year, "Core");
  return {
    title: `Windows Server ${year}`,
    format: "windows",
    since,
    variants: { amd64: ["standard"], arm64: [] },
    release: { pattern: /^(?:1\.\d+-)?(20\d\d\.\d\d\.\d\d)$/, example: "2026.08.11" },
    dataDevice: "/dev/sda1",
    diskGiB: { default: 100, least: 50 },
    imageId,
    managed: { amiType: () => `WINDOWS_CORE_${year}_x86_64`, releaseVersion },
  };
}

function ubuntu(series: string, volume: string, since: string): FamilyFacts {
  return {
    title: `Ubuntu ${series}`,
    format: "ubuntu",
    since,
    variants: { amd64: ["standard"], arm64: ["standard"] },
    release: { pattern: /^v?(20\d{6}(?:\.\d+)?)$/, example: "20260801" },
    dataDevice: "/dev/sda1",
    diskGiB: { default: 50, least: 8 },
    imageId: ({ arch, version, release = "current" }) => ({
      parameter: `/aws/service/canonical/ubuntu/eks/${series}/${version}/stable/${release}/${arch}/hvm/${volume}/ami-id`,
    }),
  };
}

/** Paths from Karpenter's amifamily package and Canonical's documentation; AMI types from the EKS API. */
export const IMAGE_FAMILIES: Readonly<Record<ImageFamily, FamilyFacts>> = {
  al2023,
  bottlerocket,
  windows2022: windows("2022"),
  windows2025: windows("2025", "1.35"),
  // Later versions have only Ubuntu Pro images.
  ubuntu2204: { ...ubuntu("22.04", "ebs-gp2", "1.29"), until: "1.32" },
  ubuntu2404: ubuntu("24.04", "ebs-gp3", "1.31"),
  ubuntu2604: ubuntu("26.04", "ebs-gp3", "1.35"),
  // Only a pool that was adopted with it may have it. For any other, a rule says what to use in its place.
  al2,
};

/** `image.version` in its plain form: `20260801`, `1.60.0` or `2026.08.11`. Undefined for `latest` and for nonsense. */
export function imageRelease(family: ImageFamily, written: string | undefined): string | undefined {
  return IMAGE_FAMILIES[family].release.pattern.exec(written ?? "")?.[1];
}

/** `image.version` as a person would write it, for a release in any spelling. */
export function imagePin(family: ImageFamily, written: string | undefined): string | undefined {
  const release = imageRelease(family, written);
  return release && (family.startsWith("windows") ? release : `v${release}`);
}

/** Two months before EKS offered each version, which is earlier than any image for it. */
const NO_IMAGE_BEFORE: Readonly<Record<string, string>> = {
  "1.30": "20240323",
  "1.31": "20240726",
  "1.32": "20241123",
  "1.33": "20250329",
  "1.34": "20250801",
  "1.35": "20251127",
  "1.36": "20260402",
  "1.37": "20260801",
};

/** Whether a release that is named for its date is certainly too old to exist for a Kubernetes version. */
export function predatesVersion(release: string, version: string): boolean {
  const date = release.replaceAll(".", "");
  return /^20\d{6}/.test(date) && date < (NO_IMAGE_BEFORE[version] ?? "");
}

/** The minor of Bottlerocket 1 that first had each Kubernetes version, from its changelog. */
const FIRST_BOTTLEROCKET: Readonly<Record<string, number>> = {
  "1.30": 20,
  "1.31": 22,
  "1.32": 30,
  "1.33": 39,
  "1.34": 47,
  "1.35": 53,
  "1.36": 61,
  "1.37": 66,
};

/** The first release of Bottlerocket for a Kubernetes version, if `release` is older than that. */
export function firstBottlerocketAfter(release: string, version: string): string | undefined {
  const [major = 0, minor = 0] = release.split(".").map(Number);
  const first = FIRST_BOTTLEROCKET[version];
  return first !== undefined && (major < 1 || (major === 1 && minor < first)) ? `v1.${first}.0` : undefined;
}

/** About a year past the newest when this release of Keelson was made. */
const HORIZON = { date: "20271231", bottlerocketMinor: 99 };

export function isFarAhead(family: ImageFamily, release: string): boolean {
  if (family !== "bottlerocket") return release.replaceAll(".", "").slice(0, 8) > HORIZON.date;
  const [major = 0, minor = 0] = release.split(".").map(Number);
  return major > 1 || minor > HORIZON.bottlerocketMinor;
}

/** Whether a release is named for a day that no calendar has. */
export function isImpossibleDate(release: string): boolean {
  const [year, month = 0, day] = /^(20\d\d)\.?(\d\d)\.?(\d\d)/.exec(release)?.slice(1).map(Number) ?? [];
  if (year === undefined) return false;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day;
}
