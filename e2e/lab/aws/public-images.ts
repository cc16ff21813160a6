import { createHash } from "node:crypto";

export interface PublicImage {
  id: string;
  name: string;
  architecture: "x86_64" | "arm64";
  /** `YYYYMMDD`. */
  date: string;
}

/** A stand-in for the images that AWS and Canonical publish, and their SSM parameters. The ids are invented. */
export class PublicImages {
  #releases = 0;
  /** The dates of the releases that a listing shows. A look-up finds any other too. */
  readonly #listed = ["20261101", "20261119"];
  readonly #withdrawn = new Set<string>();
  readonly #known = new Map<string, PublicImage>();

  /** Moves every `recommended`, `latest` and `current` parameter on to a new image. */
  publishNewImages(): void {
    this.#releases++;
  }

  /** Adds a release of every family to the listings. Bottlerocket's minor is the next after 1.63. */
  list(date: string): void {
    this.#listed.push(date);
  }

  /** What GetParametersByPath finds under the folder of one image's releases. Times are in seconds. */
  parametersUnder(path: string, region: string): { Name: string; LastModifiedDate: number }[] {
    const [, minor, arch, variant] = /optimized-ami\/([\d.]+)\/amazon-linux-2023\/(\w+)\/(\w+)$/.exec(path) ?? [];
    return this.#listed.flatMap((date, index) => {
      const names = [
        "recommended/image_id",
        ...["image_id", "release_version"].map(
          (field) => `amazon-eks-node-al2023-${arch}-${variant}-${minor}-v${date}/${field}`,
        ),
        ...["", "-0123abcd"].map((hash) => `1.${62 + index}.0${hash}/image_id`),
        ...["amd64", "arm64"].flatMap((each) => ["2", "3"].map((gp) => `${date}/${each}/hvm/ebs-gp${gp}/ami-id`)),
      ];
      const LastModifiedDate = Date.parse(date.replace(/(....)(..)(..)/, "$1-$2-$3")) / 1000;
      return names
        .map((name) => ({ Name: `${path}/${name}`, LastModifiedDate }))
        .filter(({ Name }) => this.parameter(Name, region));
    });
  }

  /** The names that a filter's last `*` stands for. */
  namesLike(pattern: string): string[] {
    if (!pattern.endsWith("-*")) return [pattern];
    return this.#listed.map((date) => pattern.replace("*", date.replace(/(....)(..)(..)/, "$1.$2.$3")));
  }

  /** From now on no image has this name, as happens to Windows images after some months. */
  withdraw(name: string): void {
    this.#withdrawn.add(name);
  }

  /** Undefined for a name that is not published. */
  parameter(name: string, region: string): string | undefined {
    const publication = publications.find(({ pattern }) => pattern.test(name));
    const { minor, release, field } = publication?.pattern.exec(name)?.groups ?? {};
    if (!publication || !release || !publication.exists(Number(minor), name)) return undefined;
    const floats = ["recommended", "latest", "current", "ami-windows-latest"].includes(release);
    const date = (!floats && /\d{8}/.exec(release)?.[0]) || String(20261201 + this.#releases);
    if (field === "release_version") return `1.${minor}.0-${date}`;
    if (field === "image_version") return `${floats ? `1.${60 + this.#releases}.0` : release}-0123abcd`;
    return this.#publish(imageId(region, name, floats && this.#releases), name, date).id;
  }

  /** Older Windows images have no parameter, and are found by name. */
  named(name: string, region: string): PublicImage | undefined {
    const isWindows = /^Windows_Server-20\d\d-English-(Core|Full)-EKS_Optimized-1\.\d+-\d{4}\.\d\d\.\d\d$/.test(name);
    if (!isWindows || this.#withdrawn.has(name)) return undefined;
    return this.#publish(imageId(region, name), name, name.slice(-10).replaceAll(".", ""));
  }

  /** An image whose id was given out before. */
  withId(id: string): PublicImage | undefined {
    return this.#known.get(id);
  }

  #publish(id: string, name: string, date: string): PublicImage {
    const image: PublicImage = { id, name, date, architecture: name.includes("arm64") ? "arm64" : "x86_64" };
    this.#known.set(id, image);
    return image;
  }
}

const imageId = (...seed: unknown[]) => `ami-${createHash("sha256").update(seed.join()).digest("hex").slice(0, 17)}`;

const path = (...parts: string[]) => new RegExp(`^/aws/service/${parts.join("/")}$`);
const version = String.raw`1\.(?<minor>\d+)`;
const al2023Variant = "(?:x86_64/(?:standard|nvidia|neuron)|arm64/(?:standard|nvidia))";

const ubuntuMinors: Record<string, [number, number]> = {
  "20.04": [0, 29],
  "22.04": [29, 99],
  "24.04": [31, 99],
  "26.04": [35, 99],
};

/** Paths are from the EKS User Guide (nodes/retrieve-*.adoc); version ranges from eksctl's pkg/ami/ssm_resolver.go. */
const publications: { pattern: RegExp; exists(minor: number, name: string): boolean }[] = [
  {
    pattern: path(
      `eks/optimized-ami/${version}/amazon-linux-2023/${al2023Variant}`,
      String.raw`(?<release>recommended|amazon-eks-node-al2023-\w+-\w+-1\.\d+-v\d{8})`,
      "(?<field>image_id|release_version)",
    ),
    exists: () => true,
  },
  {
    pattern: path(
      `eks/optimized-ami/${version}/amazon-linux-2(?<build>-arm64|-gpu|)`,
      String.raw`(?<release>recommended|amazon-eks\k<build>-node-1\.\k<minor>-v\d{8})`,
      "(?<field>image_id|release_version)",
    ),
    exists: (minor) => minor <= 32,
  },
  {
    pattern: path(
      `bottlerocket/aws-k8s-${version}(?:-nvidia)?(?:-fips)?/(?:x86_64|arm64)`,
      String.raw`(?<release>latest|\d+\.\d+\.\d+)(?:-[0-9a-f]{8})?`,
      "(?<field>image_id|image_version)",
    ),
    exists: () => true,
  },
  {
    pattern: path(
      "(?<release>ami-windows-latest)",
      `Windows_Server-20(?:19|22|25)-English-(?:Core|Full)-EKS_Optimized-${version}/image_id`,
    ),
    exists: (minor, name) => !name.includes("Server-2025") || minor >= 35,
  },
  {
    pattern: path(
      String.raw`canonical/ubuntu/eks(?:-pro)?/2[0246]\.04/${version}/stable`,
      String.raw`(?<release>current|\d{8}(?:\.\d+)?)/(?:amd64|arm64)/hvm/ebs-gp[23]/ami-id`,
    ),
    exists(minor, name) {
      const ubuntu = name.split("/")[6] ?? "";
      const [first, last] = ubuntuMinors[ubuntu] ?? [0, 0];
      return minor >= first && minor <= last && name.includes(ubuntu <= "22.04" ? "ebs-gp2" : "ebs-gp3");
    },
  },
];
