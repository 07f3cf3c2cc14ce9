// Judges solutions of a sliding-tile puzzle. The macros above say how the problem writes them.

#include <algorithm>
#include <cstdlib>
#include <istream>
#include <string>
#include <vector>

// The tiles in reading order. The blank is the highest, so that the goal is sorted.
typedef std::vector<int> Board;
const int BLANK = SIDE * SIDE;

bool read_board(std::istream& input, Board& board) {
    board.clear();
    for (std::string word; board.size() < static_cast<size_t>(BLANK) && input >> word;) {
        const int tile = std::atoi(word.c_str());
        board.push_back(tile == 0 ? BLANK : tile);
    }
    return board.size() == static_cast<size_t>(BLANK);
}

int blank_of(const Board& board) { return static_cast<int>(std::find(board.begin(), board.end(), BLANK) - board.begin()); }

// A move changes the parity of the inversions, and that of the blank's distance from home.
bool is_solvable(const Board& board) {
    const int blank = blank_of(board);
    int parity = blank / SIDE + blank % SIDE;
    for (int one = 0; one < BLANK; ++one) {
        for (int other = one + 1; other < BLANK; ++other) parity += board[one] > board[other];
    }
    return parity % 2 == 0;
}

std::string fault_of(Board board, const std::string& line) {
    if (!is_solvable(board)) return line == UNSOLVABLE ? "" : "the board is unsolvable";
    if (line == UNSOLVABLE) return "a solution was missed";
    if (line.size() > static_cast<size_t>(MOST_MOVES)) return "too many moves";
    for (const char letter : line) {
        const size_t way = std::string(LETTERS).find(letter);
        if (way == std::string::npos) return "a move is not one of " LETTERS;
        const int blank = blank_of(board);
        const int row = blank / SIDE + (way == 1) - (way == 0), column = blank % SIDE + (way == 3) - (way == 2);
        if (std::min(row, column) < 0 || std::max(row, column) >= SIDE) return "a move leaves the board";
        std::swap(board[blank], board[row * SIDE + column]);
    }
    return std::is_sorted(board.begin(), board.end()) ? "" : "the moves do not reach the goal";
}

// White space at the end of a line or of the output does not count.
std::string first_fault(std::istream& input, std::istream& output) {
    std::string word;
    if (HAS_COUNT) input >> word;
    Board board;
    for (int number = 1; read_board(input, board); ++number) {
        std::string line;
        std::getline(output, line);
        line.erase(line.find_last_not_of(" \t\r\v\f") + 1);
        const std::string fault = fault_of(board, line);
        if (!fault.empty()) return "board " + std::to_string(number) + ": " + fault;
    }
    return output >> word ? "there is more output after the last answer" : "";
}
