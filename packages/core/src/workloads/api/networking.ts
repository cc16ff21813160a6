import {
  DNS_NAME,
  dnsLabel,
  dnsName,
  ipAddress,
  labelKey,
  matching,
  pathSegment,
  port,
  portName,
  portNumber,
} from "./formats.ts";
import { labelSelector, labels } from "./metadata.ts";
import { atMost, exactlyOneOf, refuseFields, unique } from "./rules.ts";
import { type Format, flag, formatted, integer, numberOrText, oneOf, orEmpty, text, texts } from "./scalars.ts";
import { type ApiRule, type ApiShape, checked, each, list, type Read, struct } from "./shape.ts";

// The rules of Services, Ingresses and NetworkPolicies. Their fields and types are in catalog/api-rows.ts.

const isRange = (written: string) =>
  /^(\d{1,3}(\.\d{1,3}){3}\/([12]?\d|3[0-2])|[\da-f.]*:[\da-f:.]+\/\d{1,3})$/i.test(written);
const RANGE: Format = { test: isRange, rule: "a range of addresses, such as 10.0.0.0/16" };

/** Zero is the same as none. */
const anyPort = integer(0, 65535);

const servicePort = struct(
  {
    name: orEmpty(dnsLabel),
    port: portNumber,
    targetPort: numberOrText(anyPort, orEmpty(portName)),
    nodePort: anyPort,
    appProtocol: labelKey,
  },
  { needs: ["port"] },
);

const serviceFields = struct({
  ...each(["type", "clusterIP", "externalName", "externalTrafficPolicy"], text),
  clusterIPs: texts,
  ports: checked(list(servicePort), unique("name")),
  selector: labels,
  externalIPs: list(ipAddress),
  loadBalancerClass: labelKey,
  loadBalancerSourceRanges: list(formatted({ ...RANGE, test: (written) => isRange(written.trim()) })),
  allocateLoadBalancerNodePorts: flag,
});

type ServiceRule = ApiRule<Read<typeof serviceFields>>;

const hasItsPorts: ServiceRule = ({ type, clusterIP, ports = [] }, refuse) => {
  if (ports.length === 0 && clusterIP !== "None" && type !== "ExternalName")
    refuse([], "a Service needs a port", "Add ports.");
  for (const [index, { name, nodePort }] of ports.entries()) {
    if (!name && ports.length > 1) refuse(["ports", index], "each of several ports needs a name", "Add name.");
    if (nodePort && (type || "ClusterIP") === "ClusterIP")
      refuse(["ports", index, "nodePort"], "a Service of type ClusterIP has no nodePort", "Remove it.");
  }
};

const suitsItsType: ServiceRule = (spec, refuse) => {
  const { type, clusterIP, externalName = "", externalIPs = [] } = spec;
  const isOnNodes = type === "NodePort" || type === "LoadBalancer";
  if (clusterIP === "None" && isOnNodes) refuse(["clusterIP"], `a ${type} cannot be headless`, "Remove it.");
  if (clusterIP && clusterIP !== "None" && !/^[\d.]+$|:/.test(clusterIP))
    refuse(["clusterIP"], "clusterIP must be None or an IP address", "Write None, or remove it.");
  if (type === "ExternalName" && !DNS_NAME.test(externalName.replace(/\.$/, "")))
    refuse(["externalName"], `externalName must be ${DNS_NAME.rule}`, "Write the host's name.");
  if (spec.externalTrafficPolicy && !isOnNodes && (externalIPs.length === 0 || type === "ExternalName"))
    refuse(["externalTrafficPolicy"], "this Service takes no traffic from outside the cluster", "Remove it.");
  if (type === "LoadBalancer") return;
  const why = "unless type is LoadBalancer";
  refuseFields(spec, ["loadBalancerClass", "allocateLoadBalancerNodePorts"], why, refuse);
  if (spec.loadBalancerSourceRanges?.length) refuseFields(spec, ["loadBalancerSourceRanges"], why, refuse);
};

export const serviceSpec: ApiShape<object> = checked(serviceFields, hasItsPorts, suitsItsType);

const backendPort = checked(struct({ name: orEmpty(portName), number: anyPort }), ({ name, number }, refuse) => {
  if (Boolean(name) === Boolean(number)) refuse([], "a port needs either a name or a number", "Give it one of them.");
});

const backend = checked(
  struct({
    service: struct({ name: dnsLabel, port: backendPort }, { needs: ["name", "port"] }),
    resource: struct(each(["kind", "name"], pathSegment), { needs: ["kind", "name"] }),
  }),
  exactlyOneOf("service", "resource"),
);

const route = checked(
  struct({ ...each(["path", "pathType"], text), backend }, { needs: ["pathType", "backend"] }),
  ({ path = "", pathType }, refuse) => {
    const isFree = pathType === "ImplementationSpecific";
    if (!path.startsWith("/") && !(isFree && path === "")) refuse(["path"], "a path must start with /", "Add the /.");
    else if (!isFree && /\/\/|\/\.\.?(\/|$)|%2f/i.test(path))
      refuse(["path"], 'a path cannot have "//", "/.", "/.." or "%2F" as a part', "Write the plain path.");
  },
);

const host = formatted({ ...DNS_NAME, test: (name) => DNS_NAME.test(name.replace(/^\*\./, "a.")) });

export const ingressSpec: ApiShape<object> = checked(
  struct({
    ingressClassName: dnsName,
    defaultBackend: backend,
    rules: list(struct({ host: orEmpty(host), http: struct({ paths: list(route) }, { needs: ["paths"] }) })),
    tls: list(struct({ hosts: list(host), secretName: orEmpty(dnsName) })),
  }),
  ({ defaultBackend, rules = [] }, refuse) => {
    if (!defaultBackend && rules.length === 0) refuse([], "an Ingress needs rules or a defaultBackend", "Add one.");
  },
);

const controller = matching(
  /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?\/[-\w/.~%!$&'()*+,;=:]+$/,
  250,
  "a domain and a path, such as ingress.k8s.aws/alb",
);

export const ingressClassSpec: ApiShape<object> = struct(
  {
    controller: formatted(controller),
    parameters: struct(
      { apiGroup: dnsName, ...each(["kind", "name"], pathSegment), scope: oneOf("Cluster", "Namespace") },
      { needs: ["kind", "name"] },
    ),
  },
  { needs: ["controller"] },
);

const peer = checked(
  struct({
    ...each(["podSelector", "namespaceSelector"], labelSelector),
    ipBlock: struct({ cidr: formatted(RANGE), except: list(formatted(RANGE)) }, { needs: ["cidr"] }),
  }),
  (value, refuse) => {
    if (Object.keys(value).length === 0) refuse([], "a peer needs a selector or an ipBlock", "Add one, or remove it.");
    if (value.ipBlock) refuseFields(value, ["podSelector", "namespaceSelector"], "beside ipBlock", refuse);
  },
);

const policyPort = checked(
  struct({ port, endPort: portNumber, protocol: oneOf("TCP", "UDP", "SCTP") }),
  ({ port: first, endPort }, refuse) => {
    if (endPort !== undefined && (typeof first !== "number" || first > endPort))
      refuse(["endPort"], "endPort needs a port that is a number, and no higher", "Remove it.");
  },
);

export const networkPolicySpec: ApiShape<object> = struct({
  podSelector: labelSelector,
  policyTypes: checked(list(oneOf("Ingress", "Egress")), atMost(2)),
  ingress: list(struct({ from: list(peer), ports: list(policyPort) })),
  egress: list(struct({ to: list(peer), ports: list(policyPort) })),
});
