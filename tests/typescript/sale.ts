// A sale through the client that openapi-typescript generates, as a merchant would write it.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import createClient, { type Client } from "openapi-fetch";
import { Webhook, WebhookVerificationError } from "standardwebhooks";
import type { components, paths, webhooks } from "./schema.js";

type Event = webhooks["voucher"]["post"]["requestBody"]["content"]["application/json"];
type Delivery = { body: string; headers: Record<string, string> };

const [program = "", folder = ""] = process.argv.slice(2);
const patience = AbortSignal.timeout(120_000);

async function operator(...words: string[]): Promise<Record<string, string>> {
  const { stdout } = await promisify(execFile)(program, [...words, "--json", "--data", folder], { signal: patience });
  return JSON.parse(stdout);
}

function answerOf<Data>({ data, error }: { data?: Data; error?: unknown }): Data {
  assert.ok(data, JSON.stringify(error));
  return data;
}

const endpoint = createServer(async (request, response) => {
  const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
  endpoint.emit("delivery", { body: await text(request), headers } satisfies Delivery);
  response.end();
});

async function setWebhook(): Promise<Webhook> {
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  const address = endpoint.address();
  assert.ok(address !== null && typeof address === "object");
  const { secret = "" } = await operator("webhook", "set", "shop", `http://127.0.0.1:${address.port}/`, "--allow-private");
  return new Webhook(secret);
}

async function reportPayment(baseUrl: string, body: components["schemas"]["GenericCallback"]): Promise<void> {
  const { secret = "" } = await operator("channel", "add", "checkout", "--type", "generic");
  const now = new Date();
  const headers = {
    "webhook-id": body.trade_no,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(body.trade_no, now, JSON.stringify(body)),
  };
  const params = { path: { channel: "checkout" } };
  answerOf(await createClient<paths>({ baseUrl }).POST("/v1/callbacks/{channel}", { params, headers, body }));
}

async function stock(shop: Client<paths>): Promise<void> {
  answerOf(await shop.PUT("/v1/items/{sku}", { params: { path: { sku: "tea" } }, body: { name: "Tea", revision: 1 } }));
  const restock = { order_no: "in", kind: "restock" as const, items: [{ sku: "tea", quantity: 5 }], memo: null };
  const batch = answerOf(await shop.POST("/v1/batches", { body: { vouchers: [restock] } }));
  assert.equal(batch.results[0]?.voucher?.items[0]?.available_after, 5);
}

async function sell(baseUrl: string): Promise<void> {
  const { key } = await operator("merchant", "add", "shop", "--fee-bps", "100");
  const shop = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
  const webhook = await setWebhook();
  await stock(shop);

  const metadata = { cart: 12, buyer: { phone: null } };
  const order = answerOf(
    await shop.POST("/v1/vouchers", {
      body: { order_no: "A1", kind: "order", currency: "CNY", amount: 10000, items: [{ sku: "tea", quantity: 2 }], metadata },
    }),
  );
  assert.ok(order.seq !== undefined && order.out_trade_no !== undefined);
  assert.equal(order.metadata?.cart, 12);

  const delivered = once(endpoint, "delivery", { signal: patience });
  const payment = { out_trade_no: order.out_trade_no, trade_no: "T1", amount: 10000, currency: "CNY", gateway: "x" };
  await reportPayment(baseUrl, { type: "payment.succeeded", ...payment });
  const { body, headers }: Delivery = (await delivered)[0];
  assert.throws(() => webhook.verify(body.replace("10000", "10001"), headers), WebhookVerificationError);
  const event = webhook.verify(body, headers) as Event;
  assert.deepEqual([event.type, event.order_no, event.metadata], ["payment.succeeded", "A1", metadata]);
  assert.ok(event.data.seq > order.seq);

  answerOf(await shop.POST("/v1/vouchers", { body: { order_no: "R1", kind: "refund", ref: "A1", amount: 2000 } }));
  const balance = answerOf(await shop.GET("/v1/accounts/{name}", { params: { path: { name: "balance" } } }));
  assert.equal(balance.available, 7920);
  assert.equal(answerOf(await shop.GET("/v1/me")).withdrawable, 7920);
  const paid = answerOf(await shop.GET("/v1/orders", { params: { query: { state: "paid", descending: true } } }));
  assert.deepEqual(paid.data.map((one) => [one.order_no, one.refunded]), [["A1", 2000]]);
  const statement = answerOf(await shop.GET("/v1/statement"));
  assert.ok(typeof statement === "object");
  assert.equal(statement.data.at(-1)?.closing, 7920);
  assert.ok(answerOf(await shop.GET("/v1/checkpoint")).seq > event.data.seq);
}

await operator("init");
const server = spawn(program, ["serve", "--listen", "127.0.0.1:0", "--data", folder], { stdio: ["ignore", "pipe", "inherit"] });
const ended = once(server, "exit");
try {
  const [line] = await once(createInterface(server.stdout), "line", { signal: patience });
  await sell(String(line).match(/http:\/\/[\d.:]+\d/)?.[0] ?? assert.fail(`The server said: ${line}`));
  console.log("The generated client made a sale, and its webhook verified.");
} finally {
  endpoint.close();
  server.kill();
  await ended;
}
