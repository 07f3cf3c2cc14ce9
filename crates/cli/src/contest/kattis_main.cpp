// Called as Kattis calls an output validator: INPUT ANSWER FEEDBACK_DIR, with the output on standard input.

#include <fstream>
#include <iostream>

int main(int count, char** arguments) {
    if (count < 4) return 1;
    std::ofstream message(std::string(arguments[3]) + "/judgemessage.txt");
    if (!are_jury_files_right(arguments[1], arguments[2])) {
        message << "the jury's files are missing or wrong\n";
        return 1;
    }
    const std::string fault = fault_in(std::cin, arguments[1], arguments[2]);
    message << (fault.empty() ? "right" : fault) << '\n';
    return fault.empty() ? 42 : 43;
}
