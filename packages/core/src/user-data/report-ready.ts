import { shellQuote } from "./encoding.ts";
import type { Join } from "./setup.ts";

/** The lifecycle hook that holds a new instance out of service until this program has run on it. */
export const READY_HOOK = "ready";

const IS_READY = [
  "import json, sys",
  'conditions = json.load(sys.stdin)["status"]["conditions"]',
  'sys.exit(not any(c["type"] == "Ready" and c["status"] == "True" for c in conditions))',
].join("; ");

/**
 * A program that asks the API server, as the node, until the node is Ready, and then tells Auto Scaling. It uses what
 * Amazon Linux's and Ubuntu's images have: cloud-init and its Python, curl and the AWS CLI. It gives up after the hook has.
 */
export function reportReady({ cluster, endpoint, certificateAuthority }: Join, region: string, python: string): string {
  return `#!/bin/bash
set -o pipefail
export AWS_DEFAULT_REGION=${shellQuote(region)} PATH="$PATH:/snap/bin"
ca=$(mktemp)
echo ${shellQuote(certificateAuthority)} | base64 -d > "$ca"
describe() {
  aws ec2 describe-instances --instance-ids "$instance" --output text --query "Reservations[0].Instances[0].$1"
}
report() {
  instance=$(cloud-init query v1.instance_id) &&
    node=$(describe PrivateDnsName) &&
    token=$(aws eks get-token --cluster-name ${shellQuote(cluster)} --output text --query status.token) &&
    curl -fsS --max-time 10 --cacert "$ca" -H @- ${shellQuote(endpoint)}"/api/v1/nodes/$node" <<< "Authorization: Bearer $token" |
    ${python} -c ${shellQuote(IS_READY)} &&
    group=$(describe "Tags[?Key=='aws:autoscaling:groupName'].Value") &&
    aws autoscaling complete-lifecycle-action --auto-scaling-group-name "$group" --instance-id "$instance" \\
      --lifecycle-hook-name ${READY_HOOK} --lifecycle-action-result CONTINUE
}
until report; do
  [ "$SECONDS" -lt 1200 ] || exit 1
  sleep 10
done
`;
}
