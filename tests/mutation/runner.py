"""A pytest plugin that learns which tests reach which line, and then tries mutants against those.

`mutmut run` starts pytest for every mutant. Here the tests are collected once, and a mutant costs a fork.
Every limit is on processor time, so a busy machine kills no mutant.
"""

import gc
import inspect
import mmap
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

from tests.mutation.mutants import codes_in

SLOW_TEST = 0.3  # Seconds. A slower test is left out.
ENDLESS = 3  # A mutant that makes one test take so long is killed.
MOST_MEMORY = 4 << 30
# Random games and pages would kill more, but slowly and without naming the rule.
NOT_THROUGH = ("/autoplay.py", "/demo.py", "/sparing.py")
NOT_WITH = {"make_app", "shared"}
PASSED, FAILED, BROKEN = range(3)
_VERDICTS = {PASSED: "survived", FAILED: "killed", -signal.SIGPROF: "endless"}


def _leave_out(*_):
    pytest.skip("slow or random")


@cache
def _executable_lines(file):
    return {line for code in codes_in(compile(Path(file).read_text(), file, "exec")) for *_, line in code.co_lines()}


class Runner:
    def __init__(self, paths, work, patience, since):
        """`work` is called with this runner once it is ready. Tests written `since` that time are tried early."""
        self.files = {str(path.resolve()) for path in paths}
        self.work, self.patience, self.since = work, patience, since
        self.reaching = defaultdict(lambda: defaultdict(set))  # The tests, by file and line
        self.cost = {}  # By test
        self.kills = defaultdict(Counter)  # By function or file, and test
        self.company = {}  # By file and test: how many tests reach its rarest line there
        self.in_child = False

    def pytest_runtestloop(self, session):
        assert not session.testsfailed, "The tests could not be collected."
        gc.unfreeze()
        caches = (one for one in gc.get_objects() if isinstance(one, type(_executable_lines)))
        self.caches = [one for one in caches if one.__module__.startswith("companion.")]
        gc.freeze()
        signal.signal(signal.SIGPROF, _leave_out)
        for test in session.items:
            if NOT_WITH.isdisjoint(test.fixturenames):
                self._trace(test)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        gc.unfreeze()
        self.functions = defaultdict(list)
        for function in filter(inspect.isfunction, gc.get_objects()):
            self.functions[id(function.__code__)].append(function)
        gc.freeze()
        verdict, test = self._attempt(None, list(self.cost), float("inf"))
        assert verdict == "survived", f"{test.nodeid} fails without any mutant."
        print(f"\n{len(self.cost)} tests", flush=True)
        self.work(self)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        signal.setitimer(signal.ITIMER_PROF, ENDLESS if self.in_child else SLOW_TEST)
        sys.settrace(None if self.in_child else self._on_call)
        try:
            return (yield)
        finally:
            sys.settrace(None)
            signal.setitimer(signal.ITIMER_PROF, 0)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if self.in_child and call.excinfo:
            os._exit(FAILED)

    def _clear_caches(self):
        for one in self.caches:
            one.cache_clear()

    def _on_call(self, frame, event, arg):
        if (file := frame.f_code.co_filename) not in self.files:
            return _leave_out() if file.endswith(NOT_THROUGH) else None
        return self._on_line(frame, event, arg)

    def _on_line(self, frame, event, arg):
        self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        return self._on_line

    def _trace(self, test):
        self._clear_caches()
        self.lines, began = set(), time.process_time()
        reports = runtestprotocol(test, log=False, nextitem=test.session)
        if any(report.failed for report in reports):
            print(f"\n{test.nodeid} fails, and is left out.")
        elif all(report.passed for report in reports):
            self.cost[test] = (time.process_time() - began) / (10 if test.path.stat().st_mtime > self.since else 1)
            for file, line in self.lines:
                self.reaching[file][line].add(test)

    def _attempt(self, mutant, tests, patience):
        """The verdict, and the last test that was begun."""
        begun = memoryview(mmap.mmap(-1, 4)).cast("i")  # Shared with the child
        if not (child := os.fork()):
            try:
                self.in_child = True
                resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
                if mutant:
                    mutant.install(self.functions)
                self._clear_caches()
                for begun[0], test in enumerate(tests):
                    runtestprotocol(test, log=False, nextitem=test.session)
                    if time.process_time() > patience:
                        break
                os._exit(PASSED)
            finally:
                os._exit(BROKEN)
        return _VERDICTS.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), "broken"), tests[begun[0]]

    def _tests_reaching(self, file, span):
        # A default value, or a part of a statement, may have no line of its own in the bytecode.
        first = max(line for line in _executable_lines(file) if line is not None and line <= span.start_line)
        return set().union(*(self.reaching[file].get(line, ()) for line in range(first, span.end_line + 1)))

    def _likeliest_first(self, tests, file, function):
        """Those that have killed nearby, and then quick ones that reach a line of this file which few others do."""
        if file not in self.company:
            crowds = sorted(self.reaching[file].values(), key=len, reverse=True)
            self.company[file] = {test: len(crowd) for crowd in crowds for test in crowd}
        company = self.company[file]
        cases, rank = Counter(), {}
        for test in sorted(tests, key=self.cost.get):
            cases[test.function] += 1
            cost = cases[test.function] * self.cost[test] * company[test] ** 0.5 / (1 + self.kills[file][test])
            rank[test] = -self.kills[function][test], cost
        return sorted(rank, key=rank.get)

    def verdict_on(self, mutant):
        file = str(mutant.path.resolve())
        if not (tests := self._tests_reaching(file, mutant.mutation.source_span)):
            return "unreached"
        verdict, test = self._attempt(mutant, self._likeliest_first(tests, file, mutant.function), self.patience)
        if verdict == "killed":
            self.kills[mutant.function][test] += 1
            self.kills[file][test] += 1
        return verdict
