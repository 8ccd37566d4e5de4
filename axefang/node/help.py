from axefang.game.interpreter import command_for
from axefang.node.screens.art import show_file
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Page, Say
from axefang.text import Role, Span, capitalized


def show_help(visit: Visit, topic: str) -> Dialog[None]:
    if not topic:
        yield from show_file(visit.hub.game.help)
    elif entry := command_for(topic):
        paragraphs = capitalized(entry.help.partition(": ")[2]).split("\n\n")
        yield Page([Span(entry.usage, Role.COMMAND), *(p.replace("\n", " ") for p in paragraphs)])
    else:
        yield Say("There is no help on that. For the main commands, try: help")
