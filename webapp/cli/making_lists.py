"""A generated list of index plays for a command, with progress on a terminal."""

import sys

from webapp.engine.count import SystemName
from webapp.engine.rules import Rules
from webapp.odds.generated_indices import GeneratedList, rules_for_list
from webapp.odds.kept_lists import kept_list


def generated_list(rules: Rules, system: SystemName) -> GeneratedList:
    # The generator takes a while to load.
    if kept := kept_list(rules_for_list(rules), system):
        return kept
    from rich.console import Console
    from rich.progress import Progress

    from webapp.odds.generator.steps import kept_or_made

    console, is_hidden = Console(stderr=True), not sys.stderr.isatty()
    with Progress(console=console, transient=True, redirect_stdout=False, disable=is_hidden) as bar:
        task = bar.add_task("Working out the index plays", total=1)
        return kept_or_made(rules, system, lambda share: bar.update(task, completed=share))
