import * as z from "zod";
import { choice, flag, list, matching, text } from "./values.ts";

const variable = matching(/^[A-Za-z_]\w*$/, "the name of a variable");

const flagList = (what: string) =>
  z.strictObject({
    variable: variable.optional().describe(`The script's variable that has the ${what}.`),
    computed: list(matching(/^[\w./-]+$/, "a key"))
      .optional()
      .describe(`The keys of the ${what} that the script sets on each node, which the spec cannot have.`),
    fixed: flag.optional().describe(`Keelson cannot edit the ${what} there.`),
  });

const flags = z.strictObject({
  through: choice(["argument", "variable", "node-config", "heredoc", "marked-lines"]).describe(
    "How they reach the kubelet.",
  ),
  variable: variable.optional().describe("The script's variable that has them."),
  labels: flagList("labels").optional().describe("What `--node-labels` has."),
  taints: flagList("taints").optional().describe("What `--register-with-taints` has."),
  configHasTaints: flag.optional().describe("A NodeConfig has `registerWithTaints`, which an edit overrides."),
});

export const userDataFormSchema = z.strictObject({
  form: choice(["nodeadm", "bootstrap.sh", "powershell", "bottlerocket", "eksctl"]).describe(
    "What reads it on the node.",
  ),
  lacks: list(choice(["node-labels", "register-with-taints", "kubelet-extra-args", "mime"]))
    .default([])
    .describe("The flags, or the MIME message around it, that it did not have and that an edit may add."),
  checksum: text.optional().describe("Four digits of a hash of eksctl's compressed part, which Terraform cannot read."),
  flags: flags.optional().describe("The kubelet's flags, if they are not all plain text in the usual place."),
});

export type UserDataForm = z.output<typeof userDataFormSchema>;
export type UserDataFlags = z.output<typeof flags>;
