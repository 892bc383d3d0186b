-- Lets nvim-dap attach to this game while it runs with `neap run --debug 0`. Neovim reads it if 'exrc' is set.
---@diagnostic disable: undefined-global
-- luacheck: read globals vim

local has_dap, dap = pcall(require, "dap")
if not has_dap then return end

local root = vim.fn.getcwd()

dap.adapters.neap = function(connect, configuration)
  local is_running, lines = pcall(vim.fn.readfile, (configuration.root or root) .. "/.neap/debug.json")
  local found = vim.tbl_extend("keep", configuration, is_running and vim.json.decode(lines[1]) or {})
  if not found.port then return vim.notify("Start the game first, with `neap run --debug 0`.", vim.log.levels.ERROR) end
  connect({
    type = "server",
    host = "127.0.0.1",
    port = found.port,
    enrich_config = function(_, go_on) go_on(found) end,
  })
end

dap.configurations.lua = dap.configurations.lua or {}
table.insert(dap.configurations.lua, { name = "Attach to the game", type = "neap", request = "attach", root = root })
