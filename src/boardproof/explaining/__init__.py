"""What a setter wants to know of a puzzle: which squares are forced, and which clues are needed."""
