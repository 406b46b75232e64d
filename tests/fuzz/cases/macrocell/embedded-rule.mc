[M2]
#@@RULE A
#@@TABLE
#@n_states:3
#@neighborhood:oneDimensional
#@symmetries:reflect
#@0102
#R A
1 1 2 0 0
