---@meta _
-- Generated from Neap's source; edits here are lost.

---A kind of message. `neap.net.packet` declares one.
---@class neap.Packet
---@field id integer
---@field name string
