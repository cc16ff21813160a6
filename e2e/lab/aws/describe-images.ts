import type { PublicImage, PublicImages } from "./public-images.ts";

type Form = Record<string, string | undefined>;

function filterValues(form: Form, name: string): string[] {
  const nameKey = Object.keys(form).find((key) => /^Filter\.\d+\.Name$/.test(key) && form[key] === name);
  if (!nameKey) return [];
  const prefix = nameKey.replace(/Name$/, "Value.");
  return Object.entries(form).flatMap(([key, value]) => (key.startsWith(prefix) && value ? value : []));
}

function item({ id, name, architecture, date }: PublicImage): string {
  const fields = {
    imageId: id,
    name,
    architecture,
    imageState: "available",
    rootDeviceName: /ubuntu|Windows/.test(name) ? "/dev/sda1" : "/dev/xvda",
    creationDate: `${date.replace(/(\d{4})(\d\d)(\d\d)/, "$1-$2-$3")}T00:00:00.000Z`,
  };
  const elements = Object.entries(fields).map(([tag, text]) => `<${tag}>${text}</${tag}>`);
  return `<item>${elements.join("")}</item>`;
}

/** EC2's answer to DescribeImages. Undefined if the question is about the account's own images, which moto has. */
export function describePublicImages(images: PublicImages, form: Form, region: string): string | undefined {
  const ofAmazon = form["Owner.1"] === "amazon";
  const found = ofAmazon
    ? filterValues(form, "name")
        .flatMap((pattern) => images.namesLike(pattern))
        .flatMap((name) => images.named(name, region) ?? [])
    : filterValues(form, "image-id").flatMap((id) => images.withId(id) ?? []);
  if (!ofAmazon && found.length === 0) return undefined;
  return `<DescribeImagesResponse><imagesSet>${found.map(item).join("")}</imagesSet></DescribeImagesResponse>`;
}
