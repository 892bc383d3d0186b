---Networking.
---@class neap.net
local net = {}

---Sends an HTTP or HTTPS request. Awaiting it gives `true` and a `neap.HttpResponse` of any status; or nil, a message
---and one word for its cause.
---@param url string
---@param options? neap.HttpOptions
---@return neap.Handle
function net.http(url, options) return (require("net.http").request(url, options or {})) end

---Percent-encodes text, so that it can be one part of a URL's path.
---@param text string
---@return string
function net.escape(text) return (require("net.http").escape(text)) end

return net
