---@meta _
-- Generated from Neap's source; edits here are lost.

---A server's answer to `neap.net.http`.
---@class neap.HttpResponse
---@field status integer Such as 200 or 404.
---@field ok boolean Whether the status is from 200 to 299.
---@field headers table<string, string> By names in lower case. Repeated ones are joined by ", ", and cookies by "\n".
---@field body string
---@field url string Where it came from, after any redirects.
local HttpResponse = {}

---The value in a body of JSON, or nil and what is wrong in it. Each `null` is left out.
---@return any value
---@return string? message
function HttpResponse:json() end
