# What loads where. Changes count from the next time that the game is empty.
#
#   M <mob> <room>      load a mob
#   O <object> <room>   load an object
#   G                   give the last object to the last mob
#   E <slot>            the same, and the mob wears it
#   P                   put the last object into the container loaded before
#                       it; that container is then the last object again
#   $                   the end of the file
#
# Whatever follows a command on its line is a comment. The slots are:
#
#   0 light           1 left finger     2 right finger    3 neck
#   4 throat          5 body            6 head            7 legs
#   8 feet            9 hands          10 arms           11 shield
#  12 about          13 waist          14 left wrist     15 right wrist
#  16 wielded        17 held

#----------------------------------------------------------------------
# The Mill
#----------------------------------------------------------------------

# Room 0: Mill Yard
M 0 0           # the miller
O 0 0           # a flail
E 16            # wielded

# Room 2: Cellar
M 1 2           # a rat
M 1 2           # a rat
O 1 2           # a sack
O 2 2           # a jet ring
P               # into a sack

$
