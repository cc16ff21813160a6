import { lookupsOf } from "../../catalog/ami-types.ts";
import { type Image, imageRelease } from "../../catalog/images.ts";

/** An image's release in its plain form, or an add-on's version. */
export interface Release {
  readonly name: string;
  /** The day in UTC by which it was certainly out, as 2027-03-27. */
  readonly day: string;
  /** EKS's default for the Kubernetes version. */
  readonly isDefault?: boolean;
}

/** Negative when `a` is the older. Every number counts, so eksbuild.10 is newer than eksbuild.9. */
export function compareReleases(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((name) => (name.match(/\d+/g) ?? []).map(Number));
  const at = left.findIndex((part, index) => part !== right[index]);
  return at < 0 ? left.length - right.length : (left[at] ?? 0) - (right[at] ?? -1);
}

/** Where AWS lists an image's releases: under a path of public SSM parameters, or as names of AMIs. */
export interface ReleaseListing {
  readonly source: { readonly path: string } | { readonly amiNames: string };
  /** The release that a listed name is of, if it is one that a pin could look up. */
  releaseOf(name: string): string | undefined;
}

/** It follows from the look-up that a pin makes, so a listed release is one that a deploy will find. */
export function releaseListing(image: Image): ReleaseListing {
  const lookup = lookupsOf(image).imageId({ ...image, release: "*" });
  const pattern = "parameter" in lookup ? lookup.parameter : "amiName" in lookup ? lookup.amiName : lookup.value;
  const [head = "", tail = ""] = pattern.split("*");
  return {
    source: "parameter" in lookup ? { path: head.slice(0, head.lastIndexOf("/")) } : { amiNames: pattern },
    releaseOf(name) {
      const middle =
        name.startsWith(head) && name.endsWith(tail) ? name.slice(head.length, name.length - tail.length) : "";
      return imageRelease(image.family, middle) === middle ? middle : undefined;
    },
  };
}
