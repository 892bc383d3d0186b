local patterns = require("patterns")

---Fires one of the patterns for as long as its node lives.
---@class Gun: neap.Component
---@field pattern string
local Gun = neap.component("Gun", { pattern = "pulse" })

function Gun:init() self:task(patterns.play, self.node, self.pattern) end

return Gun
