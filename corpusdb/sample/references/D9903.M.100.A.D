Loss of marshland brought the species close to extinction.
Keepers use puppets to feed chicks and have released more than a hundred.
A quarter hit power lines, but one pair has nested successfully.
