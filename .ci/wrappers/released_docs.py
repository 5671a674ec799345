#!/usr/bin/env python3
"""Runs the examples of the released docs against today's crates.

Cargo calls this in place of rustdoc, so the examples get the dependencies that it has built:

    RUSTDOC=$PWD/.ci/wrappers/released_docs.py cargo test --workspace --all-features --doc

An example may fail only if an entry of CHANGELOG.md names it, by its file and the line of its
opening fence in the release: `<!-- breaks docs/guide.md:12 -->`. One that is named must fail.
"""

import os
import pathlib
import re
import subprocess
import sys
import tempfile

RELEASE = "f83ecf8"
ROOT = pathlib.Path(__file__).resolve().parents[2]
DOC_COMMENT = re.compile(r"\s*//[/!] ?(.*)")
RESULT = re.compile(r"^test .* - page_(\d+) \(line (\d+)\).* \.\.\. (\w+)", re.MULTILINE)


def git(*arguments):
    return subprocess.check_output(["git", "-C", ROOT, *arguments], text=True)


def released_files(crate):
    """The pages and the source files whose examples a user of this crate reads."""
    if crate == "typefence":
        places = ["README.md", "docs", "src", "runtime/src", "engine/src"]
    else:
        adapter = "adapters/" + crate.removeprefix("typefence_")
        places = [f"{adapter}/README.md", f"{adapter}/src"]
    return git("ls-tree", "-r", "--name-only", RELEASE, "--", *places).splitlines()


def markdown(file, is_run):
    """The file's docs, each line in its place. An example is ignored unless `is_run` accepts its place."""
    lines = git("show", f"{RELEASE}:{file}").splitlines()
    if file.endswith(".rs"):
        lines = [match[1] if (match := DOC_COMMENT.match(line)) else "" for line in lines]
    fence = None
    for index, line in enumerate(lines):
        if line == fence:
            fence = None
        elif not fence and (opening := re.match("`{3,}", line)):
            fence = opening[0]
            if not is_run((file, index + 1)):
                lines[index] = fence + "ignore"
    return "\n".join(lines)


def run(files, arguments, is_run, **options):
    with tempfile.TemporaryDirectory() as folder:
        library = pathlib.Path(folder, "lib.rs")
        with library.open("w") as modules:
            for index, file in enumerate(files):
                page = pathlib.Path(folder, file.replace("/", "-") + ".md")
                page.write_text(markdown(file, is_run))
                print(f'#[doc = include_str!("{page}")] mod page_{index} {{}}', file=modules)
        command = ["rustdoc", *(library if it.endswith("src/lib.rs") else it for it in arguments)]
        return subprocess.run(command, **options)


def main(arguments):
    if "--test" not in arguments:
        os.execvp("rustdoc", ["rustdoc", *arguments])
    files = released_files(arguments[arguments.index("--crate-name") + 1])
    if not files:
        return
    named = re.findall(r"<!-- breaks (\S+):(\d+) -->", (ROOT / "CHANGELOG.md").read_text())
    broken = {(file, int(line)) for file, line in named if file in files}

    if run(files, arguments, lambda place: place not in broken).returncode:
        sys.exit("A released example fails. Mend the crate, or name the example in CHANGELOG.md.")
    if broken:
        output = run(files, arguments, lambda place: place in broken, capture_output=True, text=True).stdout
        failed = {(files[int(page)], int(line)) for page, line, verdict in RESULT.findall(output) if verdict == "FAILED"}
        if stale := sorted(broken - failed):
            sys.exit(f"CHANGELOG.md says that these examples break, but they pass: {stale}")


main(sys.argv[1:])
