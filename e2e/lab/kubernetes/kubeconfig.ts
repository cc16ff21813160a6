import { writeFileSync } from "node:fs";

interface KubeconfigUser {
  token: string;
  as?: string;
  "as-groups"?: string[];
}

/** Writes a kubeconfig with one context, and returns its path. */
export function writeKubeconfig(
  file: string,
  server: { url: string; certificate: string },
  user: KubeconfigUser,
  name = "lab",
): string {
  const cluster = {
    server: server.url,
    "certificate-authority-data": btoa(server.certificate),
    "disable-compression": true,
  };
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name,
  };
  writeFileSync(file, JSON.stringify(config));
  return file;
}
