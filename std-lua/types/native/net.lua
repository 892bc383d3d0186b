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

---Passes on all that has been queued.
function native.flush() end

---Readies the frame's events for `next_event`, and gives their number.
---@return integer
function native.begin_events() end

---Adds the draft to what a connection has gathered: to its stream (0), to its unreliable channel (1), or as a
---datagram (2). Gives its length.
---@param connection integer
---@param lane integer
---@return integer
function native.post(connection, lane) end

---Queues what a connection has gathered for a link. With none, that is dropped.
---@param connection integer
---@param link number?
function native.pass_on(connection, link) end

return native
