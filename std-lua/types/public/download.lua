---@meta _
-- Generated from Neap's source; edits here are lost.

---An update on its way to the disk. Pausing or cancelling it keeps what has come.
---@class neap.Download: neap.Handle
---@field received integer How many of its bytes have come.
---@field size integer
---@field progress number From 0 to 1.
