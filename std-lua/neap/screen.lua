---Screen space: the game's virtual resolution, with the origin at the top left.
---@class neap.screen
local screen = {}

return screen
