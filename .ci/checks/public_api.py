"""Lists what users can name, from rustdoc's JSON.

Every item is spelled by a path that users can write, and never by where it is defined. So an item
may move to another module or crate of ours, as long as it is re-exported.

    public_api.py DOCS [--write]    checks .ci/api, or renews it
    public_api.py DOCS --print CRATE
"""

import collections
import difflib
import json
import pathlib
import re
import sys
import tomllib

# An item with several paths is listed in full under the first of these crates that has it.
FILES = {"typefence": "typefence.txt", "typefence_ui_tests": "generated.txt"}
UNSTABLE_TRAITS = {"std::Freeze", "std::UnsafeUnpin", "std::StructuralPartialEq", "std::TrivialClone"}
HIDDEN = "{hidden}"


def tagged(value):
    """The tag and the content of an enum of rustdoc's."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def is_hidden(item):
    return any("doc(hidden)" in str(attribute) for attribute in item["attrs"])


def is_public(item):
    return item["visibility"] == "public" and not is_hidden(item)


def is_exhaustive(item):
    return "non_exhaustive" not in item["attrs"]


def enclosed(opening, parts, closing):
    return f"{opening}{', '.join(parts)}{closing}" if parts else ""


class Crate:
    def __init__(self, file):
        document = json.loads(file.read_text())
        self.items = {int(number): item for number, item in document["index"].items()}
        self.root = self.items[document["root"]]
        # Numbers differ from crate to crate, but all agree on an item's kind and place of definition.
        keys = {int(number): (*it["path"], it["kind"]) for number, it in document["paths"].items()}
        # An item inside a function has no path.
        self.keys = collections.defaultdict(lambda: (HIDDEN, "local"), keys)


class Surface:
    """The items of our crates, each with the paths that users can write for it."""

    def __init__(self, docs, roots):
        self.crates = {file.stem: Crate(file) for file in docs.glob("typefence*.json")}
        self.defined = {
            key: (crate, crate.items[number])
            for name, crate in self.crates.items()
            for number, key in crate.keys.items()
            if key[0] == name and number in crate.items
        }
        self.paths = {}
        for root in roots:
            self.walk(self.crates[root], self.crates[root].root, root)

        def rank(path):
            return roots.index(path.split("::")[0]), path.count("::"), path

        self.names = {key: min(paths, key=rank) for key, paths in self.paths.items()}
        self.stand_ins = dict(self.blanket_traits())

    def walk(self, crate, module, prefix):
        for name, key in self.exports(crate, module):
            self.paths.setdefault(key, set()).add(f"{prefix}::{name}")
            if key[-1] == "module" and key in self.defined:
                self.walk(*self.defined[key], f"{prefix}::{name}")

    def exports(self, crate, module):
        for item in filter(is_public, (crate.items[number] for number in module["inner"]["module"]["items"])):
            # Only rustdoc builds this module, so no program can name it.
            if item["name"] == "manual":
                continue
            kind, inner = tagged(item["inner"])
            if kind == "use":
                key = crate.keys[inner["id"]]
                if key[0].startswith("typefence") and key[0] != "typefence_macros" and key not in self.defined:
                    sys.exit(f"{inner['source']} is re-exported, but its crate was not documented")
                yield from self.exports(*self.defined[key]) if inner["is_glob"] else [(inner["name"], key)]
            elif kind != "impl":
                yield item["name"], crate.keys[item["id"]]

    def impls(self):
        for crate in self.crates.values():
            for item in crate.items.values():
                impl = item["inner"].get("impl")
                # Losing a negative impl breaks nobody, and a blanket impl is listed where it is written.
                if impl and not (impl["is_negative"] or impl["blanket_impl"] or is_hidden(item)):
                    yield crate, impl

    def blanket_traits(self):
        """After `impl<T: Wire> Boundary for T`, users know the hidden `Wire` as `Boundary`."""
        for crate, impl in self.impls():
            public = impl["trait"] and self.names.get(crate.keys.get(impl["trait"]["id"]))
            if public and "generic" in impl["for"]:
                for bound in self.defined[crate.keys[impl["trait"]["id"]]][1]["inner"]["trait"]["bounds"]:
                    key = "trait_bound" in bound and crate.keys[bound["trait_bound"]["trait"]["id"]]
                    if key in self.defined and key not in self.names:
                        yield key, public

    def name(self, key):
        if key in self.defined:
            return self.names.get(key) or self.stand_ins.get(key, HIDDEN)
        # Another crate may move its items too.
        crate = "std" if key[0] in ("core", "alloc") else key[0]
        return f"{crate}::{key[-2]}" if len(key) > 2 else crate

    def lines(self):
        """Each line, with the path of the item that it is about."""
        for key, paths in self.paths.items():
            if key[-1] == "module" and key in self.defined:
                # Users cannot tell a re-exported module from one that re-exports the same items.
                yield from ((path, f"pub mod {path}") for path in paths)
                continue
            name = self.name(key)
            yield from ((path, f"pub use {path} = {name}") for path in paths - {name})
            if key in self.defined:
                crate, item = self.defined[key]
                yield from ((name, line) for line in Printer(self, crate).item(item, name))
        for crate, impl in self.impls():
            yield from Printer(self, crate).impl(impl)


class Printer:
    """Writes the items of one crate in something close to Rust."""

    def __init__(self, surface, crate, substitutes=None):
        self.surface, self.crate, self.substitutes = surface, crate, substitutes or {}

    def members(self, numbers):
        return [self.crate.items[number] for number in numbers]

    def item(self, item, path):
        kind, inner = tagged(item["inner"])
        if kind == "function":
            yield self.function(inner, path)
        elif kind == "struct":
            yield from self.fields(item, f"pub struct {self.generic(path, inner)}", path)
        elif kind == "enum":
            variants = self.members(inner["variants"])
            # A new variant breaks a `match`, so it must change a line.
            names = ", ".join(it["name"] for it in variants) if is_exhaustive(item) else ".."
            yield f"pub enum {self.generic(path, inner)} {{ {names} }}"
            for variant in (it for it in variants if not is_hidden(it)):
                yield from self.fields(variant, f"pub {path}::{variant['name']}", f"{path}::{variant['name']}")
        elif kind == "trait":
            yield from self.trait(inner, path)
        elif kind in ("constant", "assoc_const", "static"):
            yield f"pub {'static' if kind == 'static' else 'const'} {path}: {self.type(inner['type'])}"
        elif kind in ("type_alias", "assoc_type"):
            bounds = enclosed(": ", self.bounds(inner.get("bounds", [])), "")
            value = f" = {self.type(inner['type'])}" if inner["type"] else ""
            yield f"pub type {self.generic(path, inner)}{bounds}{value}"
        else:
            yield f"pub {kind} {path}"

    def fields(self, item, head, path):
        shape, content = tagged(tagged(item["inner"])[1]["kind"])
        fields = self.members(content["fields"] if isinstance(content, dict) else content or [])
        public = [it for it in fields if (is_public(it) or "variant" in item["inner"]) and not is_hidden(it)]
        names = ", ".join(it["name"] for it in public)
        if len(public) < len(fields) or not is_exhaustive(item):
            yield f"{head} {{ .. }}"
        else:
            yield head + (f"({names})" if shape == "tuple" else f" {{ {names} }}" if content else "")
        for field in public:
            yield f"pub {path}::{field['name']}: {self.type(field['inner']['struct_field'])}"

    def trait(self, trait, path):
        members = self.members(trait["items"])
        supertraits = sorted(set(self.supertraits(trait)))
        if HIDDEN in supertraits:
            # Users cannot implement it, so it may come to ask for more.
            yield f"pub trait {self.generic(path, trait)}: {HIDDEN}"
            yield from (f"pub trait {path}: {it}" for it in supertraits if it != HIDDEN)
        else:
            defaults = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}
            required = [it["name"] for it in members for kind, inner in it["inner"].items() if not inner[defaults[kind]]]
            bounds = enclosed(": ", supertraits, "")
            yield f"pub trait {self.generic(path, trait)}{bounds} {{ {', '.join(sorted(required))} }}"
        if trait["is_dyn_compatible"]:
            yield f"dyn {path}"
        for member in (it for it in members if not is_hidden(it)):
            yield from self.item(member, f"{path}::{member['name']}")

    def supertraits(self, trait):
        """Users rely on what a hidden supertrait implies, though they cannot name it."""
        for bound in trait["bounds"]:
            key = "trait_bound" in bound and self.crate.keys[bound["trait_bound"]["trait"]["id"]]
            if key in self.surface.defined and key not in self.surface.names:
                crate, hidden = self.surface.defined[key]
                yield HIDDEN
                yield from Printer(self.surface, crate).supertraits(hidden["inner"]["trait"])
            else:
                yield from self.bounds([bound])

    def impl(self, impl):
        target = self.type(impl["for"])
        trait = self.path(impl["trait"]) if impl["trait"] else ""
        subject = re.search(r"\btypefence\w*::[\w:]+", f"{target} {trait}")
        if not subject or HIDDEN in target + trait or trait in UNSTABLE_TRAITS:
            return
        subject = subject[0]
        if trait and self.crate.keys[impl["trait"]["id"]] in self.surface.stand_ins:
            # Its bounds and its members are as hidden as the trait.
            yield subject, f"impl {trait} for {target}"
            return
        parameters, where = self.generics(impl["generics"])
        head = f"impl{parameters} {trait}{' for ' if trait else ''}{target}{where}"
        inside = Printer(self.surface, self.crate, {"Self": target})
        if trait:
            # The trait fixes the signatures of its methods.
            types = [it for it in self.members(impl["items"]) if "assoc_type" in it["inner"]]
            types = [f"type {it['name']} = {inside.type(it['inner']['assoc_type']['type'])}" for it in types]
            yield subject, head + enclosed(" { ", sorted(types), " }")
            return
        for member in filter(is_public, self.members(impl["items"])):
            for line in inside.item(member, f"{target}::{member['name']}"):
                yield subject, f"{line} in {head}" if where else line

    def function(self, function, path):
        header = function["header"]
        qualifiers = "".join(f"{word} " for word in ("const", "async", "unsafe") if header[f"is_{word}"])
        parameters, where = self.generics(function["generics"])
        inputs = [
            Printer(self.surface, self.crate).type(ty).replace("Self", "self") if name == "self" else self.type(ty)
            for name, ty in function["sig"]["inputs"]
        ]
        return f"pub {qualifiers}fn {path}{parameters}({', '.join(inputs)}){self.output(function['sig'])}{where}"

    def output(self, signature):
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def generic(self, path, inner):
        return path + "".join(self.generics(inner["generics"]))

    def generics(self, generics):
        """The parameters and a `where` clause, which has every bound wherever it was written."""
        parameters, clauses = [], set()
        for parameter in generics["params"]:
            name, (kind, inner) = parameter["name"], tagged(parameter["kind"])
            if kind == "const":
                parameters.append(f"const {name}: {self.type(inner['type'])}")
            elif not inner.get("is_synthetic"):
                parameters.append(f"{name} = {self.type(inner['default'])}" if inner.get("default") else name)
                clauses |= {f"{name}: {it}" for it in inner.get("outlives") or self.bounds(inner.get("bounds", []))}
        for kind, inner in map(tagged, generics["where_predicates"]):
            if kind == "bound_predicate":
                clauses |= {f"{self.type(inner['type'])}: {it}" for it in self.bounds(inner["bounds"])}
            else:
                clauses |= {f"{inner['lifetime']}: {it}" for it in inner["outlives"]}
        return enclosed("<", parameters, ">"), enclosed(" where ", sorted(clauses), "")

    def bounds(self, bounds):
        def one(kind, inner):
            if kind == "trait_bound":
                return ("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"])
            return inner if kind == "outlives" else f"use<{', '.join(tagged(it)[1] for it in inner)}>"

        return sorted(one(*tagged(bound)) for bound in bounds)

    def path(self, path):
        key = self.crate.keys[path["id"]]
        if key[-1] == "type_alias" and key in self.surface.defined and key not in self.surface.names:
            crate, alias = self.surface.defined[key]
            alias = alias["inner"]["type_alias"]
            names = [parameter["name"] for parameter in alias["generics"]["params"]]
            given = path["args"]["angle_bracketed"]["args"] if path["args"] else []
            return Printer(self.surface, crate, dict(zip(names, map(self.argument, given)))).type(alias["type"])
        return self.surface.name(key) + self.arguments(path["args"])

    def arguments(self, arguments):
        if not arguments:
            return ""
        kind, inner = tagged(arguments)
        if kind == "parenthesized":
            return f"({', '.join(map(self.type, inner['inputs']))}){self.output(inner)}"
        parts = [self.argument(it) for it in inner["args"]]
        for constraint in inner["constraints"]:
            kind, value = tagged(constraint["binding"])
            text = f" = {self.argument(value)}" if kind == "equality" else f": {' + '.join(self.bounds(value))}"
            parts.append(constraint["name"] + text)
        return enclosed("<", parts, ">")

    def argument(self, argument):
        kind, inner = tagged(argument)
        return self.type(inner) if kind == "type" else inner if kind == "lifetime" else inner["expr"]

    def type(self, ty):
        kind, inner = tagged(ty)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "generic" | "primitive":
                return self.substitutes.get(inner, inner)
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                return f"&{lifetime}{'mut ' if inner['is_mutable'] else ''}{self.type(inner['type'])}"
            case "tuple":
                return f"({', '.join(map(self.type, inner))}{',' if len(inner) == 1 else ''})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {' + '.join(self.bounds(inner))}"
            case "dyn_trait":
                traits = sorted(self.path(it["trait"]) for it in inner["traits"])
                return f"dyn {' + '.join(filter(None, [*traits, inner['lifetime']]))}"
            case "function_pointer":
                return f"fn({', '.join(self.type(it) for _, it in inner['sig']['inputs'])}){self.output(inner['sig'])}"
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}{self.arguments(inner['args'])}"
        sys.exit(f"cannot print a type of the kind {kind}")


def listings(docs):
    files = {file: set() for file in FILES.values()}
    for subject, line in Surface(docs, list(FILES)).lines():
        files[FILES[subject.split("::")[0]]].add(line)
    features = tomllib.loads(pathlib.Path("Cargo.toml").read_text())["features"]
    files["typefence.txt"] |= {f"feature {name}" for name in features}
    return files


def main(docs, option=None, crate=None):
    docs, api = pathlib.Path(docs), pathlib.Path(".ci/api")
    if option == "--print":
        lines = Surface(docs, [crate]).lines()
        print(*sorted({line for _, line in lines if crate in line}), sep="\n")
        return

    files = listings(docs)
    faults = []
    for file, lines in files.items():
        if option == "--write":
            (api / file).write_text("".join(f"{line}\n" for line in sorted(lines)))
        listed = (api / file).read_text().splitlines()
        if changes := list(difflib.unified_diff(listed, sorted(lines), file, "today", n=0, lineterm="")):
            print(*changes, sep="\n")
            faults.append(f"{api / file} is out of date; renew it with --write")
    sys.exit("\n".join(faults) or 0)


main(*sys.argv[1:])
