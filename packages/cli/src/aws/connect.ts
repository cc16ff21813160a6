import type { Command } from "commander";
import { CommandError } from "../command.ts";
import type { Io } from "../io.ts";
import { awsError } from "./aws-error.ts";
import { type ClientSettings, clientSettings } from "./client-settings.ts";

export interface AwsOptions {
  readonly profile?: string;
}

interface ConnectOptions extends AwsOptions {
  /** For a caller that can do without an answer. */
  readonly mostTries?: number;
}

export function withAwsOptions(command: Command): Command {
  return command.option("--profile <name>", "the AWS profile to sign in with (default: as the AWS CLI chooses)");
}

type Handler = (request: never) => Promise<unknown>;

/** What this file needs of an SDK client. */
interface Client {
  readonly middlewareStack: { add(middleware: never, options: { step: "initialize"; priority: "high" }): void };
}

/** The SDK is CommonJS, so in the bundle a lazy import has its exports under `default` alone. */
function exportsOf<Module extends object>(loaded: Module): Module {
  return "default" in loaded ? (loaded.default as Module) : loaded;
}

/**
 * AWS in one region. Each service's SDK loads when it is first asked for, and every failure is an `AwsError`.
 * @example const { cluster } = await (await aws.eks()).describeCluster({ name });
 */
export function connectAws(
  { region, profile, mostTries }: ConnectOptions & { readonly region: string },
  io: Pick<Io, "env">,
) {
  if (profile === "") throw new CommandError("--profile is empty");
  // The SDK would tell users to upgrade Node, for the sake of releases that are not the bundled one.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const usual = clientSettings(region, profile, io.env);
  const settings = { ...usual, maxAttempts: Math.min(usual.maxAttempts, mostTries ?? usual.maxAttempts) };

  function lazily<Made extends Client>(prefix: string, load: () => Promise<new (settings: ClientSettings) => Made>) {
    const explained = (next: Handler, context: { commandName?: string }): Handler => {
      const action = `${prefix}:${context.commandName?.replace(/Command$/, "")}`;
      return (request) =>
        next(request).catch((error) => {
          throw awsError(error, { action, region, profile: profile ?? io.env.AWS_PROFILE });
        });
    };
    const make = async () => {
      const client = new (await load())(settings);
      // The first step is outside the retries.
      client.middlewareStack.add(explained as never, { step: "initialize", priority: "high" });
      return client;
    };
    let made: Promise<Made> | undefined;
    return (): Promise<Made> => {
      made ??= make();
      return made;
    };
  }

  return {
    region,
    profile,
    autoScaling: lazily("autoscaling", async () => exportsOf(await import("@aws-sdk/client-auto-scaling")).AutoScaling),
    cloudFormation: lazily(
      "cloudformation",
      async () => exportsOf(await import("@aws-sdk/client-cloudformation")).CloudFormation,
    ),
    ec2: lazily("ec2", async () => exportsOf(await import("@aws-sdk/client-ec2")).EC2),
    eks: lazily("eks", async () => exportsOf(await import("@aws-sdk/client-eks")).EKS),
    events: lazily("events", async () => exportsOf(await import("@aws-sdk/client-eventbridge")).EventBridge),
    iam: lazily("iam", async () => exportsOf(await import("@aws-sdk/client-iam")).IAM),
    kms: lazily("kms", async () => exportsOf(await import("@aws-sdk/client-kms")).KMS),
    logs: lazily("logs", async () => exportsOf(await import("@aws-sdk/client-cloudwatch-logs")).CloudWatchLogs),
    sqs: lazily("sqs", async () => exportsOf(await import("@aws-sdk/client-sqs")).SQS),
    ssm: lazily("ssm", async () => exportsOf(await import("@aws-sdk/client-ssm")).SSM),
    sts: lazily("sts", async () => exportsOf(await import("@aws-sdk/client-sts")).STS),
  };
}

export type Aws = ReturnType<typeof connectAws>;

/** Whose the credentials are. */
export async function callerOf(aws: Aws): Promise<{ account: string; arn: string }> {
  const { Account = "", Arn = "" } = await (await aws.sts()).getCallerIdentity({});
  return { account: Account, arn: Arn };
}

/** AWS in a cluster's region, once the credentials are known to be of its account. */
export async function connectToAccount(
  cluster: { readonly name: string; readonly account: string; readonly region: string },
  { profile, mostTries }: ConnectOptions,
  io: Pick<Io, "env">,
): Promise<Aws> {
  const aws = connectAws({ region: cluster.region, profile, mostTries }, io);
  const { account, arn } = await callerOf(aws);
  if (account === cluster.account) return aws;
  throw new CommandError(
    `cluster ${cluster.name} is in account ${cluster.account}, and the AWS credentials are of ${arn}. Choose others with --profile.`,
  );
}
