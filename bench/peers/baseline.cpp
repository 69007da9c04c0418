// The four puzzles as a practised contestant would write them: flat arrays, an array for a queue, no bit tricks.
// Every exported function solves `count` boards that lie one after another in `cells`.

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <vector>

namespace {

struct State {
    int row, col, upright;
    bool operator==(const State& other) const {
        return row == other.row && col == other.col && upright == other.upright;
    }
};

struct Board {
    const uint8_t* cells;
    int height, width;

    bool inside(int row, int col) const { return unsigned(row) < unsigned(height) && unsigned(col) < unsigned(width); }
    bool clear(int row, int col) const { return inside(row, col) && !cells[row * width + col]; }
    bool clear_square(int top, int left, int side) const {
        for (int row = top; row < top + side; ++row)
            for (int col = left; col < left + side; ++col)
                if (!clear(row, col)) return false;
        return true;
    }
    int states() const { return 2 * height * width; }
    int index(State state) const { return 2 * (state.row * width + state.col) + state.upright; }
};

constexpr int SLIDES[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

struct Log {
    Board board;
    State goal;

    bool done(State state) const { return state == goal; }
    template <class Visit> void moves(State from, Visit visit) const {
        const int down = from.upright, right = 1 - down;
        for (auto& [rows, cols] : SLIDES) {
            const int row = from.row + rows, col = from.col + cols;
            if (board.clear(row, col) && board.clear(row - down, col - right) && board.clear(row + down, col + right))
                visit(State{row, col, from.upright});
        }
        if (board.clear_square(from.row - 1, from.col - 1, 3)) visit(State{from.row, from.col, 1 - from.upright});
    }
};

struct Robot {
    Board board;

    bool done(State state) const {
        return state.row + state.upright == board.height - 1 && state.col + 1 - state.upright == board.width - 1;
    }
    template <class Visit> void moves(State from, Visit visit) const {
        const int down = from.upright, right = 1 - down;
        for (auto& [rows, cols] : SLIDES) {
            const int row = from.row + rows, col = from.col + cols;
            if (!board.clear(row, col) || !board.clear(row + down, col + right)) continue;
            visit(State{row, col, from.upright});
            // A sideways slide crosses the very square that both pivots to that side swing through.
            if (down ? cols : rows) {
                const int top = std::min(row, from.row), left = std::min(col, from.col);
                visit(State{top, left, right});
                visit(State{top + down, left + right, right});
            }
        }
    }
};

// Kept from board to board, so that the baseline does not pay for fresh pages.
std::vector<uint8_t> seen;
std::vector<State> queue;

template <class Piece> int breadth_first(const Piece& piece, State start, int no_route) {
    seen.assign(piece.board.states(), 0);
    queue.resize(std::max(queue.size(), seen.size()));
    uint8_t* const marks = seen.data();
    State *head = queue.data(), *tail = head;
    auto visit = [&](State next) {
        uint8_t& mark = marks[piece.board.index(next)];
        if (!mark) mark = 1, *tail++ = next;
    };
    visit(start);
    for (int moves = 0; head != tail; ++moves)
        for (const State* level_end = tail; head != level_end; ++head) {
            if (piece.done(*head)) return moves;
            piece.moves(*head, visit);
        }
    return no_route;
}

// Goes on from a state whenever it is reached more cheaply than before, and than the goal has been.
void depth_first(const Log& log, State state, int cost, std::vector<int>& best) {
    int& known = best[log.board.index(state)];
    if (cost >= known || cost >= best[log.board.index(log.goal)]) return;
    known = cost;
    log.moves(state, [&](State next) { depth_first(log, next, cost + 1, best); });
}

// Searches in the frame of the walls, where a cell is worth visiting once. A visited table for each second, the usual
// answer at 8x8, would have a billion entries at 1024x1024.
bool escapes(Board board) {
    seen.assign(board.height * board.width, 0);
    queue.resize(std::max(queue.size(), seen.size()));
    uint8_t* const marks = seen.data();
    State *head = queue.data(), *tail = head;
    *tail++ = {board.height - 1, 0, 0};
    marks[(board.height - 1) * board.width] = 1;
    for (int floor = board.height - 1; head != tail; --floor)
        for (const State* level_end = tail; head != level_end; ++head) {
            const State from = *head;
            for (int row = std::max(from.row - 1, 0); row <= std::min(from.row + 1, floor); ++row)
                for (int col = from.col - 1; col <= from.col + 1; ++col) {
                    if (!board.clear(row, col)) continue;
                    if (row == 0) return true;  // The next drop takes every wall past the player.
                    uint8_t& mark = marks[(row - 1) * board.width + col];
                    if (!mark && board.clear(row - 1, col)) mark = 1, *tail++ = {row - 1, col, 0};
                }
        }
    return false;
}

constexpr int HEADINGS[8][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}};
constexpr int MOST_FISH = 36;

struct Fish {
    int8_t row, col, heading, alive;
};

struct Sea {
    std::array<uint8_t, MOST_FISH> number_at;  // 0 in an empty cell
    std::array<Fish, MOST_FISH + 1> fish;      // Entry 0 takes the writes meant for "no fish".
};

int hunt(const Board& shape, Sea sea, int shark_row, int shark_col) {
    const int meal = sea.number_at[shark_row * shape.width + shark_col];
    const auto [down, right] = HEADINGS[sea.fish[meal].heading];
    sea.number_at[shark_row * shape.width + shark_col] = sea.fish[meal].alive = 0;
    for (int number = 1; number <= shape.height * shape.width; ++number) {
        Fish& fish = sea.fish[number];
        for (int turns = 0; fish.alive && turns < 8; ++turns) {
            const int heading = (fish.heading + turns) % 8;
            const int row = fish.row + HEADINGS[heading][0], col = fish.col + HEADINGS[heading][1];
            if (!shape.inside(row, col) || (row == shark_row && col == shark_col)) continue;
            uint8_t& target = sea.number_at[row * shape.width + col];
            sea.fish[target].row = fish.row, sea.fish[target].col = fish.col;
            std::swap(target, sea.number_at[fish.row * shape.width + fish.col]);
            fish = {int8_t(row), int8_t(col), int8_t(heading), 1};
            break;
        }
    }
    int best = 0;
    for (int row = shark_row + down, col = shark_col + right; shape.inside(row, col); row += down, col += right)
        if (sea.number_at[row * shape.width + col]) best = std::max(best, hunt(shape, sea, row, col));
    return meal + best;
}

int shark_score(Board pairs) {
    const Board shape{nullptr, pairs.height, pairs.width / 2};
    Sea sea{};
    for (int cell = 0; cell < shape.height * shape.width; ++cell) {
        const int number = sea.number_at[cell] = pairs.cells[2 * cell];
        const int heading = pairs.cells[2 * cell + 1] - 1;
        sea.fish[number] = {int8_t(cell / shape.width), int8_t(cell % shape.width), int8_t(heading), 1};
    }
    return hunt(shape, sea, 0, 0);
}

struct Job {
    const uint8_t* cells;
    int* answers;
    int count, height, width;
    State start, goal;

    template <class Solve> void each(Solve solve) const {
        for (int index = 0; index < count; ++index)
            answers[index] = solve(Board{cells + std::size_t(index) * height * width, height, width});
    }
};

}  // namespace

extern "C" {

void solve_log(const Job* job) {
    job->each([&](Board board) { return breadth_first(Log{board, job->goal}, job->start, 0); });
}

void solve_log_depth_first(const Job* job) {
    job->each([&](Board board) {
        std::vector<int> best(board.states(), INT_MAX);
        depth_first(Log{board, job->goal}, job->start, 0, best);
        const int moves = best[board.index(job->goal)];
        return moves == INT_MAX ? 0 : moves;
    });
}

void solve_robot(const Job* job) {
    job->each([](Board board) { return breadth_first(Robot{board}, State{0, 0, 0}, -1); });
}

void solve_maze(const Job* job) { job->each(escapes); }

void solve_shark(const Job* job) { job->each(shark_score); }
}
