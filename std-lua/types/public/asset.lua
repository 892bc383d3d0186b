---@meta _
-- Generated from Neap's source; edits here are lost.

---A loaded file. There is one handle for each, and it stays valid for good.
---@class neap.Asset
---@field path string Relative to the game, in its plainest spelling.
---@field kind string Such as "image", "font" or "sound".
---@field width integer In pixels. Nil unless it is an image.
---@field height integer In pixels. Nil unless it is an image.
