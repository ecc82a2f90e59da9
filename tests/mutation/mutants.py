"""mutmut's mutants of the rule files, each of which can take its function's place in the running process."""

import hashlib
import importlib
import inspect
import re
import textwrap
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import libcst as cst
from libcst import matchers
from mutmut.configuration import config
from mutmut.mutation.file_mutation import Mutation, create_mutations

# Words are not rules: a message with its parameters, and a function that only returns some.
MESSAGE = matchers.Call(func=matchers.Name("Message") | matchers.Name("Counted"))
WORDS = re.compile(r"(list\[|Iterator\[)?(Text|Message|Facts)\]?")


@dataclass
class Mutant:
    path: Path
    module: cst.Module
    owner: str  # The class of a method
    mutation: Mutation
    id: str  # Stays the same until the function is edited

    @property
    def function(self):
        return self.mutation.contained_by_top_level_function

    @property
    def name(self):
        return ".".join(filter(None, (self.owner, self.function.name.value)))

    def __str__(self):
        nodes = self.mutation.original_node, self.mutation.mutated_node
        was, now = (" ".join(self.module.code_for_node(node).split()) for node in nodes)
        return f"{self.path}:{self.mutation.source_span.start_line}: {was} => {now}"

    def install(self, functions):
        """Swaps code in place, since tables of rules hold the function itself. `functions` are by their code's id."""
        module, name = importlib.import_module(".".join(self.path.with_suffix("").parts)), self.function.name.value
        changed = self.function.deep_replace(self.mutation.original_node, self.mutation.mutated_node)
        source, scope = self.module.code_for_node(changed), dict(vars(module))
        exec(f"class {self.owner}:\n{textwrap.indent(source, '    ')}" if self.owner else source, scope)
        old, new = (
            inspect.unwrap(vars(names[self.owner])[name] if self.owner else names[name])
            for names in (vars(module), scope)
        )
        old.__defaults__, old.__kwdefaults__ = new.__defaults__, new.__kwdefaults__
        # The inner functions that it has made already become the mutant's too.
        for was, now in zip(codes_in(old.__code__), codes_in(new.__code__), strict=False):
            if (was.co_name, was.co_freevars) == (now.co_name, now.co_freevars):
                for function in functions.get(id(was), ()):
                    function.__code__ = now


def codes_in(code):
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from codes_in(inner)


def rule_files():
    return sorted(path for root in config().source_paths for path in root.rglob("*.py") if config().should_mutate(path))


def _nodes(node):
    yield node
    for child in node.children:
        yield from _nodes(child)


def mutants_of(path):
    module, mutations, _, _ = create_mutations(str(path), path.read_text())
    owners = {one: node.name.value for node in module.body if isinstance(node, cst.ClassDef) for one in node.body.body}
    in_messages = {node for message in matchers.findall(module, MESSAGE) for node in _nodes(message)}
    sources, counts = {}, Counter()
    for mutation in mutations:
        function = mutation.contained_by_top_level_function
        if not isinstance(function, cst.FunctionDef) or mutation.original_node in in_messages:
            continue
        if function.returns and WORDS.fullmatch(module.code_for_node(function.returns.annotation)):
            continue
        if function not in sources:
            sources[function] = f"{path} {owners.get(function)} {module.code_for_node(function).strip()}"
        counts[function] += 1
        digest = hashlib.sha256(sources[function].encode()).hexdigest()[:10]
        yield Mutant(path, module, owners.get(function, ""), mutation, f"{digest}-{counts[function]}")
