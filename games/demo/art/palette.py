"""Every colour of the demo. A ramp runs from shade to light, and from cool to warm."""

from art.color import ramp

INK, SHADE, WHITE = ramp("33283f 1c3358 f8fdf4")
SEA = ramp("22639c 2a7cb4 3a9cc6 58c4d2 94e4dc")
SAND = ramp("c9a273 dfbf88 efd9a2 f9ecc2")
GRASS = ramp("35734f 4a944f 63ae52 78bf58 9cd367")
LEAF = ramp("1e4347 27624f 35814f 54a34e 86c65a bde27a")
PINE = ramp("1b3545 1f4e50 276a58 378662 5ca96e 8fcb80")
BLOSSOM = ramp("693a63 a5548a d477a0 ef9fb6 fbc6cf ffe9e4")
WOOD = ramp("4d3240 734a42 a06d4a c4935e dcb578")
RED = ramp("692d46 9c3c49 c9574b e67f59 f5aa74")
STONE = ramp("454a68 6c7390 979eb3 c2c7d2 e9ece9")
PLASTER = ramp("bda19a e3cdb0 f8ecd0")
GOLD = ramp("9a5536 de9235 f8c83f ffe87a fffbd6")
DENIM = ramp("2f4a86 4272b8 6fa3dc")
SKIN = ramp("d98e73 f9c9a0")
