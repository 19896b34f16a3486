"""The slash commands and controls: options in, one service call, a card out."""
