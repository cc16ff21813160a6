import { once } from "node:events";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { bodyOf, exchange } from "./body.ts";
import { isCatalogue, narrowed } from "./catalogues.ts";
import { describePublicImages } from "./describe-images.ts";
import type { EksDouble } from "./eks/double.ts";
import type { Moto } from "./moto/moto.ts";
import { partitionOf } from "./partition.ts";
import type { PublicImages } from "./public-images.ts";

export interface RecordedCall {
  /** The signing name, which is also the prefix of the service's IAM actions. */
  service: string;
  action: string;
  region: string;
  /** JSON as sent, with a REST call's path parameters. A form keeps its flat keys, such as `Tags.member.1.Key`. */
  params: Record<string, unknown>;
  status: number;
}

/**
 * Calls that are signed with this access key are not recorded. It is for a program that calls in the background: one of
 * its calls may be answered after it has stopped, and a test would take that for Keelson's.
 */
export const UNRECORDED_KEY = "AKIABACKGROUND";

interface Reply {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer | string;
}

export interface Gateway {
  url: string;
  calls: RecordedCall[];
  /** The account that every caller's credentials belong to. */
  account: string;
  /** The only instance types that EC2 lists. Default: all that moto knows. */
  instanceTypes?: readonly string[];
  stop(): void;
}

const json = (status: number, body: unknown, headers: OutgoingHttpHeaders = {}): Reply => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

/** The lab's one AWS endpoint. It records each call, and hands it to the EKS double, the public images or moto. */
export async function startGateway(moto: Moto, eks: EksDouble, images: PublicImages): Promise<Gateway> {
  async function askMoto({ method, url, headers }: IncomingMessage, body: Buffer): Promise<Reply> {
    const forwarded = { ...headers, "content-length": body.length, "x-moto-account-id": gateway.account };
    const reply = await exchange({ port: moto.port, method, path: url, headers: forwarded }, body);
    // The SDK would try a crash of moto's 25 times over, for most of an hour.
    return { ...reply, status: reply.status === 500 ? 400 : (reply.status ?? 400) };
  }

  const catalogues = new Map<string, Promise<Reply>>();

  /** moto takes seconds over a whole catalogue, and its answer never changes. */
  function askCatalogue(incoming: IncomingMessage, form: string, region: string): Promise<Reply> {
    const question = narrowed(form, gateway.instanceTypes);
    const reply = catalogues.get(region + question) ?? askMoto(incoming, Buffer.from(question));
    catalogues.set(region + question, reply);
    return reply;
  }

  function published(action: string, params: Record<string, string | undefined>, region: string): Reply | undefined {
    if (action === "DescribeImages") {
      const body = describePublicImages(images, params, region);
      return body === undefined ? undefined : { status: 200, headers: { "content-type": "text/xml" }, body };
    }
    if (action === "GetParametersByPath" && params.Path?.startsWith("/aws/service/")) {
      // SSM gives ten at a time.
      const [all, start] = [images.parametersUnder(params.Path, region), Number(params.NextToken ?? 0)];
      const NextToken = start + 10 < all.length ? String(start + 10) : undefined;
      return json(200, { Parameters: all.slice(start, start + 10), NextToken });
    }
    if (action !== "GetParameter" || !params.Name?.startsWith("/aws/service/")) return undefined;
    const Value = images.parameter(params.Name, region);
    if (!Value) return json(400, { __type: "ParameterNotFound" });
    const ARN = `arn:${partitionOf(region)}:ssm:${region}::parameter${params.Name}`;
    return json(200, { Parameter: { ARN, Name: params.Name, Type: "String", Value, Version: 1 } });
  }

  async function answer(incoming: IncomingMessage): Promise<Reply> {
    const body = await bodyOf(incoming);
    const [, key, region = "", service = ""] =
      /(\w*)\/\d{8}\/([^/]+)\/([^/]+)\//.exec(incoming.headers.authorization ?? "") ?? [];
    const record = (action: string, params: RecordedCall["params"], reply: Reply) => {
      if (key !== UNRECORDED_KEY) gateway.calls.push({ service, action, region, params, status: reply.status });
      return reply;
    };
    if (service === "eks") {
      const sent = { method: incoming.method ?? "", url: incoming.url ?? "", body: body.toString() };
      const { action, params, status, result, code } = await eks.answer({ account: gateway.account, region }, sent);
      return record(action, params, json(status, result, code ? { "x-amzn-errortype": code } : {}));
    }
    const target = incoming.headers["x-amz-target"]?.toString().split(".")[1];
    const params = target ? JSON.parse(body.toString()) : Object.fromEntries(new URLSearchParams(body.toString()));
    const reply = isCatalogue(params.Action)
      ? await askCatalogue(incoming, body.toString(), region)
      : (published(target ?? params.Action, params, region) ?? (await askMoto(incoming, body)));
    return record(target ?? params.Action ?? `${incoming.method} ${incoming.url}`, params, reply);
  }

  const server = createServer(async (incoming, response) => {
    const reply = await answer(incoming).catch((error: Error) =>
      json(400, { message: `The lab failed: ${error.stack}` }),
    );
    response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const gateway: Gateway = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls: [],
    account: "111122223333",
    stop: () => server.close().closeAllConnections(),
  };
  return gateway;
}
