# The tuned numbers that pick a search or a method, or share out work. None can change an answer, beyond the last digits
# of a real cost, or which of several best routes is given.
#
# Work is counted on the meter (see call.pxd). The meter's rates are not here: each stands beside its loop, as
# WORK_PER_THING, or as THINGS_PER_WORK where one thing costs less than a unit.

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
    # It gets more beside a search that reads prices, as it then meets a start long before the search meets a goal.
    LOOK_SHARE_WITH_PRICES = 18
    # Between turns, the search adds one part in so many to its work. So the look has few turns, and never lags far.
    LOOK_PAUSE_SHARE = 2
    # For `closest`, the flood from the starts gets one part in so many of all the work, as either side may be smaller.
    START_SIDE_SHARE = 2
    # Where two floods take turns, each does this much work at a time, which is a few words.
    FLOOD_WORK_PER_TURN = 256
    # A single short look takes about so many states, which is enough for a goal that is boxed in.
    POCKET_STATES = 12

# ---- The short BFS
cdef enum:
    # It takes so many states, which covers a goal that is two moves away.
    SHORT_BFS_STATES = 16
    # It takes one more for every so many cells between the ends, which keeps it small beside the search to come.
    CELLS_PER_SHORT_BFS_STATE = 16

# ---- Moving walls
cdef enum:
    # The front is counted once in so many waves, as that costs about as much as a wave.
    WAVES_PER_SAMPLE = 16
    # What the front has held before is dropped once in so many waves or more, as that too costs about a wave.
    WAVES_PER_DROP = 16
    # The waves go on while they are so many times quicker than the BFS, so little is lost if that starts afresh.
    WAVE_LEAD_OVER_BFS = 2
    # For a route, one front in so many is kept, which saves most of the memory and costs a few rows a wave to undo.
    WAVES_PER_RECORD = 16
    # A front of up to so many words is always kept, as that is quicker than making it again.
    SMALL_FRONT_WORDS = 192
    # A look for a lasting wall round the goals may do so much work for each word of a frame, as a few waves would.
    LOOK_WORK_PER_WORD = 6
    # A dodge round a moving wall first replaces so many steps, which is enough on open ground.
    SHORTEST_DODGE = 8
    # Each further try replaces so many times more,
    DODGE_GROWTH = 4
    # up to this many, beyond which a search of the whole route is about as quick.
    LONGEST_DODGE = 128
    # To mend the cells that are ever free, one word that is read out of order costs as much as so many read in order.
    WORDS_PER_READ = 16
    # So many such reads cost less than the calls that make a small map afresh.
    FEW_READS = 1 << 10

# ---- The workspace
cdef enum:
    # Copying so many words takes as long as setting one mark.
    WORDS_COPIED_PER_MARK = 4
    # An idle workspace keeps scratch memory of this many bytes, or of this many for each word of its marks.
    SCRATCH_ALWAYS_KEPT = 8 << 20
    SCRATCH_KEPT_PER_WORD = 16
    # Work on a map of up to so many words keeps the GIL, as to let go would cost more than it gives.
    TINY_WORDS = 64

# ---- Updates
cdef enum:
    # An update in place cannot be interrupted, so one that would take more work than this makes the map afresh.
    LONGEST_UPDATE = 1 << 26
    # Each part of the map that is derived afresh takes this much to begin, mostly to mend the idle workspaces' tables.
    WORK_TO_BEGIN_A_PART = 1024
    # The whole map is derived where it lies, which is so many times quicker than a part that must be copied.
    WHOLE_MAP_GAIN = 2
    # Once one price in so many is written, all are surveyed afresh, which costs little more and gives exact bounds.
    RESURVEY_SHARE = 2
    # If more than one part in so many of the map changes, a table is left for the next search that needs it to make.
    MENDED_SHARE = 8

# ---- Whether an estimate is worth steering by
cdef enum:
    # Once a turn on the spot costs so many straight steps, turns make up most of a route's cost, and an estimate that
    # leaves them out is no guide.
    DEAREST_STEERED_TURN = 256
    # To tell whether prices are even, one in so many is sampled, up to the most below.
    CELLS_PER_SAMPLE = 16
    MOST_SAMPLES = 64
    # Where a usual price is this percentage of the least, an estimate rules out too little to be worth steering by.
    UNEVEN_PERCENT = 250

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

# ---- The BFS and the monotone search
cdef enum:
    # Once a search has visited one word in so many of the planes, copying them afresh is quicker than undoing it.
    UNDO_SHARE = 4
    # The BFS first checks its limit after so many states, so that a short query searches little past it.
    FIRST_BFS_BURST = 16
    # Before each burst, the queue must hold the steps of so many entries, so that no burst is cut very short.
    LEAST_RESERVE = 64
    # A field's cell is fetched so many states before it is written, which covers the wait for memory.
    STATES_FETCHED_AHEAD = 16
    # So many columns to each side of the straight line are enough to get round scattered walls.
    BAND_COLUMNS = 48
    # Between ends that span no more columns than this, a pass along the band saves too little to try first.
    MOST_COLUMNS_WITHOUT_BAND = 480
    # Comparing so many pairs of a start and a goal for each end costs about what reading the ends did.
    PAIRS_PER_END = 8

# ---- The dense BFS and the hops
cdef enum:
    # A dense wave of more vectors, or rows, takes longer than the hops spend on one move along a corridor.
    MOST_VECTORS = 32
    MOST_BOARD_ROWS = 128
    # So many vectors of a plane fit in the registers, and the robot has two planes. Each number is 4, 7, 10 or 13.
    VECTORS_IN_REGISTERS = 13
    ROBOT_VECTORS_IN_REGISTERS = 7
    # The test for a standstill costs about a wave, so it comes once in so many. The number is even, as a log's states
    # end up alternating between two sets.
    WAVES_PER_CHECK = 16
    # So many hops are made between two checks of the meter and the memory, which makes those cheap.
    HOPS_PER_BURST = 128

# ---- The end from which the word A* sets out
cdef enum:
    # A probe makes one visit for so many moves between the ends. The search itself makes about one for each, or more.
    MOVES_PER_PROBE_VISIT = 6
    # A probe of fewer visits than this tells too little to repay setting it up.
    SHORTEST_PROBE = 8
    # With more starts and goals than this in all, they may lie too far apart to change places.
    MOST_ENDS_TO_PROBE = 4
    # The right end is taken only if its probe comes so many times as far, since changing ends means a new start.
    LEAD_TO_CHANGE_ENDS = 2

# ---- When the word A* gives way to a flood
cdef enum:
    # It judges its progress after at least and at most so many visits: soon on a small board, seldom on a large one.
    SHORTEST_WORD_BURST = 48
    LONGEST_WORD_BURST = 4096
    # Between those, a burst adds one visit for every so many that were made before it, which bounds the waste.
    VISITS_PER_ADDED_VISIT = 4
    # It counts the states in one visit of so many, as counting all would slow it.
    VISITS_PER_SAMPLE = 5
    # Less than one visit for so many words of a plane says too little about the rest of the map.
    WORDS_PER_FAIR_VISIT = 8
    # Scattered walls seldom force so large a detour before the search has spread out.
    CROOKED_LEVEL = 12
    # With fewer states than this for each pose in ten visits, taking a word at a time gains nothing.
    SPARSE_STATES_PER_TEN_VISITS = 35
    # With fewer visits than this for each level, the search is following a corridor.
    CORRIDOR_VISITS_PER_LEVEL = 5
    # Ends that lie this percentage of the map's height plus width apart leave the estimate little to rule out.
    FAR_APART_PERCENT = 75
    # Between nearer ends it rules out more, so the search goes on with so many times fewer visits for its detour.
    NEAR_ENDS_FACTOR = 8

# ---- The linear A*
cdef enum:
    # The first crop allows so many spare moves, and one more for every so many moves. Most routes need no more.
    FIRST_SPARE_MOVES = 4
    MOVES_PER_SPARE_MOVE = 4
    # Each later crop has so many times the spare moves, so that those before it have cost little.
    SPARE_MOVES_GROWTH = 4
    # The search reserves memory and checks its budget after so many visits, which makes both cheap.
    VISITS_PER_BURST = 256

# ---- Groups of goals
cdef enum:
    # One estimate serves goals whose box spans so many cells, and one more for every so many moves to it.
    CLOSE_GOALS_SPAN = 16
    MOVES_PER_SPANNED_CELL = 8
    # The first radius is so many times the least distance, and each later one so many times the one before.
    RADIUS_GROWTH = 2
    # The first has so many moves more, which takes a near goal round most walls.
    FIRST_RADIUS_SPARE = 32

# ---- The labels
cdef enum:
    # With more runs than one for every so many states, going through the whole table is as quick as through the list.
    STATES_PER_LISTED_RUN = 16
    # Once routes have visited one state in so many to cross plateaus, finding the links of all states is as quick.
    STATES_PER_PLATEAU_STATE = 4

# ---- The tile sweeps
cdef enum:
    # Among many walls, a field takes at most so many times the work that as many free cells would on open ground.
    MOST_SWEEPING_PER_FREE_CELL = 4
    # They compare themselves with the BFS once they have spent one part in so many of what it would on the whole map.
    SWEEPS_TRIAL_SHARE = 16

# ---- The bucket search
cdef enum:
    # A batch tries about so many steps at most, so that its lists stay in the nearest cache.
    STEPS_PER_BATCH = 1024
    # An A* with ties takes one state at a time at first. Its batches grow by one whenever it has closed so many states
    # for each row and column of the map.
    CLOSED_PER_SIDE_TO_GROW_BATCH = 2
    # With scaled keys, the estimate is cut by one part in so many, so that even a step towards the goal raises the key.
    ESTIMATE_PARTS = 32
    # Whole costs are their own keys if every step costs less than this, since few buckets are then empty.
    DEAREST_UNSCALED_STEP = 256
    # They are also their own keys unless a scaled key would stand for so many of them, as scaling takes time.
    LEAST_COSTS_PER_SCALED_KEY = 2

# ---- The jump points
cdef enum:
    # With more starts than this for each goal, the search runs from the goals.
    STARTS_PER_GOAL_TO_SWAP = 8
    # A straight jump ends after so many cells plus so many gaps between the ends, and a diagonal one once it has made
    # a detour of so many moves. The rest waits in the queue, so that a short query on a huge map touches little.
    LONGEST_JUMP = 512
    GAPS_PER_JUMP = 2
    WIDEST_JUMP_DETOUR = 12
    # The table has a slot for each cell while so many slots fit in a cache.
    JUMP_SLOTS_IN_CACHE = 1 << 17
    # Beyond that, it has one for every so many cells, which is about as many as the budget allows nodes.
    CELLS_PER_JUMP_SLOT = 32

# ---- Queries that share an end
cdef enum:
    # The single searches of a group may spend one part in so many of a field between them, in equal shares.
    SINGLES_SHARE = 2
    # They may run ahead of those shares by one part in so many of a field, since some queries are harder than others.
    SINGLES_HEAD_START = 16
    # A look for a walled-in end takes time for each step and common state. With more of those, it outweighs a route.
    LARGEST_POCKET_LOOK = 256

# ---- Fields and stacks
cdef enum:
    # A field is kept as a list if it takes one part in so many of the work of a whole one, plus this much.
    SMALL_FIELD_SHARE = 16
    SMALL_FIELD_WORK = 1 << 12
    # A map may have so many cells for each lane of a vector. On a larger one, routes turn so often that the tile sweeps
    # are quicker. Those have narrower lanes for whole costs, and so win sooner.
    REAL_CELLS_SIDE_BY_SIDE = 400
    WHOLE_CELLS_SIDE_BY_SIDE = 100
    # So many passes take about as long as searching each map by itself.
    MOST_PASSES_SIDE_BY_SIDE = 20

# ---- The index of rooms
cdef enum:
    # With fewer free cells than this for each corner, rooms are so small that a word at a time is quicker.
    CELLS_PER_CORNER_FOR_ROOMS = 3
    # With a shorter outline than this for each loop, the walls are small islands, which routes pass with no detour.
    OUTLINE_PER_LOOP_FOR_ROOMS = 32
    # With a longer outline than this for each loop, most rooms are dead ends or passages, whatever their size.
    OUTLINE_PER_LOOP_OF_LABYRINTH = 100
    # Building the index takes about so much work for each run of free cells.
    INDEX_WORK_PER_RUN = 16
    # A series of queries asks for the index again once it has cost so much, and one part in so many of all before it.
    WORK_BETWEEN_INDEX_REQUESTS = 1024
    INDEX_REQUEST_SHARE = 4
    # The room A* checks its budget after so many tries of a door or an arrival, which makes that cheap.
    TRIES_PER_BURST = 1 << 10

# ---- The puzzles
cdef enum:
    # A board of up to so many cells, or fish, keeps the GIL, as to let go would cost more than it gives.
    TINY_CELLS = 1 << 14
    TINY_FISH = 20
    # A solution keeps a board of up to so many cells as text. A larger one stays packed, as its text may go unread.
    MOST_CELLS_AS_TEXT = 1 << 14
    # The shark's search in lanes needs so many boards, or so many cells, or else most of its lanes stay empty.
    MANY_BOARDS = 8
    MANY_CELLS = 24
    # On a single board of fewer cells than this, so many lanes stay empty that vectors of 256 bits beat wider ones.
    CELLS_FOR_WIDEST_LANES = 30

# ---- Packing rows
cdef enum:
    # The rows of a list lie apart, so while one is packed, the one so far ahead is fetched.
    SHORT_ROWS_AHEAD = 8
    # With more bytes than this in a row, so many rows would crowd the nearest cache,
    SHORT_ROW_BYTES = 2048
    # and the one so far ahead is fetched instead.
    LONG_ROWS_AHEAD = 2
