// Checks an order as a form would, and posts it. The argument is the service's address.

import * as z from "zod";

import { type DetailsInput, DetailsSchema, type Order } from "./api.js";

declare const process: { argv: string[] };

async function place(service: string, details: DetailsInput) {
  const { data, error } = DetailsSchema.safeParse(details);
  if (error) {
    console.log("The order was not sent:");
    for (const { path, message } of error.issues) {
      console.log(`- ${z.core.toDotPath(path)}: ${message}`);
    }
    return;
  }
  const response = await fetch(`${service}/orders`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(data),
  });
  if (!response.ok) throw new Error(await response.text());
  const order: Order = await response.json();
  console.log(`Placed order ${order.id}, of ${order.total}.`);
}

const service = process.argv[2] ?? "http://localhost:8080";
const tea = { sku: "TEA-1", quantity: 3, unit_cents: 250 };
const details: DetailsInput = {
  customer: "ada@shop.example",
  lines: [tea],
  delivery: { kind: "post", address: "1 High Street, Ely", country: "GB" },
};

await place(service, { ...details, lines: [{ ...tea, quantity: 0 }], status: "shipped" });
await place(service, details);
