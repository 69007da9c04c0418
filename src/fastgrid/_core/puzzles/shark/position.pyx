"""Draws the charts, once, on import."""

from libc.string cimport memset

cdef int[8] ROWS = [-1, -1, 0, 1, 1, 1, 0, -1]
cdef int[8] COLS = [0, -1, -1, -1, 0, 1, 1, 1]
cdef enum:
    ALL_SHARK_CELLS = (MAX_SEA_SIDE * (MAX_SEA_SIDE + 1) // 2) * (MAX_SEA_SIDE * (MAX_SEA_SIDE + 1) // 2)
cdef Swim SWIMS[ALL_SHARK_CELLS * SWIMS_PER_SHARK]
cdef Current CURRENTS[ALL_SHARK_CELLS * (NO_HEADING + 1)]
cdef Chart CHARTS[MAX_SEA_SIDE][MAX_SEA_SIDE]


cdef void draw_chart(Chart* chart, Swim* swims, int height, int width) noexcept:
    cdef int cell, heading, shark, turns, row, col, target
    cdef Swim* swim
    cdef uint8_t* ray
    chart.swims, chart.cells, chart.longest_jump = swims, height * width, max(height, width) - 1
    chart.height, chart.width = height, width
    memset(chart.rays, NOWHERE, sizeof(chart.rays))
    for cell in range(chart.cells):
        chart.nibbles[cell] = 16 * (cell // width) + cell % width
        for heading in range(8):
            row, col = cell // width + ROWS[heading], cell % width + COLS[heading]
            ray = chart.rays[cell][heading]
            while 0 <= row < height and 0 <= col < width:
                ray[0] = row * width + col
                ray, row, col = ray + 1, row + ROWS[heading], col + COLS[heading]
    for shark in range(chart.cells):
        for heading in range(8):
            swims[shark * SWIMS_PER_SHARK + 8 * NOWHERE + heading] = Swim(NOWHERE, heading)
            for cell in range(chart.cells):
                swim = swims + shark * SWIMS_PER_SHARK + 8 * cell + heading
                swim[0] = Swim(cell, heading)
                for turns in range(8):
                    target = chart.rays[cell][(heading + turns) & 7][0]
                    if target != NOWHERE and target != shark:
                        swim[0] = Swim(target, (heading + turns) & 7)
                        break


cdef void draw_currents(Chart* chart, Current* currents) noexcept:
    cdef int shark, heading, cell
    cdef Swim swim
    chart.currents = currents
    for shark in range(chart.cells):
        for heading in range(NO_HEADING + 1):
            for cell in range(POND_FISH):
                swim = Swim(NOWHERE, NO_HEADING)
                if heading != NO_HEADING and cell < chart.cells:
                    swim = chart.swims[shark * SWIMS_PER_SHARK + 8 * cell + heading]
                currents.cells[cell], currents.headings[cell] = swim.cell, swim.heading
            currents += 1


cdef void draw_charts() noexcept:
    cdef Swim* swims = SWIMS
    cdef Current* currents = CURRENTS
    cdef int height, width
    for height in range(1, MAX_SEA_SIDE + 1):
        for width in range(1, MAX_SEA_SIDE + 1):
            draw_chart(&CHARTS[height - 1][width - 1], swims, height, width)
            swims += height * width * SWIMS_PER_SHARK
            if height * width <= POND_FISH:
                draw_currents(&CHARTS[height - 1][width - 1], currents)
                currents += height * width * (NO_HEADING + 1)


draw_charts()


cdef const Chart* chart_for(int height, int width) noexcept nogil:
    return &CHARTS[height - 1][width - 1]
