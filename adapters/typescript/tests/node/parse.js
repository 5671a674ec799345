// Parses each line of the input with the schema that it names, and prints a line for each result.

import { readFileSync } from "node:fs";

const module = await import(process.argv[2]);

function report(issue) {
  const paths = issue.keys?.map((key) => [...issue.path, key]) ?? [issue.path];
  return paths.map((path) => ({ path, message: issue.message }));
}

for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const [name, value] = JSON.parse(line);
  const { data = null, error } = module[`${name}Schema`].safeParse(value);
  console.log(JSON.stringify({ data, issues: error?.issues.flatMap(report) ?? [] }));
}
