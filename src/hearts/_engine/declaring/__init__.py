"""What the seats declare before the play: exposures, and answers to the rules' questions."""
