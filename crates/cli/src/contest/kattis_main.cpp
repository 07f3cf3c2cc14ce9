// Called as Kattis calls an output validator: INPUT ANSWER FEEDBACK_DIR, with the output on standard input.

#include <fstream>
#include <iostream>

int main(int count, char** arguments) {
    if (count < 4) return 1;
    std::ifstream input(arguments[1]), input_again(arguments[1]), answer(arguments[2]);
    std::ofstream message(std::string(arguments[3]) + "/judgemessage.txt");
    if (!input || !answer || !first_fault(input, answer).empty()) {
        message << "the jury's files are missing or wrong\n";
        return 1;
    }
    const std::string fault = first_fault(input_again, std::cin);
    message << (fault.empty() ? "right" : fault) << '\n';
    return fault.empty() ? 42 : 43;
}
