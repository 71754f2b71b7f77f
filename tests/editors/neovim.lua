-- Uses Neovim as a writer would, and prints what it then shows as JSON.
local function wait_for(what, condition)
  assert(vim.wait(90000, condition, 50), "waited in vain for " .. what)
end

local function messages()
  return vim.tbl_map(function(found)
    return { line = found.lnum + 1, column = found.col, code = found.code, message = found.message }
  end, vim.diagnostic.get(0))
end

local function report_after(act)
  local before = vim.api.nvim_get_current_buf()
  act()
  wait_for("a report", function()
    return vim.api.nvim_get_current_buf() ~= before
  end)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local seen = {}
vim.cmd.edit("irrigation/pump.md")
wait_for("diagnostics", function()
  return #messages() > 0
end)
seen.opened = messages()

vim.api.nvim_buf_set_lines(0, -1, -1, true, {
  "",
  "Çiçek 🌱 ok. Each plot may take three barrows of compost in spring.",
})
wait_for("the typed repeat", function()
  return #messages() > #seen.opened
end)
seen.typed = messages()
vim.cmd.undo()
wait_for("the repeat to clear", function()
  return #messages() == #seen.opened
end)

wait_for("topic hints", function()
  return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
end)
seen.hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label
wait_for("lenses", function()
  return #vim.lsp.codelens.get({ bufnr = 0 }) > 0
end)

seen.workspace = report_after(vim.cmd.SimbaSummarize)
vim.fn.search([[\v\[\zs[a-z/-]+\.md:\d+]])
vim.cmd.normal("gF")
seen.source = vim.fn.expand("%:.") .. ":" .. vim.fn.line(".")

vim.cmd.edit("irrigation/pump.md")
seen.short = report_after(function()
  vim.cmd("SimbaSummarize 30")
end)

vim.cmd.edit("irrigation/pump.md")
seen.file = report_after(function()
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == "Summarize this file"
    end,
  })
end)
seen.servers = #vim.lsp.get_clients({ _uninitialized = true })
io.stdout:write(vim.json.encode(seen))
