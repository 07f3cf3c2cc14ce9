// Called as testlib's checkers are: INPUT OUTPUT ANSWER. Hydro reads the verdict from the first words of the message.

#include <fstream>
#include <iostream>

int main(int count, char** arguments) {
    if (count < 4) return 3;
    std::ifstream input(arguments[1]), input_again(arguments[1]), output(arguments[2]), answer(arguments[3]);
    if (!input || !answer || !first_fault(input, answer).empty()) {
        std::cerr << "FAIL the jury's files are missing or wrong\n";
        return 3;
    }
    const std::string fault = first_fault(input_again, output);
    std::cerr << (fault.empty() ? "ok right" : "wrong answer " + fault) << '\n';
    return fault.empty() ? 0 : 1;
}
