public int lives = 3
error("no good")
