import * as z from "zod";
import { choice, list, text } from "./values.ts";

export const userDataFormSchema = z.strictObject({
  form: choice(["nodeadm", "bootstrap.sh", "powershell", "bottlerocket", "eksctl"]).describe(
    "What reads it on the node.",
  ),
  lacks: list(choice(["node-labels", "register-with-taints", "kubelet-extra-args", "mime"]))
    .default([])
    .describe("The flags, or the MIME message around it, that it did not have and that an edit may add."),
  checksum: text.optional().describe("Four digits of a hash of eksctl's compressed part, which Terraform cannot read."),
});

export type UserDataForm = z.output<typeof userDataFormSchema>;
