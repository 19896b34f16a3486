"""The game: no Discord, no SQL, no clock and no randomness but the dice passed in."""
