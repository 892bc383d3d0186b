-- What is drawn over what. Bullets are on top, so that nothing can hide one.

return { WATER = -1, WORDS = 1, GEMS = 2, SHOTS = 3, ENEMIES = 4, SHIP = 5, SPARKS = 6, BULLETS = 7 }
