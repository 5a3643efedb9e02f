-- For Neovim 0.11 or later. Copy this file into ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { ttt = "ttt" } })
vim.lsp.config("ttt", {
  cmd = { "ttt", "lsp" },
  filetypes = { "ttt" },
  on_attach = function(client, buffer)
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
    vim.bo[buffer].completeopt = "menuone,noselect"
    vim.bo[buffer].commentstring = "# %s"
  end,
})
vim.lsp.enable("ttt")
vim.api.nvim_create_autocmd("FileType", {
  pattern = "ttt",
  command = "setlocal foldmethod=expr foldexpr=v:lua.vim.lsp.foldexpr() foldlevel=99",
})
