"""Commands as table scripts and recordings write them: a word, and then the command's fields."""

from dataclasses import fields

from schnapp_table.datatypes import commands as c

WORDS: dict[type[c.Command], str] = {
    c.Rename: "name",
    c.CorrectName: "correct-name",
    c.Undo: "undo",
    c.SetTurn: "set-turn",
    c.ScoreNow: "score-now",
    c.ScoreAgain: "score-again",
    c.SayWhoPays: "who-pays",
    c.SetStakes: "set-stakes",
    c.DealAgain: "deal-again",
    c.Join: "join",
    c.Leave: "leave",
    c.SitOut: "sit-out",
    c.MoveSeat: "move-seat",
    c.Start: "start",
    c.NewGame: "new-game",
    c.NewEvening: "new-evening",
    c.SetOption: "set",
    c.EnrolDeck: "enrol-deck",
    c.ReplaceCard: "replace-card",
    c.EnrolStepBack: "enrol-step-back",
    c.SelfTest: "self-test",
    c.SetUp: "set-up",
    c.GuideRound: "guide-round",
    c.Answer: "answer",
    c.StopMode: "stop",
    c.PairPhone: "pair-phone",
    c.ForgetPhones: "forget-phones",
    c.OfferBackup: "offer-backup",
    c.PowerOff: "shut-down",
}


def command_line(command: c.Command) -> str:
    """Always one line, whatever a name holds."""
    match command:
        case c.Rename(seat, name) | c.CorrectName(seat, name):
            rest = [str(seat), *name.replace("#", r"\#").split()]
        case c.SayWhoPays(losers):
            rest = list(map(str, losers))
        case c.SetOption(key, value):
            rest = [key.replace("_", "-"), value_word(value)]
        case c.Answer(held):
            rest = ["hold" if held else "press"]
        case _:
            rest = [str(getattr(command, field.name)) for field in fields(command)]
    return " ".join([WORDS[type(command)], *rest])


def value_word(value: str | float | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:g}"
