# Every number that was found by timing. None can change an answer: each only picks a search, or shares out its work.
# Work is counted on the meter (see base/call.pxd).

# ---- The plan's budgets
cdef enum:
    # An aimed search may spend one part in so many of what the flood after it would, so a miss wastes little.
    AIMING_SHARE = 2
    # A flood that has no bound of its own may spend this percentage of what the surer flood after it would.
    UNSURE_FLOOD_PERCENT = 75
    # On a map this small or smaller, setting up is most of a flood's work, so the budget is reckoned for so many more.
    FLOOD_SETUP_STATES = 64
    # The meter runs about so many times faster in the sweeps than in the BFS, whose steps wait for memory.
    SWEEPS_WORK_PER_BFS_WORK = 2

# ---- The look from the goals
cdef enum:
    # A search does this much work before the look's first turn, so that a short query never pays for one.
    FIRST_LOOK_AFTER = 4096
    # The look does one part in so many of the query's work, which is too little to notice where there is a route.
    LOOK_SHARE = 64
    # It gets more beside a search with costs, as it then meets a start long before the search meets a goal.
    LOOK_SHARE_WITH_COSTS = 8
    # A single short look takes about so many states, which is enough for a goal that is boxed in.
    POCKET_STATES = 12

# ---- The short BFS
cdef enum:
    # It takes so many states, which covers a goal that is two moves away.
    SHORT_BFS_STATES = 16
    # It takes one more for every so many cells between the ends, which keeps it small beside the search to come.
    CELLS_PER_SHORT_BFS_STATE = 16

# ---- The workspace
cdef enum:
    # Copying so many words takes as long as setting one mark.
    WORDS_COPIED_PER_MARK = 4

# ---- Which search pays
cdef enum:
    # With a corner in fewer cells than this, jumps are so short that the linear A* is quicker.
    CELLS_PER_CORNER_FOR_JUMPS = 10
    # With costs, only the sweeps could take over, and clutter slows them too. So jumps bear so many times the corners.
    CLUTTER_FACTOR_WITH_COSTS = 4
    # A map with less than this percentage free is a labyrinth, which slows the sweeps more than it slows jumps.
    LABYRINTH_FREE_PERCENT = 67
    # With fewer corners than this percentage of the free cells, the sweeps find moves sooner than the BFS.
    ROOMY_CORNERS_PERCENT = 67
