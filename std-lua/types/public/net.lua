---@meta _
-- Generated from Neap's source; edits here are lost.

---@class neap.HttpOptions
---@field method "GET"|"HEAD"|"POST"|"PUT"|"PATCH"|"DELETE"|"OPTIONS"? "POST" if there is a body, and otherwise "GET".
---@field query table<string, string|number|boolean>? Added to the URL, whatever characters they have.
---@field headers table<string, string|number>?
---@field body string?
---@field json any? A value to send as JSON, in place of `body`.
---@field form table<string, string|number|boolean>? Fields to send as a web form does, in place of `body`.
---@field timeout neap.Positive? Real seconds for the whole request. 30 by default.
---@field max_size neap.Count? The most bytes in the answer's body. 16 MiB by default.
---@field redirects integer? How many are followed. 10 by default. With 0, a redirect is the answer.
---@field certificate string? The path of a PEM file, whose certificates are trusted in place of the public ones.
---@field on_complete function? Gets what awaiting the request gives.

---Networking.
---@class neap.net
neap.net = {}

---Sends an HTTP or HTTPS request. Awaiting it gives `true` and a `neap.HttpResponse` of any status; or nil, a message
---and one word for its cause.
---@param url string
---@param options neap.HttpOptions?
---@return neap.Handle
function neap.net.http(url, options) end

---Percent-encodes text, so that it can be one part of a URL's path.
---@param text string
---@return string
function neap.net.escape(text) end
