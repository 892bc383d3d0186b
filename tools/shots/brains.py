"""The state machine and a behaviour tree of a guard in the stealth example."""

from .stage import Stage

# The thief shows itself to the north guard, hides, and later knocks.
TEASE = """
neap.task.run(function()
  local thief, guard = neap.scene.find("Thief"), neap.scene.find("North")
  local x, y = neap.math.rotate(36, 0, guard.rotation)
  thief.body:teleport(guard.x + x, guard.y + y)
  neap.task.wait(0.2)
  thief.body:teleport(220, 580)
  neap.task.wait(0.3)
  neap.events.emit("noise", 260, 220)
end)
"""


def tease(stage: Stage, tab: str, size: tuple) -> None:
    stage.play("examples/stealth", size=size)
    stage.click(tab)
    with (stage.game / "scripts" / "main.lua").open("a") as script:
        script.write(TEASE)


def machines(stage: Stage) -> None:
    tease(stage, "Machines", (1120, 630))
    stage.find("suspicious > search")
    stage.click("Pause")
    stage.click("Open clue")


def trees(stage: Stage) -> None:
    tease(stage, "Trees", (1220, 440))
    stage.click("Dock")
    stage.click("Whole window")
    stage.click("assets/patrol.tree.json")
    stage.click("assets/search.tree.json")
    stage.find("node look_around: running")
    stage.click("Pause")
    stage.click("node look_around")


ALL = [machines, trees]
