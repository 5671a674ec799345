#!/usr/bin/env bash
# Every relative link and anchor resolves, in the Markdown files and in the rendered documentation.
# Run `cargo doc --workspace --all-features --no-deps` first.
set -euo pipefail

python3 - "${CARGO_TARGET_DIR:-target}/doc/typefence" <<'PYTHON'
import html
import pathlib
import re
import subprocess
import sys
import urllib.parse

RENDERED = pathlib.Path(sys.argv[1])
FENCED = re.compile(r"^(`{3,}).*?^\1$", re.MULTILINE | re.DOTALL)
DEFINITION = re.compile(r"^\[([^\]]+)\]: (\S+)$", re.MULTILINE)
ADVICE = "write it as [text][label], and define the label in its page and in src/manual_links.md"


def prose(file):
    return FENCED.sub("", file.read_text())


def anchors(file):
    if file.suffix == ".html":
        return re.findall(r' id="([^"]+)"', file.read_text())
    headings = re.findall(r"^#+ (.*)", prose(file), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def relative(links):
    return [link for link in links if not urllib.parse.urlsplit(link).scheme]


def unresolved(file, links):
    for link in links:
        path, _, anchor = link.partition("#")
        target = file.parent / path if path else file
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{file}: {link} does not resolve"


def markdown_faults():
    listed = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.md"]
    for file in map(pathlib.Path, subprocess.check_output(listed, text=True).splitlines()):
        text = re.sub(r"`[^`\n]*`", "code", prose(file))
        defined = dict(DEFINITION.findall(text))
        for label in re.findall(r"\]\[([^\]]+)\]", text):
            if label not in defined:
                yield f"{file}: the label [{label}] is not defined"
        yield from unresolved(file, relative([*re.findall(r"\]\(([^)\s]+)\)", text), *defined.values()]))


def rendered_faults():
    manual = [RENDERED / "manual" / page.stem / "index.html" for page in pathlib.Path("docs").glob("*.md")]
    for page in manual:
        if not page.exists():
            yield f"{page} is missing: list it in src/manual.rs, and run cargo doc"
    for file in RENDERED.rglob("*.html"):
        links = relative(map(html.unescape, re.findall(r'<a href="([^"]+)"', file.read_text())))
        for link in links:
            if re.search(r"\.md(#|$)", link):
                yield f"{file}: {link} leads to Markdown; {ADVICE}"
        # Other pages link to dependencies too, which are not rendered.
        in_manual = file in manual or file == RENDERED / "index.html"
        yield from unresolved(file, [link for link in links if in_manual or "manual/" in link])


sys.exit("\n".join([*markdown_faults(), *rendered_faults()]) or 0)
PYTHON
