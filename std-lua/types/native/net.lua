---@meta native.net
-- Generated from Neap's source; edits here are lost.

---@class native.net
local native = {}

---Opens a server on an IP address. Gives its port, or nil and why not.
---@param link number
---@param address string
---@param number integer
---@param settings table
---@return integer?
---@return string?
function native.listen(link, address, number, settings) end

---Begins to connect after `delay` seconds.
---@param link number
---@param name string
---@param number integer
---@param settings table
---@param delay number
function native.connect(link, name, number, settings, delay) end

---Changes the settings of a connection, or of a server and its connections.
---@param link number
---@param settings table
function native.configure(link, settings) end

---Queues whole frames or, on a raw transport, bytes.
---@param link number
---@param bytes string
---@param is_reliable boolean
function native.send(link, bytes, is_reliable) end

---Ends a connection, or a server and its connections.
---@param link number
---@param cause table
---@param reason string
function native.close(link, cause, reason) end

---Takes the frame's next event, if it has one more.
---@return string?
---@return number
---@return number?
---@return string?
---@return table?
function native.next_event() end

---The JSON for a MessagePack value, or nil and why there is none.
---@param bytes string
---@return string?
---@return string?
function native.to_json(bytes) end

---The MessagePack for a JSON text, or nil and what is wrong with that.
---@param text string
---@return string?
---@return string?
function native.from_json(text) end

---Passes on all that has been queued.
function native.flush() end

---Readies the frame's events for `next_event`, and gives their number.
---@return integer
function native.begin_events() end

---Whether a string is UTF-8.
---@param text string
---@return boolean
function native.is_text(text) end

return native
