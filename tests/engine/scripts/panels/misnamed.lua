neap.ui.panel("Misnomer")
