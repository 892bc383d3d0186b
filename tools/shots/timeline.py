"""The Timeline tab, and the window of `neap inspect`."""

from .stage import Stage


def timeline(stage: Stage) -> None:
    stage.play(".", "--", "--attract")
    stage.click("Timeline")
    main = stage.game / "scripts" / "main.lua"
    for frame, then in [(100, "was reloaded"), (200, "was reloaded again")]:
        stage.run_to(frame)
        main.write_text(f"{main.read_text()}-- This {then}.\n")
    stage.run_to(300)
    stage.click("Mark now")
    stage.run_to(500)
    stage.click("Pause")
    main.write_text(f"{main.read_text()}-- This replays to the mark.\n")
    stage.find("Take over")
    stage.click("Resume")
    stage.run_to(400)
    stage.click("Pause")


def remote(stage: Stage) -> None:
    stage.copy(".")
    stage.neap("run", "--headless", "--debug", "0", "--user-dir", str(stage.folder / "user"), "--", "--attract")
    stage.until((stage.game / ".neap" / "debug.json").exists, "the token")
    stage.neap("inspect")
    stage.take_window((800, 360))
    stage.click("Console")
    stage.run_to(200)
    for line in ["neap.time.now, neap.args", "#neap.scene.roots()", "collectgarbage('count')", "neap.scene.fnd"]:
        stage.enter(line)


ALL = [timeline, remote]
