#!/usr/bin/env python3
"""Fails if files of the library import each other in a circle, or against its layers.

A file imports another if a `use` or any other path in it leads there, through any re-exports.
Comments and code under `#[cfg(test)]` don't count. A method call names no file, so it isn't seen.
"""

import graphlib
import re
import sys
from pathlib import Path

PHASES = {"admit", "field", "launch", "anticipate", "contacts", "solver", "overlap", "sleep", "impacts", "finish"}
# Who may import these, besides their own files.
IMPORTERS = {"step": {"world"}, "state": {"step", "world"}}

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL
)
TEST_ONLY = re.compile(r"#\[cfg\(test\)\][^;{},]*([;{])")
VISIBILITY = re.compile(r"\bpub\s*\([^)]*\)")
USE = re.compile(r"\buse\s+([^;<]+);")
PATH = re.compile(r"\b\w+(?:::\w+)+")
ITEM = re.compile(r"\b(?:struct|enum|trait|type|fn|const(?! fn)|static|macro_rules!)\s+(\w+)")
WORD = re.compile(r"\w+")
TYPE_NAME = re.compile(r"\b(?!(?:Self|Option|Some|None)\b)[A-Z][a-z]\w*")


def end_of_group(code, start):
    """The index after the bracket that closes the one at `start`."""
    depth = 0
    for at in range(start, len(code)):
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if depth == 0:
            return at + 1
    raise ValueError("a bracket is never closed")


def read_code(file):
    code = VISIBILITY.sub("pub", NOT_CODE.sub(" ", file.read_text()))
    while test := TEST_ONLY.search(code):
        end = test.end() if test[1] == ";" else end_of_group(code, test.start(1))
        code = code[: test.start()] + code[end:]
    return code


def split_top_level(code):
    """The code outside all brackets, and the arguments of the macros that are called there."""
    outside, arguments = "", ""
    while bracket := re.search(r"[(\[{]", code):
        end = end_of_group(code, bracket.start())
        outside += code[: bracket.start()]
        if outside.rstrip().endswith("!"):
            arguments += code[bracket.start() : end]
        outside, code = outside + " ; ", code[end:]
    return outside + code, arguments


def flatten(tree):
    """The name and path of each leaf of a `use`."""
    prefixes, path, alias = [()], (), None
    tokens = iter(re.findall(r"\w+|[{},*]", tree) + [","])
    for token in tokens:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                whole = prefixes[-1] + (() if path == ("self",) else path)
                yield alias or whole[-1], whole
            path, alias = (), None
            if token == "}":
                prefixes.pop()
        elif token == "as":
            alias = next(tokens)
        else:
            path += (token,)


class Module:
    def __init__(self, file, parent=None, path=()):
        self.file, self.parent, self.path = file, parent, path
        self.root = parent.root if parent else self
        code = read_code(file)
        self.uses = [leaf for tree in USE.findall(code) for leaf in flatten(tree)]
        code = USE.sub("", code)
        self.paths = [tuple(path.split("::")) for path in PATH.findall(code)]
        self.words = set(WORD.findall(code))
        outside, arguments = split_top_level(code)
        self.items = set(ITEM.findall(outside))
        self.macro_arguments = set(TYPE_NAME.findall(arguments))
        folder = file.parent if file.stem in ("lib", "mod") else file.with_suffix("")
        self.children = {}
        for name in re.findall(r"\bmod (\w+);", code):
            child = folder / f"{name}.rs"
            child = child if child.exists() else folder / name / "mod.rs"
            self.children[name] = Module(child, self, path + (name,))

    def walk(self):
        yield self
        for child in self.children.values():
            yield from child.walk()

    def look_up(self, name, seen):
        """What a name means here: pairs of a module and a name in it, or `None` for the module.

        There may be two, as a module and a function can share a name. What comes from another
        crate is `(None, name)`.
        """
        if (self, name) in seen:
            return set()
        seen = seen | {(self, name)}
        found = {(self, name)} if name in self.items else set()
        if name in self.children:
            found.add((self.children[name], None))
        for alias, path in self.uses:
            if alias == name:
                found |= self.resolve(path, seen) or {(None, name)}
        if found:
            return found
        for module in self.globs(seen):
            found |= module.look_up(name, seen)
        # A macro may have defined a type that it was given the name of.
        return found or ({(self, name)} if name in self.macro_arguments else set())

    def globs(self, seen=frozenset()):
        if (self, "*") in seen:
            return []
        paths = [path[:-1] for alias, path in self.uses if alias == "*"]
        found = [target for path in paths for target in self.resolve(path, seen | {(self, "*")})]
        return [module for module, name in found if name is None]

    def resolve(self, path, seen=frozenset()):
        found = {(self, None)}
        for segment in path:
            modules = [module for module, name in found if name is None]
            if not modules:
                break  # The rest is a variant or a method.
            found = set()
            for module in modules:
                relative = {"crate": module.root, "super": module.parent, "self": module}
                if segment in relative:
                    found.add((relative[segment], None))
                else:
                    found |= module.look_up(segment, seen)
        return found

    def imports(self):
        """The other modules that it imports, each with one of the names that it takes."""
        found = set()
        for path in [path for alias, path in self.uses if alias != "*"] + self.paths:
            targets = self.resolve(path)
            if not targets and path[0] in ("crate", "super", "self"):
                sys.exit(f"{self.file}: can't find what defines {'::'.join(path)}")
            # Of a module and a function with one name, a bare path takes the function.
            found |= {target for target in targets if target[1]} or targets
        if self.globs():
            found |= {target for word in self.words for target in self.look_up(word, frozenset())
                      if target[1]}
        found = [(module, name or "the module") for module, name in found if module]
        return {module: name for module, name in sorted(found, key=lambda target: target[1])
                if module is not self}


def phase(module):
    is_phase = module.path[:1] == ("step",) and PHASES.intersection(module.path[1:2])
    return module.path[1] if is_phase else None


def broken_rule(importer, imported):
    if phase(importer) and phase(imported) and phase(importer) != phase(imported):
        return "no phase of the step imports another"
    own, other = (module.path[0] if module.path else "lib" for module in (importer, imported))
    if other in IMPORTERS and own != other and own not in IMPORTERS[other]:
        return f"{other} is only for {' and '.join(sorted(IMPORTERS[other]))}"
    return None


def faults(source):
    graph = {module: module.imports() for module in Module(source / "lib.rs").walk()}

    def describe(importer, imported):
        return f"{importer.file} imports {graph[importer][imported]} from {imported.file}"

    # A rule about a name that has gone could never fail.
    layers = {(name,) for name in IMPORTERS} | {("step", name) for name in PHASES}
    for path in sorted(layers - {module.path for module in graph}):
        yield f"there is no module {'::'.join(path)}: bring the rules in this script up to date"
    for importer, imports in graph.items():
        for imported in imports:
            if rule := broken_rule(importer, imported):
                yield f"{describe(importer, imported)}, but {rule}"
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            links = list(zip(circle, circle[1:]))
            yield "\n    ".join(["a circle of imports:"] + [describe(*link) for link in links])
            del graph[circle[0]][circle[1]]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1] if sys.argv[1:] else "src"))) or None)
