---The game's files, and the player's under `user/`. A path is relative to the game, such as "assets/ship.png".
---A malformed path, a wrong letter case and a change outside `user/` raise.
---@class neap.fs
local fs = {}

return fs
