import { type Format, formatted, integer, numberOrText } from "./scalars.ts";

// The forms of names in k8s.io/apimachinery/pkg/util/validation.

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const [ONE_LABEL, SUBDOMAIN] = [new RegExp(`^${LABEL}$`), new RegExp(`^${LABEL}(\\.${LABEL})*$`)];
const WORD = /^[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?$/;
const WORD_RULE = "at most 63 letters, digits, hyphens, underscores and dots, with a letter or digit at each end";

export const matching = (pattern: RegExp, most: number, rule: string): Format => ({
  test: (text) => text.length <= most && pattern.test(text),
  rule,
});

export const DNS_LABEL = matching(
  ONE_LABEL,
  63,
  "at most 63 lower-case letters, digits and hyphens, with no hyphen at either end",
);
export const DNS_NAME = matching(
  SUBDOMAIN,
  253,
  "at most 253 lower-case letters, digits, hyphens and dots, with a letter or digit at each end and beside each dot",
);
export const LABEL_VALUE: Format = {
  test: (text) => text === "" || (text.length <= 63 && WORD.test(text)),
  rule: WORD_RULE,
};
export const LABEL_KEY: Format = {
  test(text) {
    const slash = text.indexOf("/");
    const name = text.slice(slash + 1);
    return name !== "" && LABEL_VALUE.test(name) && (slash === -1 || DNS_NAME.test(text.slice(0, slash)));
  },
  rule: `${WORD_RULE}, perhaps after a domain and a slash`,
};
export const ANNOTATION_KEY: Format = { ...LABEL_KEY, test: (text) => LABEL_KEY.test(text.toLowerCase()) };

/** The start of a name, which may end with a hyphen. */
export const prefixOf = (format: Format): Format => ({
  ...format,
  test: (text) => format.test(text.replace(/(?<=.)-$/, "a")),
});

export const dnsLabel = formatted(DNS_LABEL);
export const dnsName = formatted(DNS_NAME);
export const labelKey = formatted(LABEL_KEY);
export const labelValue = formatted(LABEL_VALUE);

const PORT_NAME = matching(
  /^(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/,
  15,
  "a port's name: at most 15 lower-case letters, digits and single hyphens, with a letter among them",
);
export const portName = formatted(PORT_NAME);
export const portNumber = integer(1, 65535);
export const port = numberOrText(
  portNumber,
  formatted({ ...PORT_NAME, fix: (text) => (/^\d+$/.test(text) ? "Remove the quotes." : undefined) }),
);

const OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
const IPV4 = new RegExp(`^${OCTET}(\\.${OCTET}){3}$`);
const isIpv6 = (text: string) => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);
export const ipAddress = formatted({ test: (text) => IPV4.test(text) || isIpv6(text), rule: "an IP address" });

const goesUp = (path: string) => path.split("/").includes("..");
const staysBelow = (path: string) => !path.startsWith("/") && !goesUp(path);
export const straightPath = formatted({ test: (path) => !goesUp(path), rule: 'a path with no ".." in it' });
export const relativePath = formatted({ test: staysBelow, rule: 'a relative path with no ".." in it' });
/** The kubelet keeps names that start with two dots for itself. */
export const fileInVolume = formatted({
  test: (path) => staysBelow(path) && !path.startsWith(".."),
  rule: 'a relative path that neither has nor starts with ".."',
});

/** Of a number of pods. */
export const countOrPercent = numberOrText(
  integer(0),
  formatted({
    test: (text) => /^\d+%$/.test(text),
    rule: "a whole number or a percentage",
    fix: (text) => (/^\d+$/.test(text) ? "Remove the quotes." : undefined),
  }),
);

/** The kind or the name of an object that another refers to. */
export const pathSegment = formatted({ test: (text) => !/^\.\.?$|[/%]/.test(text), rule: "a name with no / or %" });
