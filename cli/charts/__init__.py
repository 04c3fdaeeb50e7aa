"""Charts: `style` gives them one look, `files` saves them, and each other module draws one kind."""
