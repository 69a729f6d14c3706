return {
  ink = "#12141f", panel = "#1c2030", raised = "#2b3149", border = "#394060", muted = "#9199b8", text = "#eef0fa",
  gold = "#ffc857", coral = "#ff7a70", teal = "#45d0b5", blue = "#5b8cff", violet = "#b58cff",
}
