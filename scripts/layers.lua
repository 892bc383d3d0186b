-- What is drawn over what. Bullets are on top, so that nothing can hide one.

return { WATER = -1, GEMS = 1, SHOTS = 2, ENEMIES = 3, SHIP = 4, SPARKS = 5, BULLETS = 6 }
