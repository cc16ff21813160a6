import { AwsError } from "../../aws/aws-error.ts";
import { Item } from "../inventory.ts";

/** A policy from an earlier release's `iam --adopt` lacks these rights, so the report then says what was not read. */
export async function unlessDenied(type: string, id: string, reading: Promise<Item[]>): Promise<Item[]> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof AwsError && error.fault === "denied")) throw error;
    const staysBecause = "the credentials may not read these. `keelson iam --adopt` has the right";
    return [new Item(type, { id }, { staysBecause })];
  }
}
