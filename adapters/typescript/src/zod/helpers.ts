// A module holds a copy of each of these functions that it needs. A function has no blank line
// in it, and names no global type, which a user's type could hide.

import * as z from "zod";

/** Trims what Unicode calls white space, which is not quite what JavaScript trims. */
function trim() {
  return z.overwrite((text: string) => {
    const kept = /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text);
    return kept?.[0] ?? "";
  });
}

function lowercase() {
  return z.overwrite((text: string) => changeCase(text, (letter) => letter.toLowerCase()));
}

function uppercase() {
  return z.overwrite((text: string) => changeCase(text, (letter) => letter.toUpperCase()));
}

/** Counts code points, so that an emoji is one character. */
function minLength(min: number, error = `must be at least ${min} characters long`) {
  return z.refine<string>((text) => [...text].length >= min, error);
}

/** Counts code points, so that an emoji is one character. */
function maxLength(max: number, error = `must be at most ${max} characters long`) {
  return z.refine<string>((text) => [...text].length <= max, error);
}

function minEntries(min: number, error = `must have at least ${min} entries`) {
  return z.refine<object>((map) => Object.keys(map).length >= min, error);
}

function maxEntries(max: number, error = `must have at most ${max} entries`) {
  return z.refine<object>((map) => Object.keys(map).length <= max, error);
}

function unique(error = "must not repeat an item") {
  const sortKeys = (_: string, value: unknown) =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const differ = (items: unknown[]) =>
    new Set(items.map((item) => JSON.stringify(item, sortKeys))).size === items.length;
  return z.refine<unknown[]>(differ, error);
}

/** The server writes a secret as this mask, and so never takes the mask for one. */
function unmasked() {
  return z.refine<unknown>((value) => value !== "**********", "must be the secret, not its mask");
}

/** The options of a refinement that runs only if the value has passed all before it. */
function onceValid(error: string) {
  return { error, when: ({ issues }: z.core.ParsePayload) => issues.length === 0 };
}

function utf8Bytes(text: string) {
  return new TextEncoder().encode(text).length;
}

function decodedBytes(base64: string) {
  return Math.floor((base64.replace(/={1,2}$/, "").length * 3) / 4);
}

/** An integer that may pass 2^53, where `z.int()` ends. */
function wideInt() {
  return z.number().refine(Number.isInteger, "must be an integer");
}

function float32() {
  return z.number().refine((value) => Math.abs(value) <= 3.4028235e38, "is too large");
}

function decimal(error = "must be a decimal number") {
  const isDecimal = (text: string) => /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text);
  return z.union([z.string(), z.number()], error).refine((value) => isDecimal(`${value}`), error);
}

/** A decimal as an exact count of 10^-28, which is the least that the server holds. */
function units(value: string | number) {
  const [mantissa = "", exponent = "0"] = `${value}`.split(/e/i);
  const [whole = "", fraction = ""] = mantissa.split(".");
  const shift = Math.min(Math.max(Number(exponent) - fraction.length + 28, -400), 400);
  const digits = BigInt(whole + fraction);
  return shift < 0 ? digits / 10n ** BigInt(-shift) : digits * 10n ** BigInt(shift);
}

function character(error = "must be a single character") {
  return z.string().regex(/^.$/su, error);
}

function base64(error = "must be base64 with padding") {
  const pattern = /^[A-Za-z0-9+/]*(?:[AQgw]==|[AEIMQUYcgkosw048]=)?$/;
  return z.string().refine((text) => text.length % 4 === 0 && pattern.test(text), error);
}

/** The server also refuses lookaround, backreferences and very large expressions. */
function regex(error = "must be a regular expression") {
  return z.string().refine((text) => succeeds(() => new RegExp(text, "u")), error);
}

function email(error = "must be an e-mail address") {
  return z.string().refine((text) => isMailbox(text), error);
}

/** The server also refuses invisible characters, and a domain that IDNA does not allow. */
function idnEmail(error = "must be an e-mail address") {
  const isShort = (text: string) =>
    utf8Bytes(text) <= 254 && utf8Bytes(text.slice(0, text.lastIndexOf("@"))) <= 64;
  const inAscii = (text: string) => text.replace(/[^\p{ASCII}\p{White_Space}]/gu, "a");
  return z.string().refine((text) => isShort(text) && isMailbox(inAscii(text)), error);
}

/** An RFC 5321 mailbox in ASCII. Its local part may be quoted, and its host needs no dot. */
function isMailbox(text: string) {
  const atoms = /^[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
  const quoted = /^"(?:[ !#-[\]-~]|\\[!-~])*"$/;
  const label = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i;
  const [, local = "", host = ""] = /^(.{1,64})@([^@]+)$/.exec(text) ?? [];
  const [, v4, v6] = /^\[(?:([\d.]+)|IPv6:(.+))\]$/i.exec(host) ?? [];
  const isAddress = (v4 ? z.ipv4() : z.ipv6()).safeParse(v4 ?? v6).success;
  const isHost = isAddress || host.split(".").every((part) => label.test(part));
  return text.length <= 254 && (atoms.test(local) || quoted.test(local)) && isHost;
}

function httpUrl(error = "must be an http or https URL") {
  return z.string().refine((text) => /^https?:/i.test(text) && isUrl(text), error);
}

function fileUrl(error = "must be a file URL") {
  return z.string().refine((text) => /^file:/i.test(text) && isUrl(text), error);
}

function url(error = "must be an absolute URL") {
  return z.string().refine((text) => isUrl(text), error);
}

/** A browser mends what the server refuses, such as a space, a backslash or a missing `//`. */
function isUrl(text: string) {
  const isMistyped = /[\p{White_Space}\p{Cc}]|^[^?#]*\\/u.test(text);
  if (isMistyped || !succeeds(() => new URL(text))) return false;
  const { protocol, hostname } = new URL(text);
  const host = /^[^:]+:\/\/(?:[^/?#]*@)?([^/?#:]*)/.exec(text)?.[1] ?? "";
  if (/[^!-~]/.test(host)) return false;
  if (protocol === "file:") return /^file:\/(?!\/(?:[?#]|$))/i.test(text);
  if (!/^(?:https?|wss?|ftp):$/.test(protocol)) return true;
  return /^\d+\.\d+\.\d+\.\d+$/.test(hostname) ? host === hostname : host !== "";
}

function succeeds(attempt: () => unknown) {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

function ip(error = "must be an IP address") {
  const isIp = (text: string) => (text.includes(":") ? z.ipv6() : z.ipv4()).safeParse(text).success;
  return z.string().refine(isIp, error);
}

function socketV4(error = "must be an IPv4 address and a port") {
  return z.string().refine((text) => !text.startsWith("[") && isSocket(text), error);
}

function socketV6(error = "must be an IPv6 address and a port") {
  return z.string().refine((text) => text.startsWith("[") && isSocket(text), error);
}

function socket(error = "must be an IP address and a port") {
  return z.string().refine((text) => isSocket(text), error);
}

function isSocket(text: string) {
  const [, v4, v6, port] = /^(?:([\d.]+)|\[([^%\]]+)(?:%\d+)?\]):(\d+)$/.exec(text) ?? [];
  return (v4 ? z.ipv4() : z.ipv6()).safeParse(v4 ?? v6).success && Number(port) <= 65535;
}

/** RFC 3339, in which `T` and `Z` may be lower case, and a day may end in a leap second. */
function timestamp(error = "must be a date and time with an offset") {
  const pattern = /^(.{10}T\d\d:\d\d:)(\d\d)(?:\.\d+)?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
  const isTimestamp = (text: string) => {
    const [, minute, second, offset] = pattern.exec(text.toUpperCase()) ?? [];
    if (!isDateTime(`${minute}00`)) return false;
    const endsDay = new Date(`${minute}00${offset}`).toISOString().includes("T23:59");
    return Number(second) <= (endsDay ? 60 : 59);
  };
  return z.string().refine(isTimestamp, error);
}

function dateTime(error = "must be a date and time with no offset") {
  return z.string().refine((text) => isDateTime(text), error);
}

function time(error = "must be a time with no offset") {
  return z.string().refine((text) => isDateTime(`1970-01-01T${text}`), error);
}

function isDateTime(text: string) {
  const date = /^(.{10})T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?$/i.exec(text)?.[1];
  return z.iso.date().safeParse(date).success;
}

/** A date, a time or both as a count of nanoseconds, which a `Date` would round. */
function instant(text: string) {
  const pattern = /^(\d{4}-\d\d-\d\d)?T?(?:(\d\d:\d\d)(?::(\d\d))?(?:\.(\d+))?)?(.+)?$/;
  const [, date = "1970-01-01", minute = "00:00", second = "0", fraction = "", offset = "Z"] =
    pattern.exec(text.toUpperCase()) ?? [];
  const seconds = Date.parse(`${date}T${minute}${offset}`) / 1000 + Math.min(Number(second), 59);
  return BigInt(seconds) * 1_000_000_000n + BigInt(fraction.padEnd(9, "0").slice(0, 9));
}

function duration(error = "must be a duration, such as PT1H30M") {
  return z.string().refine((text) => isDuration(text), error);
}

function signedDuration(error = "must be a duration, such as PT1H30M") {
  return z.string().refine((text) => isDuration(text.replace(/^-/, "")), error);
}

/** ISO 8601 without months and years, which have no fixed length. */
function isDuration(text: string) {
  return /^P(?=.)(?:\d+W|(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?)$/.test(text);
}

function nanoseconds(text: string) {
  const part = (unit: string) => BigInt(new RegExp(`(\\d+)(?:\\.\\d+)?${unit}`).exec(text)?.[1] ?? 0);
  const hours = (part("W") * 7n + part("D")) * 24n + part("H");
  const seconds = (hours * 60n + part("M")) * 60n + part("S");
  const fraction = /\.(\d{1,9})/.exec(text)?.[1] ?? "";
  const length = seconds * 1_000_000_000n + BigInt(fraction.padEnd(9, "0"));
  return text.startsWith("-") ? -length : length;
}

/** A field is set unless it is absent, null, false, empty or blank. */
function isSet(value: unknown) {
  if (typeof value === "string") return /\P{White_Space}/u.test(value);
  if (typeof value === "object" && value !== null) return Object.keys(value).length > 0;
  return value != null && value !== false;
}

function count(conditions: boolean[]) {
  return conditions.filter(Boolean).length;
}

/** Gives a field's own message in place of those of its type. */
function worded<Schema extends z.ZodType>(message: string, schema: Schema) {
  return reader<z.output<Schema>, z.input<Schema>>((value, context) => {
    const { data, error } = schema.safeParse(value);
    const issue = error?.issues[0];
    if (issue) context.addIssue(issue.code === "invalid_type" ? { ...issue } : message);
    return data;
  });
}

/** One of the names, or an alias of one. */
function aliased<const Name extends string>(names: Name[], aliases: { [alias: string]: Name }) {
  return reader<Name, Name>((value, context) =>
    parseAt([], z.literal(names), (typeof value === "string" && own(aliases, value)) || value, context),
  );
}

/** One of the names or an alias of one, in any case. */
function anyCase<const Name extends string>(names: Name[], aliases?: { [alias: string]: Name }) {
  const fold = (text: string) => changeCase(text, (letter) => letter.toLowerCase());
  const spellings = [...names.map((name) => [name, name]), ...Object.entries(aliases ?? {})];
  return reader<Name, Name>((value, context) => {
    const isLike = (text = "") => typeof value === "string" && fold(text) === fold(value);
    const [, name = value] = spellings.find(([text]) => isLike(text)) ?? [];
    return parseAt([], z.literal(names), name, context);
  });
}

/** Changes one character at a time, and never from outside ASCII into it. */
function changeCase(text: string, convert: (letter: string) => string) {
  const hasAscii = (letters: string) => [...letters].some((letter) => letter < "\x80");
  const isSafe = (letter: string) => hasAscii(letter) || !hasAscii(convert(letter));
  return [...text].map((letter) => (isSafe(letter) ? convert(letter) : letter)).join("");
}

/** Reads a value by the first case that applies to it, so that its issues keep their paths. */
function match<Cases extends { applies: (value: unknown) => boolean; schema: z.ZodType }[]>(
  cases: [...Cases],
) {
  type Schema = Cases[number]["schema"];
  return reader<z.output<Schema>, z.input<Schema>>((value, context) => {
    const chosen = cases.find(({ applies }) => applies(value));
    return parseAt([], chosen?.schema ?? z.never(), value, context);
  });
}

function ifTag<Schema>(key: string, tags: unknown[], schema: Schema) {
  return { applies: (value: unknown) => tags.includes(own(value, key)), schema };
}

function ifAnyKey<Schema>(keys: string[], schema: Schema) {
  return { applies: (value: unknown) => hasAnyKey(value, keys), schema };
}

function ifNull<Schema>(keys: string[], schema: Schema) {
  return { applies: (value: unknown) => keys.some((key) => own(value, key) === null), schema };
}

function ifText<Schema>(schema: Schema) {
  return { applies: (value: unknown) => typeof value === "string", schema };
}

function otherwise<Schema>(schema: Schema) {
  return { applies: () => true, schema };
}

function unknownTag(key: string, tags: (string | number | boolean)[]) {
  return reader<never, never>((value, context) =>
    isObject(value)
      ? parseAt([key], z.literal(tags), own(value, key), context)
      : parseAt([], z.object({}), value, context),
  );
}

function unknownVariant(names: string[]) {
  return z.never(`must name one of the variants ${names.join(", ")}`);
}

function unknownName(withData: string[]) {
  return z.string().refine((name) => !withData.includes(name), "must be an object with its data");
}

function unknownEntry(known: string[]) {
  const isEntry = (value: unknown) =>
    isObject(value) && Object.keys(value).length === 1 && !hasAnyKey(value, known);
  return z.custom<{ [key: string]: unknown }>(isEntry, "must be a name, or an object with one key");
}

/**
 * Takes a value that fits any option. It stays as it is, as a default could make it fit another.
 * If `keys` are given, only they tell which option is nearest, as the others are in every option.
 */
function untagged<Options extends z.ZodType[]>(options: [...Options], keys?: string[]) {
  const tells = ([key]: unknown[]) => !keys || key === undefined || keys.includes(String(key));
  const faults = (issues: z.core.$ZodIssue[]) => pathsOf(issues).filter(tells).length;
  return reader<z.input<Options[number]>, z.input<Options[number]>>((value, context) => {
    const near = [];
    for (const option of options) {
      const issues = option.safeParse(value).error?.issues;
      if (!issues) return value;
      if (issues.some((issue) => isOfOtherType(value, issue))) continue;
      const misfits = faults(issues.filter((issue) => isMisfit(value, issue)));
      near.push({ issues, misfits, total: faults(issues) });
    }
    // The issues are those of the option with the fewest unknown and missing keys, unless two tie.
    const [best, next] = near.sort((a, b) => a.misfits - b.misfits || a.total - b.total);
    if (best && !(best.misfits > 0 && best.misfits === next?.misfits && best.total === next.total)) {
      for (const issue of best.issues) context.addIssue({ ...issue });
    } else {
      context.addIssue({ code: "invalid_union", errors: [], message: "must fit one of its variants" });
    }
    return value;
  });
}

function isOfOtherType(value: unknown, issue: z.core.$ZodIssue) {
  if (issue.path.length > 0) return false;
  if (issue.code === "invalid_value") return typeof value !== typeof issue.values[0];
  return issue.code === "invalid_type" || issue.code === "invalid_union";
}

/** Whether the issue is that the value itself has an unknown key, or lacks one. */
function isMisfit(value: unknown, issue: z.core.$ZodIssue) {
  if (issue.code === "unrecognized_keys") return issue.path.length === 0;
  if (issue.path.length !== 1 || !isObject(value)) return false;
  const isRefused = issue.code === "invalid_type" && issue.expected === "never";
  return isRefused || !hasAnyKey(value, issue.path.map(String));
}

/**
 * Checks a change as a whole value. It stays as it is, as a default would reset what it does not
 * name. A null that is no value takes its key out. If `keys` are given, only they may go at the top.
 */
function change<Schema extends z.ZodType>(schema: Schema, keys?: string[]) {
  const mayGo = (path: unknown[]) => !keys || path.length > 1 || keys.includes(String(path[0]));
  return reader<$Change<z.input<Schema>>, $Change<z.input<Schema>>>((value, context) => {
    const issuesOf = (whole: unknown): z.core.$ZodIssue[] => {
      const issues = schema.safeParse(whole).error?.issues ?? [];
      const paths = pathsOf(issues).filter(mayGo);
      const next = paths.reduce((left, path) => withoutNull(left, path), whole);
      return Object.is(next, whole) ? issues : issuesOf(next);
    };
    for (const issue of issuesOf(value)) context.addIssue({ ...issue });
    return value;
  });
}

/** The value without the null at this path, or the value itself if no object has one there. */
function withoutNull(value: unknown, [key, ...path]: (string | number | symbol)[]): unknown {
  if (!isObject(value) || typeof key !== "string") return value;
  const { [key]: inner, ...others } = value;
  if (inner === null) return others;
  const changed = withoutNull(inner, path);
  return Object.is(changed, inner) ? value : { ...others, [key]: changed };
}

/** Zod reports all the unknown keys of an object as one issue. */
function pathsOf(issues: z.core.$ZodIssue[]) {
  return issues.flatMap(({ path, ...issue }) =>
    issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...path, key]) : [path],
  );
}

/** Reads each alias as the key that it stands for. An issue's path has the key that was sent. */
function withAliases<Schema extends z.ZodType>(aliases: { [key: string]: string }, schema: Schema) {
  return reader<z.output<Schema>, z.input<Schema>>((value, context) => {
    if (!isObject(value)) return parseAt([], schema, value, context);
    const sent = new Map<unknown, string>();
    for (const key of Object.keys(value).filter((key) => value[key] !== undefined)) {
      const name = own(aliases, key) ?? key;
      if (sent.has(name)) parseAt([key], z.never("is sent twice"), key, context);
      else sent.set(name, key);
    }
    const renamed = Object.fromEntries([...sent].map(([name, key]) => [name, value[key]]));
    const { data, error } = schema.safeParse(renamed);
    for (const issue of error?.issues ?? []) {
      const path = issue.path.map((key, depth) => (depth === 0 && sent.get(key)) || key);
      context.addIssue({ ...issue, path });
    }
    return data;
  });
}

/** Reads the keys that the object does not declare as a map. */
function withRest<Item, ItemInput, Schema extends z.ZodObject>(
  rest: z.ZodType<{ [key: string]: Item }, { [key: string]: ItemInput }>,
  schema: Schema,
) {
  type Open<Fields, Other> = Fields & { [key: string]: Other | Fields[keyof Fields] };
  const declared = ownKeys(schema);
  return reader<Open<z.output<Schema>, Item>, Open<z.input<Schema>, ItemInput>>((value, context) => {
    const fields = parseAt([], declared, value, context);
    const entries = isObject(value) ? Object.entries(value) : [];
    const others = entries.filter(([key]) => !own(schema.shape, key));
    return { ...fields, ...parseAt([], rest, Object.fromEntries(others), context) };
  });
}

/** Zod would find `constructor` on the prototype of any object, and would drop `__proto__`. */
function ownKeys<Schema extends z.ZodObject>(schema: Schema) {
  const proto = own(schema.shape, "__proto__") as z.ZodType | undefined;
  return reader<z.output<Schema>, z.input<Schema>>((value, context) => {
    if (!isObject(value)) return parseAt([], schema, value, context);
    const fields = parseAt([], schema, Object.assign(Object.create(null), value), context);
    const item = proto && parseAt(["__proto__"], proto, own(value, "__proto__"), context);
    return item === undefined ? fields : { ...fields, ["__proto__"]: item };
  });
}

/** A map whose keys are some of an enum's names. */
function enumRecord<Key extends string, Schema extends z.ZodType>(key: z.ZodType<Key>, item: Schema) {
  type Some<Item> = { [key in Key]?: Item };
  return record(key, item) as z.ZodType as z.ZodType<Some<z.output<Schema>>, Some<z.input<Schema>>>;
}

/** Unlike `z.record`, it keeps `__proto__`, and refuses two keys that are one once normalized. */
function record<Schema extends z.ZodType>(key: z.ZodType, item: Schema) {
  type All<Item> = { [key: string]: Item };
  return reader<All<z.output<Schema>>, All<z.input<Schema>>>((value, context) => {
    if (!isObject(value)) return parseAt([], z.object({}), value, context);
    const entries = new Map<unknown, unknown>();
    for (const [sent, inner] of Object.entries(value)) {
      if (inner === undefined) continue;
      const name = parseAt([sent], key, sent, context) ?? sent;
      if (entries.has(name)) parseAt([sent], z.never("is sent twice"), sent, context);
      entries.set(name, parseAt([sent], item, inner, context));
    }
    return Object.fromEntries(entries);
  });
}

/** The key of a map is text, even if it stands for an integer. */
function integerKey(schema: z.ZodType) {
  return z.string().superRefine((text, context) => {
    if (/^(?:0|-?[1-9]\d*)$/.test(text)) parseAt([], schema, Number(text), context);
    else context.addIssue("must be an integer");
  });
}

/** A schema that a function implements. */
function reader<Output, Input>(read: (value: unknown, context: z.RefinementCtx) => unknown) {
  return z.unknown().transform(read) as z.ZodType as z.ZodType<Output, Input>;
}

/** Parses one part of a value, and reports its issues under its path. */
function parseAt<Output>(
  path: string[],
  schema: z.ZodType<Output>,
  value: unknown,
  context: z.RefinementCtx,
) {
  const { data, error } = schema.safeParse(value);
  for (const issue of error?.issues ?? []) {
    context.addIssue({ ...issue, path: [...path, ...issue.path] });
  }
  return data;
}

function hasAnyKey(value: unknown, keys: string[]) {
  return keys.some((key) => own(value, key) !== undefined);
}

/** What an object itself holds under the key, and not its prototype. */
function own(value: unknown, key: string) {
  return isObject(value) && Object.prototype.hasOwnProperty.call(value, key) ? value[key] : undefined;
}

function isObject(value: unknown): value is { [key: string]: unknown } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
