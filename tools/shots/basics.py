"""The Scene, Managers, Console and Log views."""

from .stage import Stage


def play_a_while(stage: Stage) -> None:
    stage.play(".", "--", "--attract")
    stage.run_to(240)
    stage.click("Pause")


def scene(stage: Stage) -> None:
    play_a_while(stage)


def managers(stage: Stage) -> None:
    play_a_while(stage)
    stage.click("Managers")


def console(stage: Stage) -> None:
    play_a_while(stage)
    stage.click("Console")


def log(stage: Stage) -> None:
    stage.play("examples/log")
    stage.click("Log")


ALL = [scene, managers, console, log]
