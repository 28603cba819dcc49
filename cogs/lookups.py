"""Charts, rules and help."""

from bot.commands.command import Lane, Press, looks
from bot.general import manual, tables

COMMANDS = [
    looks(
        "table",
        tables.TableRequest,
        tables.table,
        "A chart: whole, one line or one cell",
        "name:fire line:9-11",
        Lane.SLOW,
    ),
    looks("chart", Press, tables.where_read, lane=Lane.SLOW),
    looks("rule", manual.RuleRequest, manual.rule, "What a term, result or ruling means", "term:Bloodlust"),
    looks("help", manual.HelpRequest, manual.help_, "An example of each command, or all about one", "command:fire"),
    looks("help-page", Press, manual.help_page),
]
