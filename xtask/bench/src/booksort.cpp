// The textbook IDA* for POJ 3460. A move mends at most three wrong successors.

#include <algorithm>
#include <cstdio>

int books, shelf[15];

int wrong_successors() {
    int wrong = 0;
    for (int place = 0; place + 1 < books; ++place) wrong += shelf[place + 1] != shelf[place] + 1;
    return wrong;
}

bool search(int moves_left) {
    const int wrong = wrong_successors();
    if (wrong == 0) return true;
    if (wrong > 3 * moves_left) return false;
    for (int start = 0; start < books; ++start) {
        for (int middle = start + 1; middle < books; ++middle) {
            for (int end = middle + 1; end <= books; ++end) {
                int* const moved = std::rotate(shelf + start, shelf + middle, shelf + end);
                if (search(moves_left - 1)) return true;
                std::rotate(shelf + start, moved, shelf + end);
            }
        }
    }
    return false;
}

int main() {
    int shelves = 0;
    if (std::scanf("%d", &shelves) != 1) return 1;
    while (shelves-- > 0 && std::scanf("%d", &books) == 1) {
        for (int place = 0; place < books; ++place) {
            if (std::scanf("%d", shelf + place) != 1) return 1;
        }
        int moves = 0;
        while (moves < 5 && !search(moves)) ++moves;
        std::printf("%d%s\n", moves, moves < 5 ? "" : " or more");
    }
}
