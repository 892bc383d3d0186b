---@meta native.payloads
-- Generated from Neap's source; edits here are lost.

---@class native.payloads
local native = {}

---The draft's payload as JSON, or nil and why it cannot be that.
---@return string?
---@return string?
function native.to_json() end

---The MessagePack for a JSON text, or nil and what is wrong with that.
---@param text string
---@return string?
---@return string?
function native.from_json(text) end

---Starts a new draft, with `room` bytes for its payload: a frame or, for kind 0, bare bytes.
---@param kind integer
---@param id integer
---@param number integer
---@param room integer
function native.begin(kind, id, number, room) end

---Adds `key`, which is MessagePack, and a number, a boolean or a count. False if it does not fit.
---@param key string
---@param form integer
---@param value number
---@return boolean
function native.put_number(key, form, value) end

---The same for a string.
---@param key string
---@param form integer
---@param value string
---@return boolean
function native.put_string(key, form, value) end

---Adds bytes as they are. False if they do not fit.
---@param bytes string
---@return boolean
function native.put_bytes(bytes) end

---Whether the draft is within its room.
---@return boolean
function native.fits() end

---The kind, packet, request, start of the payload and end of the frame at the offset `at`.
---@param bytes string
---@param at integer
---@return integer
---@return integer
---@return integer
---@return integer
---@return integer
function native.read_head(bytes, at) end

---Reads `key` and a value between two offsets. Gives the value, or a string's length, and where it ends; or 0 for
---both if they are not there.
---@param bytes string
---@param at integer
---@param stop integer
---@param key string
---@param form integer
---@return number
---@return integer
function native.read(bytes, at, stop, key, form) end

---Whether a string is UTF-8.
---@param bytes string
---@return boolean
function native.is_text(bytes) end

return native
