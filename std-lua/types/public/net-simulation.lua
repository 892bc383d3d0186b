---@meta _
-- Generated from Neap's source; edits here are lost.

---A bad network, for development: a shipped game ignores it. It acts on what is sent and on what is received.
---@class neap.NetSimulation
---@field delay neap.NonNegative? Seconds, in each direction.
---@field jitter neap.NonNegative? Up to this many seconds more.
---@field loss neap.NonNegative? The share of datagrams that is lost, from 0 to 1. On TCP a loss is 0.2 s of delay.
