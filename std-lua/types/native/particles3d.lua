---@meta native.particles3d
-- Generated from Neap's source; edits here are lost.

---@class native.particles3d
local native = {}

---Gives a node an idle emitter of the figure that the pen holds, or changes the one that it has.
---@param node integer
---@param settings table
function native.set(node, settings) end

---Takes a node's emitter away.
---@param node integer
function native.remove(node) end

---How many particles are alive, whether more are being emitted, and whether the emitter is busy.
---@param node integer
---@return integer
---@return boolean
---@return boolean
function native.status(node) end

---Starts or stops the rate and the bursts.
---@param node integer
---@param is_emitting boolean
function native.set_emitting(node, is_emitting) end

---Holds the emitter and its particles, or lets them go on.
---@param node integer
---@param is_paused boolean
function native.set_paused(node, is_paused) end

---Makes particles where the node is now.
---@param node integer
---@param count integer
function native.emit(node, count) end

---Stops emitting, and drops every particle.
---@param node integer
function native.clear(node) end

---Moves all particles on by the frame's time.
---@param dt number
function native.advance(dt) end

---The next node whose particles ended in the last `advance`.
---@return integer?
function native.next_finished() end

return native
