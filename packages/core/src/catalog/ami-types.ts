import { ownValue } from "../data/maps.ts";
import { bottlerocketPath, IMAGE_FAMILIES, type Image, type ImageLookups, windowsLookups } from "./images.ts";
import type { Architecture } from "./instance-types.ts";

// An adopted managed group keeps its AMI type, even one that no family of a spec stands for.

function al2(build: Pick<Image, "arch" | "variant">): ImageLookups {
  const { imageId, managed } = IMAGE_FAMILIES.al2;
  return {
    imageId: (image) => imageId({ ...image, ...build }),
    releaseVersion: (image) => managed?.releaseVersion({ ...image, ...build }),
  };
}

function bottlerocket(flavour: string, arch: Architecture): ImageLookups {
  return {
    imageId: (image) => bottlerocketPath(flavour, { ...image, arch }, "image_id"),
    releaseVersion: (image) => bottlerocketPath(flavour, { ...image, arch }, "image_version"),
  };
}

/** Paths from Karpenter's amifamily package, eksctl's SSM resolver and the EKS User Guide. */
const OTHER_AMI_TYPES: Readonly<Record<string, ImageLookups>> = {
  AL2_x86_64: al2({ arch: "amd64", variant: "standard" }),
  AL2_x86_64_GPU: al2({ arch: "amd64", variant: "nvidia" }),
  AL2_ARM_64: al2({ arch: "arm64", variant: "standard" }),
  BOTTLEROCKET_x86_64_FIPS: bottlerocket("-fips", "amd64"),
  BOTTLEROCKET_ARM_64_FIPS: bottlerocket("-fips", "arm64"),
  BOTTLEROCKET_x86_64_NVIDIA_FIPS: bottlerocket("-nvidia-fips", "amd64"),
  BOTTLEROCKET_ARM_64_NVIDIA_FIPS: bottlerocket("-nvidia-fips", "arm64"),
  WINDOWS_CORE_2019_x86_64: windowsLookups("2019", "Core"),
  WINDOWS_FULL_2019_x86_64: windowsLookups("2019", "Full"),
  WINDOWS_FULL_2022_x86_64: windowsLookups("2022", "Full"),
  WINDOWS_FULL_2025_x86_64: windowsLookups("2025", "Full"),
};

const OF_A_FAMILY = /^(AL2023_\w+|BOTTLEROCKET_(x86_64|ARM_64)(_NVIDIA)?|WINDOWS_CORE_202[25]_x86_64)$/;

/** Whether Keelson can look up the releases of an AMI type. */
export function isPinnable(amiType: string): boolean {
  return OF_A_FAMILY.test(amiType) || Object.hasOwn(OTHER_AMI_TYPES, amiType);
}

export function lookupsOf({ family, amiType = "" }: Image): ImageLookups {
  const { imageId, managed } = IMAGE_FAMILIES[family];
  return ownValue(OTHER_AMI_TYPES, amiType) ?? { imageId, releaseVersion: (image) => managed?.releaseVersion(image) };
}
