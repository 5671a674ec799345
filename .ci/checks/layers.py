"""Checks the layout of the crates from their source alone.

No sibling modules may import each other in a cycle, at any depth. An import counts against the
module that defines the name, so passing it through a parent's `pub use` hides nothing. Methods and
trait impls name no path, and are not seen.
"""

import graphlib
import pathlib
import re
import sys

CRATES = ["macros/src", "engine/src", "runtime/src", "src"]
HIDDEN_API = re.compile(r"__private|typefence_runtime|typefence_engine|WIRE_TYPE")

# Comments and literals are matched whole, so that nothing inside them is read as a path.
TOKEN = re.compile(
    r"""(?P<skipped> //[^\n]* | /\*.*?\*/ | [bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
                   | [bc]?"(?:\\.|[^"\\])*" | b?'(?:\\.[^']*|[^'\\])' )
      | \$?(?:r\#)?\w+ | :: | \S""",
    re.VERBOSE | re.DOTALL,
)
MOVED = re.compile(r'#\[path = "(.+)/mod\.rs"\]\s*(?:pub )?mod (\w+);')
DEFINING = {"const", "enum", "fn", "static", "struct", "trait", "type"}


def tokens_of(file):
    """Each token with its place, and then padding so that a reader can always look ahead."""
    text, line, at = file.read_text(), 1, 0
    for match in TOKEN.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        if not match["skipped"]:
            yield match[0].removeprefix("r#"), f"{file}:{line}"
    yield from [("", "")] * 4


def read_paths(words, at, prefix=()):
    """Reads a path or a `use` tree. Gives each path with the name that it binds, and the end."""
    if words[at] == "{":
        paths, at = [], at + 1
        while words[at] not in ("}", ""):
            inner, at = read_paths(words, at, prefix)
            paths += inner
            at += words[at] == ","
        return paths, at + 1
    path = prefix if words[at] == "self" and prefix else (*prefix, words[at])
    if words[at + 1] == "::" and words[at + 2] != "<":
        return read_paths(words, at + 2, path)
    if words[at + 1] == "as":
        return [(path, words[at + 2])], at + 3
    return [(path, path[-1])], at + 1


class Module:
    def __init__(self, parent, name, folder):
        self.parent, self.folder = parent, folder
        self.path = (*parent.path, name) if parent else ()
        self.root = parent.root if parent else self
        self.children, self.imports, self.globs, self.defined = {}, {}, [], set()
        self.mentions = []
        # The folder of each child that has a `#[path]`.
        self.moved = {}
        # Only the root has these, since that is where `#[macro_export]` puts a macro.
        self.exported_macros = {}

    def read_file(self, file):
        self.moved = {name: file.parent / folder for folder, name in MOVED.findall(file.read_text())}
        self.read(*zip(*tokens_of(file)), 0)

    def read(self, words, places, at):
        """Reads up to the brace or the end of file that closes this module."""
        depth = 0
        while words[at] and (words[at] != "}" or depth):
            word, following = words[at], words[at + 1]
            if word == "mod" and words[at + 2] in (";", "{"):
                at = self.read_child(words, places, at)
            elif word == "use" and following != "<":
                paths, end = read_paths(words, at + 1)
                self.mentions += [(path, places[at]) for path, _ in paths]
                self.globs += [path[:-1] for path, name in paths if name == "*"]
                self.imports |= {name: path for path, name in paths if name not in self.imports}
                at = end
            elif following == "::" and re.match(r"[$\w]", word) and words[at - 1] not in ("::", "in", "#"):
                paths, end = read_paths(words, at)
                self.mentions += [(path, places[at]) for path, _ in paths]
                at = end
            else:
                if word in DEFINING and not depth:
                    self.defined.add(following)
                elif word == "macro_rules" and "macro_export" in words[max(at - 20, 0) : at]:
                    self.root.exported_macros[words[at + 2]] = self
                depth += (word == "{") - (word == "}")
                at += 1
        return at + 1

    def read_child(self, words, places, at):
        name = words[at + 1]
        child = self.children[name] = Module(self, name, self.moved.get(name, self.folder / name))
        if words[at + 2] == "{":
            return child.read(words, places, at + 3)
        file = self.folder / f"{name}.rs"
        child.read_file(file if file.exists() else child.folder / "mod.rs")
        return at + 3

    def find(self, name, seen):
        """The module that `name` is or that defines it, and whether it is the module itself."""
        if (self, name) in seen:
            return None
        seen = seen | {(self, name)}
        if name in self.children:
            return self.children[name], True
        if name in self.defined:
            return self, False
        if name in self.exported_macros:
            return self.exported_macros[name], False
        if name in self.imports:
            return self.resolve(self.imports[name], seen)
        globbed = filter(None, (self.resolve(glob, seen) for glob in self.globs))
        return next(filter(None, (module.find(name, seen) for module, is_module in globbed if is_module)), None)

    def resolve(self, path, seen=frozenset()):
        """As `find`, for a path written in this module. A path to another crate gives `None`."""
        found = self, True
        for segment in path:
            if not found or not found[1] or segment == "*":
                break
            module = found[0]
            relative = {"crate": self.root, "$crate": self.root, "self": module, "super": module.parent}.get(segment)
            found = (relative, True) if relative else module.find(segment, seen)
            # A macro may have defined the name.
            if not found and module is not self and segment not in module.imports and not module.globs:
                found = module, False
        return found

    def descendants(self):
        yield self
        for child in self.children.values():
            yield from child.descendants()


def sibling_imports(root):
    """For each module, the siblings that it or anything inside it names, with one such place."""
    edges = {}
    for module in root.descendants():
        for path, place in module.mentions:
            # A `$crate` path is resolved where the macro is used, which is often another crate.
            found = path[0] != "$crate" and module.resolve(path)
            for depth, (ours, theirs) in enumerate(zip(module.path, found[0].path if found else ()), 1):
                if ours != theirs:
                    edges.setdefault(module.path[:depth], {}).setdefault(found[0].path[:depth], place)
                    break
    return edges


def cycles(folder):
    root = Module(None, "", folder)
    root.read_file(folder / "lib.rs")
    edges = sibling_imports(root)
    # Short cycles are the easiest to act on, so pairs are reported first.
    found = [[a, b, a] for a in edges for b in edges[a] if a < b and a in edges.get(b, {})]
    while True:
        for cycle in found:
            steps = [f"\n  {'::'.join(a)} uses {'::'.join(b)} at {edges[a].pop(b)}" for a, b in zip(cycle, cycle[1:])]
            yield f"{folder} has an import cycle:{''.join(steps)}"
        try:
            return graphlib.TopologicalSorter(edges).prepare()
        except graphlib.CycleError as error:
            found = [error.args[1][::-1]]


def faults():
    for folder in filter(pathlib.Path.exists, map(pathlib.Path, CRATES)):
        yield from cycles(folder)

    for file in sorted(set(pathlib.Path("src").rglob("*.rs")) - {pathlib.Path("src/lib.rs")}):
        if names := sorted(set(HIDDEN_API.findall(file.read_text()))):
            yield f"{file} uses hidden API: {', '.join(names)}"


sys.exit("\n".join(faults()) or 0)
