"""The command line's options and help."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from simba_ls.model import SimbaError
from simba_ls.settings import METHODS
from simba_ls.version import VERSION

_EXAMPLES = """examples:
  simba summarize notes/ --words 200
  simba summarize docs/ --focus "backups" -o summary.md
  simba check docs/
  simba topics docs/

Results go to stdout and notices to stderr. The exit status is 0 on success,
1 when check has findings, and 2 on an error."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SimbaError(f"{message} (see {self.prog} --help)")


def parse_arguments(words: Sequence[str], into: argparse.Namespace) -> None:
    parser = _Parser(
        prog="simba",
        description="Summarize documents, find repeated and conflicting sentences, list topics.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"simba {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, help: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=help, description=f"{help[0].upper()}{help[1:]}.")

    _summarize(command("summarize", "summarize documents, citing each sentence's source"))
    _check(command("check", "find repeated and conflicting sentences"))
    topics = command("topics", "list the keyword topics")
    _sources(topics, "text", "json")
    topics.add_argument(
        "--limit", type=int, default=30, metavar="N", help="at most N (default: 30)"
    )
    _sources(
        command("sentences", "show what is read as prose, and in which language"), "text", "json"
    )
    _dismiss(command("dismiss", "stop reporting findings, by the ids that check shows"))
    _models(command("models", "list or install spaCy's trained pipelines"))
    serve = command("serve", "run the language server on stdio")
    serve.add_argument("--stdio", action="store_true", help="accepted because editors pass it")
    parser.parse_args(words, into)


def _sources(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders, or - for stdin (default: .)"
    )
    parser.add_argument(
        "--language", metavar="CODE", help="such as en, pt or tr (default: detected for each file)"
    )
    parser.add_argument("--format", choices=formats, help="default: text, or as -o's suffix says")
    parser.add_argument("-o", "--output", metavar="FILE", help="write the result to FILE")


def _summarize(parser: argparse.ArgumentParser) -> None:
    _sources(parser, "text", "markdown", "json")
    length = parser.add_argument_group("length (default: to suit the input, at most a page)")
    one_of = length.add_mutually_exclusive_group()
    one_of.add_argument("--words", type=int, metavar="N", help="at most N words")
    one_of.add_argument("--ratio", type=float, metavar="R", help="0.15 keeps 15%% of the words")
    one_of.add_argument("--sentences", type=int, metavar="N", help="at most N sentences")
    parser.add_argument(
        "--method", choices=METHODS, help="default: auto; the others follow the two papers"
    )
    parser.add_argument("--focus", metavar="WORDS", help="steer auto to a question or a topic")
    parser.add_argument(
        "--simplify",
        action=argparse.BooleanOptionalAction,
        help="shorten sentences by dropping asides, to make room (default: on)",
    )


def _check(parser: argparse.ArgumentParser) -> None:
    _sources(parser, "text", "json", "sarif", "github")
    parser.add_argument(
        "--changed",
        action="store_true",
        help="compare the PATHs with their whole project, and report only what touches them",
    )
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", metavar="FILE", help="report only copies that FILE lacks")
    baseline.add_argument(
        "--write-baseline", metavar="FILE", help="accept today's findings by recording them in FILE"
    )


def _dismiss(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="as in [3f9a60c1d2b4]")
    parser.add_argument(
        "--in", dest="folder", default=".", metavar="FOLDER", help="what was checked (default: .)"
    )


def _models(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    actions.add_parser("list", help="show the pipelines that are in use")
    install = actions.add_parser("install", help="download or copy pipelines to the data folder")
    install.add_argument(
        "pipelines",
        nargs="+",
        metavar="LANGUAGE",
        help="a code such as en, or an archive or folder",
    )
