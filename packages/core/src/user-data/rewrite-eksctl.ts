import { FLAG_VALUE, flagValues } from "./marks.ts";
import type { NodeMarks, RewriteStep } from "./rewrite.ts";

// eksctl compresses its cloud-config, and Terraform has no gunzip. So the gzip becomes one part of a MIME message, as
// it is, and a script becomes another. cloud-init writes eksctl's files first, and then runs scripts in the order of
// their names, with eksctl's as `runcmd`. Those read kubelet.env as shell, so its last lines win.

const OPENING = `MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=keelson

--keelson
Content-Type: application/x-gzip
Content-Transfer-Encoding: base64

`;

/** eksctl's file has no line end after its last line. */
const closing = (labels: string, taints: string) => `
--keelson
Content-Type: text/x-shellscript
Content-Disposition: attachment; filename=00-keelson

#!/bin/sh
# Added by Keelson
cat >> /etc/eksctl/kubelet.env <<'END'

NODE_LABELS=${labels}
NODE_TAINTS=${taints}
END
--keelson--
`;

/** It takes the gzip in base64, bare or as an earlier edit wrapped it, and gives it bare. */
export const UNWRAP_EKSCTL: RewriteStep = {
  pattern: new RegExp(`^(?:${OPENING})?(H4sI[A-Za-z0-9+/=]+)(?:${closing(FLAG_VALUE, FLAG_VALUE)})?$`),
  by: [1],
  mustMatch: true,
};

export function ofEksctl(marks: NodeMarks): RewriteStep[] {
  const { labels, taints } = flagValues(marks);
  return [{ ...UNWRAP_EKSCTL, by: [OPENING, 1, closing(labels, taints)] }];
}
